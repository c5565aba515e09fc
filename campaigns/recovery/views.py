from typing import Any

from django.contrib import messages
from django.db.models import Min
from django.http import Http404, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from campaigns.content_check import advice_for, promotion_in
from campaigns.recovery import queues, restarting, widening
from campaigns.recovery.causes import causes_of
from campaigns.recovery.cuts import Cut, cuts_for, sized_cuts
from campaigns.recovery.evidence import Evidence
from campaigns.recovery.forms import RestartForm
from campaigns.segments.saving import all_segments
from campaigns.studio.views.showing import example_preview
from contacts.bulk.views import bulk_page
from crm.pages.forms import posted
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.whatsapp.models import Channel
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries import budgets, days
from deliveries.exporting import export_deliveries
from deliveries.incidents import ending, opening, taken_in, taking_in
from deliveries.incidents.models import Incident
from deliveries.slow_counts import shows_slow_counts

_STEPS = {"stopped": "What stopped", "cause": "The cause", "cuts": "Who to cut", "message": "The message"}
_STEPS |= {"restart": "Restart"}


@workspace_view(get=Role.VIEWER)
def latest(request: WorkspaceRequest, pk: int) -> HttpResponse:
    """The address for a number's incident, for pages that know only the number."""
    channel = get_object_or_404(Channel, pk=pk)
    incident = Incident.objects.filter(channel=channel).order_by("-pk").first()
    if incident is None:
        messages.info(request, "Wellsent has no record of Meta restricting this number.")
        return redirect("whatsapp:detail", request.workspace.slug, pk)
    step = "recovery:restart" if incident.days.exists() else "recovery:stopped"
    return redirect(step, request.workspace.slug, incident.pk)


@workspace_view(get=Role.VIEWER)
def history(request: WorkspaceRequest, pk: int) -> HttpResponse:
    """A fragment for the number's page."""
    incidents = Incident.objects.filter(channel=get_object_or_404(Channel, pk=pk)).order_by("-pk")
    return render(request, "campaigns/recovery/history.html", {"incidents": incidents[:10]})


@workspace_view(get=Role.VIEWER)
def stopped(request: WorkspaceRequest, pk: int) -> HttpResponse:
    incident = _incident(pk)
    failed = taking_in.failed_in(incident)
    context = {
        "queues": queues.queues_of(ending.older_queues(incident.channel)),
        "single_offers": restarting.single_offers(incident.channel).count(),
        "failed": failed.count(),
        "failed_since": failed.aggregate(first=Min("created_at"))["first"],
    }
    return _step(request, incident, "stopped", context)


@workspace_view(get=Role.VIEWER)
@shows_slow_counts()
def cause(request: WorkspaceRequest, pk: int) -> HttpResponse:
    evidence = Evidence(incident := _incident(pk))
    context = {"evidence": evidence, "causes": causes_of(evidence), "failed": taking_in.failed_in(incident).count()}
    return _step(request, incident, "cause", context | {"scale": max(1, evidence.busiest, evidence.usual)})


@workspace_view(get=Role.MARKETER)
def export(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    return export_deliveries(taking_in.failed_in(_incident(pk)), "messages that failed with 131048", request.actor)


@workspace_view(get=Role.VIEWER)
@shows_slow_counts()
def cuts(request: WorkspaceRequest, pk: int) -> HttpResponse:
    incident = _incident(pk)
    suspects = {cause.source for cause in causes_of(Evidence(incident)) if cause.code == "bad_list" and cause.source}
    rows = [(cut, size, cut.source in suspects) for cut, size in sized_cuts(incident)]
    return _step(request, incident, "cuts", {"cuts": sorted(rows, key=lambda row: not row[2])})


@workspace_view(get=Role.VIEWER)
def cut_people(request: WorkspaceRequest, pk: int, slug: str) -> HttpResponse:
    cut = _cut(incident := _incident(pk), slug)
    context = {"incident": incident, "cut": cut, "page": paginate(request, cut.contacts)}
    return render(request, "campaigns/recovery/people.html", context)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def make_cut(request: WorkspaceRequest, pk: int, slug: str) -> HttpResponse:
    cut, back = _cut(_incident(pk), slug), reverse("recovery:cuts", args=[request.workspace.slug, pk])
    response = bulk_page(request, cut.contacts, description=cut.title, back_url=back, actions=cut.actions)
    if isinstance(response, HttpResponseRedirect):
        messages.info(request, format_html('When this is done, <a href="{}">carry on with the recovery</a>.', back))
    return response


@workspace_view(get=Role.VIEWER)
@shows_slow_counts()
def message(request: WorkspaceRequest, pk: int) -> HttpResponse:
    incident = _incident(pk)
    sent = [send.template for send in Evidence(incident).sends if send.is_bulk or promotion_in(send.template)]
    planned = [campaign.template for campaign in queues.possible_restarts(incident.channel)]
    cards = [
        {
            "template": template,
            "was_sent": template in sent,
            "preview": example_preview(template),
            "promotion": promotion_in(template),
            "checks": advice_for(template, incident.channel),
        }
        for template in dict.fromkeys(sent + planned)
    ]
    return _step(request, incident, "message", {"cards": cards})


@workspace_view(get=Role.VIEWER, post=Role.ADMIN)
@shows_slow_counts()
def restart(request: WorkspaceRequest, pk: int) -> HttpResponse:
    incident, now = _incident(pk), timezone.now()
    form = RestartForm(posted(request), incident)
    if form.is_valid():
        with refusal_on_form(form):
            restarting.restart(incident, request.actor, **form.cleaned_data)
            return redirect("recovery:restart", request.workspace.slug, pk)
    context = _progress(incident) | {"form": form}
    if incident.held_at and not incident.ended_at:
        has_warm_up, candidates = request.workspace.warm_up, queues.candidates_for(incident.channel)
        suggested = None if context["reports"] else queues.suggestion(candidates)
        context |= {
            "candidates": candidates,
            "chosen": form.cleaned_data.get("campaign") if form.is_bound else suggested,
            "order_updates": taking_in.takeable(incident, now, marketing=False).count(),
            "offers": taking_in.takeable(incident, now, marketing=True).count(),
            "warm_up": has_warm_up and budgets.warm_up_size(days.busiest_healthy_day(incident.channel, now)),
            "engaged_segment": all_segments().get(ready_made="engaged"),
        }
    return _step(request, incident, "restart", context)


@workspace_view(get=Role.VIEWER)
def progress(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return render(request, "campaigns/recovery/progress.html", _progress(_incident(pk)))


@workspace_view(post=Role.ADMIN)
def hold(request: WorkspaceRequest, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        restarting.hold_now(_incident(pk), request.actor)
    return redirect("recovery:stopped", request.workspace.slug, pk)


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
def end(request: WorkspaceRequest, pk: int) -> HttpResponse:
    incident = _incident(pk)
    if request.method == "POST":
        with refusal_as_message(request):
            restarting.end(incident, request.actor, cancel_single_offers="cancel_single_offers" in request.POST)
    if request.method == "POST" or incident.ended_at or not incident.held_at:
        return redirect("recovery:stopped", request.workspace.slug, pk)
    context = _progress(incident) | {
        "queues": queues.queues_of(ending.older_queues(incident.channel)),
        "single_offers": restarting.single_offers(incident.channel).count(),
    }
    return render(request, "campaigns/recovery/end.html", context)


def _progress(incident: Incident) -> dict[str, Any]:
    reports = widening.reports_of(incident)
    restarts = ending.unfinished_batches(incident.channel).filter(is_restart=True)
    return {
        "incident": incident,
        "reports": reports,
        "today": reports[-1] if reports and not incident.ended_at else None,
        "good_days": sum(report.went_well for report in reports if report.day.verdict),
        "restarts": queues.queues_of(restarts),
        "taken_in": taken_in.waiting(incident.channel).count(),
    }


def _step(request: WorkspaceRequest, incident: Incident, step: str, context: dict[str, Any]) -> HttpResponse:
    links = [(reverse(f"recovery:{name}", args=[request.workspace.slug, incident.pk]), _STEPS[name]) for name in _STEPS]
    number = list(_STEPS).index(step) + 1
    context |= {"incident": incident, "channel": incident.channel, "steps": links, "step": number}
    context |= {"next_step": next(iter(links[number:]), None), "current": opening.open_incident(incident.channel)}
    return render(request, f"campaigns/recovery/{step}.html", context)


def _incident(pk: int) -> Incident:
    return get_object_or_404(Incident.objects.select_related("channel"), pk=pk)


def _cut(incident: Incident, slug: str) -> Cut:
    if cut := next((cut for cut in cuts_for(incident) if cut.slug == slug), None):
        return cut
    raise Http404
