from datetime import datetime, timedelta

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from contacts.figures import Figures
from contacts.models import Contact, Source
from crm.pages.paging import paginate
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.sources.comparing import SourceRow, over_the_last, side_by_side
from deliveries.sources.people import FIGURES, contacts_behind, people_in

PERIODS = {"30": "Last 30 days", "90": "Last 90 days", "365": "Last year", "all": "All time"}
USUAL_PERIOD = "90"
# Each figure's heading, and the figure that it is a share of.
COLUMNS = {
    "contacts": ("Contacts", ""),
    "opted_in": ("Opt-in", "contacts"),
    "sent": ("Sent to", ""),
    "delivered": ("Delivered", "sent"),
    "read": ("Read", "delivered"),
    "replied": ("Replied", "delivered"),
    "unreachable": ("Unreachable", "sent"),
    "capped": ("Capped", "sent"),
    "opted_out": ("Opted out", "offered"),
}


@workspace_view(get=Role.VIEWER)
def source_list(request: WorkspaceRequest) -> HttpResponse:
    period, days = _period(request)
    counted = over_the_last.latest(days)
    context = {
        "counted": counted,
        "rows": [(row, _cells(row)) for row in side_by_side(Source.objects.order_by("name"), counted.value)],
        "headings": [heading for heading, _ in COLUMNS.values()],
        "periods": PERIODS,
        "period": period,
    }
    return render(request, "deliveries/sources/list.html", context)


@workspace_view(get=Role.VIEWER)
def people(request: WorkspaceRequest, pk: int, figure: str) -> HttpResponse:
    if figure not in COLUMNS:
        raise Http404
    source, (period, days) = get_object_or_404(Source, pk=pk), _period(request)
    page = paginate(request, contacts_behind(source, figure, _since(days)).select_related("standing"))
    counted = count_behind.latest(pk, figure, days)
    count, in_the_figure = counted.value
    context = {
        "source": source,
        "heading": COLUMNS[figure][0],
        "period": period,
        "period_name": "" if figure in ("contacts", "opted_in") else PERIODS[period],
        "count": count,
        "deleted": max(0, in_the_figure - count),
        "counted": counted,
        "page": page,
    }
    return render(request, "deliveries/sources/people.html", context)


@Figures
def count_behind(source_id: int, figure: str, days: int | None) -> tuple[int, int]:
    """How many are still contacts, and how many the figure counts."""
    source, since = Source(pk=source_id), _since(days)
    if figure not in FIGURES:
        return (count := contacts_behind(source, figure, since).count()), count
    counted = people_in(source, figure, since)
    return Contact.objects.filter(digest__in=counted.values("digest")).count(), counted.count()


def _cells(row: SourceRow) -> list[dict[str, object]]:
    return [
        {"name": name, "heading": heading, "people": getattr(row.figures, name), "of": getattr(row.figures, whole, 0)}
        for name, (heading, whole) in COLUMNS.items()
    ]


def _period(request: WorkspaceRequest) -> tuple[str, int | None]:
    asked = request.GET.get("days", "")
    period = asked if asked in PERIODS else USUAL_PERIOD
    return period, None if period == "all" else int(period)


def _since(days: int | None) -> datetime | None:
    return timezone.now() - timedelta(days) if days else None
