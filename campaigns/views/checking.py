"""The last step: a draft's check, its fixes, and launching it."""

from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from campaigns import audience, checking, drafts, launching, previews
from campaigns.forms.launch import TimingForm
from campaigns.models import Campaign
from campaigns.splits.significance import visible_gap
from crm.pages.components import Segment
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.verdict_words import WORDS, words_for


def forecast_page(request: WorkspaceRequest, campaign: Campaign, timing: TimingForm | None = None) -> HttpResponse:
    context: dict[str, object] = {"campaign": campaign, "audience": audience.describe(campaign.audience)}
    if campaign.awaits_message:
        return render(request, "campaigns/forecast.html", context)
    now = timezone.now()
    found = checking.check(campaign, now)
    gates, tally, schedule, plan = found.gates, found.tally, found.schedule, found.gates.plan
    left_out, timing = tally.audience - tally.sendable, timing or TimingForm(campaign)
    kept_back = gates.sendable_who("kept_back")

    def people_in(group: str) -> str:
        return reverse("campaigns:people", args=[request.workspace.slug, campaign.pk, group])

    context |= {
        "tally": tally,
        "left_out": left_out,
        "segments": [
            Segment("Will be sent to", tally.sendable, "good", people_in("sendable")),
            Segment("Left out", left_out, "neutral", people_in("left_out")),
        ],
        "reasons": [
            (code, WORDS[code], people) for code, people in sorted(tally.suppressed.items(), key=lambda item: -item[1])
        ],
        "waits": [(f"waiting-{code}", WORDS[code], people) for code, people in tally.waiting.items()],
        "plan": plan,
        "shares": [
            (message, f"template-{message.template.pk}", part.tally.sendable)
            for (message, _, _), part in zip(gates.parts, gates.censuses, strict=True)
        ],
        "kept_back": kept_back,
        "visible_gap": visible_gap(max(0, tally.sendable - kept_back) // len(plan.variants)),
        "showing": previews.step_to(plan, gates.sendable() if tally.sendable else gates.rows),
        "cautions": found.cautions,
        "estimate": found.estimate,
        "schedule": schedule,
        "days": sorted(schedule.per_day.items()),
        "busiest_day": max(schedule.per_day.values(), default=0),
        "soon": now + timedelta(minutes=10),
        "on_trial": found.trials.people,
        "trial_minutes": found.trials.minutes,
        "problem": found.problem,
        # The deadline is changed in the form that launches.
        "can_set_off": not found.problem or found.problem.field == "deadline",
        "timing": timing,
    }
    return render(request, "campaigns/forecast.html", context)


@workspace_view(get=Role.VIEWER)
def forecast_people(request: WorkspaceRequest, pk: int, group: str) -> HttpResponse:
    campaign, now = get_object_or_404(Campaign, pk=pk), timezone.now()
    if campaign.started_at:
        return redirect("campaigns:detail", request.workspace.slug, pk)
    found = checking.group_of(campaign, group, now)
    if found is None:
        raise Http404
    page = paginate(request, found[1])
    context = {
        "campaign": campaign,
        "title": found[0],
        "words": WORDS.get(group.removeprefix("waiting-")),
        "page": page,
        "rows": [(contact, contact.verdict and words_for(contact.verdict, now)) for contact in page],
        "is_expired": group == "expired",
    }
    return render(request, "campaigns/forecast_people.html", context)


@workspace_view(post=Role.MARKETER)
def fix(request: WorkspaceRequest, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        done = checking.apply_fix(get_object_or_404(Campaign, pk=pk), request.POST.get("fix", ""))
        messages.success(request, f"Done: {done.label[0].lower()}{done.label[1:]}.")
    return redirect("campaigns:detail", request.workspace.slug, pk)


@workspace_view(post=Role.MARKETER)
def launch(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    timing = TimingForm(campaign, request.POST)
    if not campaign.batch_id and timing.is_valid():
        with refusal_on_form(timing):
            drafts.change_draft(campaign, **timing.values())
            if "only_forecast" not in request.POST:
                launching.launch(campaign, request.actor)
    # The second of a double click is refused, as the first has launched it. That is no error to show.
    if timing.errors and not campaign.batch_id:
        campaign.refresh_from_db()
        return forecast_page(request, campaign, timing)
    return redirect("campaigns:detail", request.workspace.slug, pk)
