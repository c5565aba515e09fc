"""A draft's forecast, and the buttons that start and stop a campaign."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from campaigns import audience, drafts, launching, previews
from campaigns.cautions import cautions_for, doubtful_groups, held_from_the_start
from campaigns.forecast import gate_for, look_ahead
from campaigns.forms import TimingForm
from campaigns.models import Campaign
from campaigns.progress import totals_of
from crm.errors import Refusal
from crm.pages.components import Segment
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.text import counted
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.audit import Actor
from crm.workspaces.models import Role
from deliveries import retrying
from deliveries.verdict_words import WORDS, words_for


def forecast_page(request: WorkspaceRequest, campaign: Campaign, timing: TimingForm | None = None) -> HttpResponse:
    now = timezone.now()
    gate = gate_for(campaign, now)
    tally, schedule, trials = look_ahead(campaign, now)
    try:
        launching.check_launchable(campaign, now)
    except Refusal as refusal:
        # The deadline can be changed on this page.
        problem = "" if refusal.field == "deadline" else refusal.message
    else:
        problem = ""
    left_out = tally.audience - tally.sendable
    context = {
        "campaign": campaign,
        "audience": audience.describe(campaign.audience),
        "tally": tally,
        "left_out": left_out,
        "segments": [Segment("Will be sent to", tally.sendable, "good"), Segment("Left out", left_out, "neutral")],
        "reasons": [
            (code, WORDS[code], people) for code, people in sorted(tally.suppressed.items(), key=lambda item: -item[1])
        ],
        "waits": [(WORDS[code], people) for code, people in tally.waiting.items()],
        "sample": previews.sample(
            campaign.template, campaign.variables, gate.sendable() if tally.sendable else gate.rows
        ),
        "cautions": [*held_from_the_start(trials), *cautions_for(campaign, gate.sendable(), schedule, now)],
        "schedule": schedule,
        "days": sorted(schedule.per_day.items()),
        "busiest_day": max(schedule.per_day.values(), default=0),
        "soon": now + timedelta(minutes=10),
        "on_trial": trials.people,
        "trial_minutes": trials.minutes,
        "problem": problem,
        "timing": timing or TimingForm(campaign),
    }
    return render(request, "campaigns/forecast.html", context)


@workspace_view(get=Role.VIEWER)
def forecast_people(request: WorkspaceRequest, pk: int, group: str) -> HttpResponse:
    campaign, now = get_object_or_404(Campaign, pk=pk), timezone.now()
    if campaign.started_at:
        return redirect("campaigns:detail", request.workspace.slug, pk)
    gate = gate_for(campaign, now)
    groups: dict[str, tuple[str, Callable[[], QuerySet[Any]]]] = {
        "everyone": ("The whole audience", lambda: gate.rows),
        "sendable": ("Will be sent to", gate.sendable),
        "left_out": ("Left out", gate.suppressed_for),
    }
    for name, (heading, who) in doubtful_groups(campaign, now).items():
        groups[name] = (heading, partial(gate.sendable().filter, who))
    if group not in groups and group not in WORDS:
        raise Http404
    title, people = groups.get(group) or (f"Left out: {WORDS[group].title}", lambda: gate.suppressed_for(group))
    page = paginate(request, people().annotate(verdict=gate.verdict()).order_by("pk"))
    rows = [(contact, contact.verdict and words_for(contact.verdict, now)) for contact in page]
    context = {
        "campaign": campaign,
        "title": title,
        "words": WORDS.get(group),
        "page": page,
        "rows": rows,
        "is_expired": group == "expired",
    }
    return render(request, "campaigns/forecast_people.html", context)


@workspace_view(post=Role.MARKETER)
def launch(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    timing = TimingForm(campaign, request.POST)
    if not campaign.batch_id and timing.is_valid():
        with refusal_on_form(timing):
            drafts.change_draft(campaign, **timing.values())
            if "only_forecast" not in request.POST:
                launching.launch(campaign, request.actor)
    if timing.errors and not campaign.batch_id:
        return forecast_page(request, campaign, timing)
    return redirect("campaigns:detail", request.workspace.slug, pk)


@workspace_view(post=Role.MARKETER)
def pause(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _do(request, pk, launching.pause)


@workspace_view(post=Role.MARKETER)
def resume(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _do(request, pk, launching.resume)


@workspace_view(post=Role.MARKETER)
def cancel(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _do(request, pk, launching.cancel)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def retry(request: WorkspaceRequest, pk: int) -> HttpResponse:
    if request.method == "POST":

        def retry_and_say_so(campaign: Campaign, actor: Actor) -> None:
            messages.info(request, f"Trying {counted(launching.retry_failed(campaign, actor), 'message')} again.")

        return _do(request, pk, retry_and_say_so)
    campaign = get_object_or_404(Campaign, pk=pk)
    groups = retrying.plan(campaign.batch, timezone.now()) if campaign.batch else []
    context = {
        "campaign": campaign,
        "will": [group for group in groups if not group.why_not],
        "will_not": [group for group in groups if group.why_not],
        "to_retry": sum(group.people for group in groups if not group.why_not),
        "counts": totals_of(campaign).counts,
    }
    return render(request, "campaigns/retry.html", context)


def _do(request: WorkspaceRequest, pk: int, use_case: Callable[[Campaign, Actor], None]) -> HttpResponse:
    with refusal_as_message(request):
        use_case(get_object_or_404(Campaign, pk=pk), request.actor)
    return redirect("campaigns:detail", request.workspace.slug, pk)
