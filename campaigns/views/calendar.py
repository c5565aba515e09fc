"""The month's campaigns, and moving one that has not started."""

from calendar import Calendar
from collections import defaultdict
from datetime import date, timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from campaigns import scheduling
from campaigns.forms.launch import ScheduleForm
from campaigns.models import Campaign
from campaigns.progress import progress_of_each
from crm.api.fields import FIRST_YEAR, LAST_YEAR
from crm.pages.forms import posted
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.tallying import start_of

_MOST_SHOWN = 300


@workspace_view(get=Role.VIEWER)
def month(request: WorkspaceRequest) -> HttpResponse:
    today = timezone.localdate()
    first = _first_of(request.GET.get("month", "")) or today.replace(day=1)
    days = list(Calendar().itermonthdates(first.year, first.month))
    shown = scheduling.starting(
        Campaign.objects.select_related("batch"), *map(start_of, [days[0], days[-1] + timedelta(1)])
    )
    found = list(shown[: _MOST_SHOWN + 1])
    by_day = defaultdict(list)
    for progress in progress_of_each(found[:_MOST_SHOWN]):
        by_day[timezone.localdate(progress.campaign.started_at or progress.campaign.start_at)].append(progress)
    context = {
        "first": first,
        "today": today,
        "days": [(day, by_day[day]) for day in days],
        "earlier": first - timedelta(days=1),
        "later": first + timedelta(days=31),
        "is_empty": not found,
        "cut_at": _MOST_SHOWN if len(found) > _MOST_SHOWN else 0,
    }
    return render(request, "campaigns/calendar.html", context)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def reschedule(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    form = ScheduleForm(campaign, posted(request))
    if form.is_valid():
        with refusal_on_form(form):
            scheduling.reschedule(campaign, request.actor, **form.cleaned_data)
            return redirect("campaigns:detail", request.workspace.slug, pk)
    return render(request, "campaigns/reschedule.html", {"campaign": campaign, "form": form})


@workspace_view(post=Role.MARKETER)
def unschedule(request: WorkspaceRequest, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        scheduling.unschedule(get_object_or_404(Campaign, pk=pk), request.actor)
        messages.info(request, "It is a draft again, and will not go until you schedule it.")
    return redirect("campaigns:detail", request.workspace.slug, pk)


def _first_of(year_and_month: str) -> date | None:
    try:
        first = date.fromisoformat(f"{year_and_month}-01")
    except ValueError:
        return None
    return first if FIRST_YEAR <= first.year <= LAST_YEAR else None
