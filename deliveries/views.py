"""The Messages pages, and the fragments that the contact's and the number's pages include."""

from datetime import datetime, timedelta

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from contacts.models import Contact
from crm.pages.formats import in_full
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_on_form
from crm.whatsapp import content
from crm.whatsapp.models import Channel
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries import singles
from deliveries.exporting import export_deliveries
from deliveries.filters import DeliveryFilter
from deliveries.forms import TrialSendForm
from deliveries.health.allowances import people_reached_today, portfolio_use
from deliveries.listing import for_a_page, shown
from deliveries.models import Batch, Delivery, Status
from deliveries.outcomes import latest_attempts
from deliveries.reach import reach_of
from deliveries.slow_counts import shows_slow_counts
from deliveries.timeline import entries_for, timeline_of
from deliveries.verdict_words import WORDS

_HISTORY_LENGTH = 30
_WATCH_A_TEST_FOR = timedelta(minutes=2)


@workspace_view(get=Role.VIEWER)
def message_list(request: WorkspaceRequest) -> HttpResponse:
    chosen = DeliveryFilter(request.GET, latest_attempts())
    page = paginate(request, for_a_page(chosen.qs if chosen.is_valid() else chosen.qs.none()))
    asked = {name: value for name, value in chosen.form.cleaned_data.items() if value not in (None, "")}
    context = {
        "page": page,
        "rows": shown(page),
        "form": chosen.form,
        "kept": {name: request.GET[name] for name in asked if name not in ("phone", "outcome")},
        "narrowed_to": _narrowing(asked),
        "batch": Batch.objects.filter(cause=f"campaign:{asked['campaign']}").first() if "campaign" in asked else None,
    }
    return render(request, "deliveries/list.html", context)


def _narrowing(asked: dict[str, object]) -> list[str]:
    reason = WORDS.get(str(asked.get("reason_code")))
    since = asked.get("since") or asked.get("sent_since")
    parts = [
        "status" in asked and Status(str(asked["status"])).label,
        "milestone" in asked and str(asked["milestone"]).replace("_", " ").capitalize(),
        "error_code" in asked and f"Error {asked['error_code']}",
        reason and reason.title,
        "source" in asked and f"List: {asked['source']}",
        "contact" in asked and "One contact",
        "channel" in asked and "One number",
        "template" in asked and "One template",
        isinstance(since, datetime) and f"Since {in_full(since)}",
        isinstance(before := asked.get("sent_before"), datetime) and f"Before {in_full(before)}",
    ]
    return [part for part in parts if part]


@workspace_view(get=Role.MARKETER)
def export(request: WorkspaceRequest) -> HttpResponseBase:
    chosen = DeliveryFilter(request.GET, latest_attempts())
    return export_deliveries(chosen.qs if chosen.is_valid() else chosen.qs.none(), "messages", request.actor)


@workspace_view(get=Role.VIEWER)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    key = get_object_or_404(Delivery, pk=pk).key
    latest, *earlier = shown(for_a_page(Delivery.objects.filter(key=key)).order_by("-attempt"))
    return render(request, "deliveries/detail.html", {"row": latest, "earlier": earlier})


@workspace_view(get=Role.VIEWER)
def contact_history(request: WorkspaceRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    page = paginate(request, timeline_of(contact), _HISTORY_LENGTH)
    context = {"contact": contact, "page": page, "entries": entries_for(page)}
    return render(request, "deliveries/contact_history.html", context)


@workspace_view(get=Role.VIEWER)
def contact_reach(request: WorkspaceRequest, pk: int) -> HttpResponse:
    answers = reach_of(get_object_or_404(Contact, pk=pk), timezone.now())
    return render(request, "deliveries/contact_reach.html", {"answers": answers})


@workspace_view(get=Role.VIEWER)
@shows_slow_counts()
def usage(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel, now = get_object_or_404(Channel, pk=pk), timezone.now()
    context = {
        "channel": channel,
        "used": people_reached_today(channel, now),
        "shared_use": portfolio_use(channel, now),
        "limit": channel.account.portfolio.messaging_limit,
        "since": (now - timedelta(hours=24)).isoformat(),
    }
    return render(request, "deliveries/usage.html", context)


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
def test_message(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel = get_object_or_404(Channel, pk=pk)
    form = TrialSendForm(channel, request.POST or None)
    if form.is_valid():
        with refusal_on_form(form):
            template = form.templates[form.cleaned_data["template"]]
            examples = {variable.key: variable.example or "test" for variable in content.variables_of(template)}
            sent = singles.send_message(channel, form.cleaned_data["to"], template=template, variables=examples)
            return redirect("deliveries:progress", request.workspace.slug, sent.pk)
    return render(request, "deliveries/test.html", {"channel": channel, "form": form})


@workspace_view(get=Role.VIEWER)
def progress(request: WorkspaceRequest, pk: int) -> HttpResponse:
    [row] = shown(for_a_page(latest_attempts().filter(key=get_object_or_404(Delivery, pk=pk).key)))
    is_settled = row.delivery.status in (Status.READ, Status.FAILED, Status.SUPPRESSED, Status.CANCELLED)
    watching = not is_settled and timezone.now() - row.delivery.created_at < _WATCH_A_TEST_FOR
    return render(request, "deliveries/progress.html", {"row": row, "watching": watching})
