from datetime import timedelta

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from contacts.awaiting import awaits_counts
from contacts.figures import is_large
from contacts.models import Source
from crm.pages.paging import paginate
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.sources.comparing import SourceRow, over_the_last, side_by_side
from deliveries.sources.people import contacts_behind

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
@awaits_counts
def source_list(request: WorkspaceRequest) -> HttpResponse:
    period, days = _period(request)
    counted = over_the_last.awaited(days)
    context = {
        "counted": counted,
        "rows": [(row, _cells(row)) for row in side_by_side(Source.objects.order_by("name"), counted.value)],
        "headings": [heading for heading, _ in COLUMNS.values()],
        "periods": PERIODS,
        "period": period,
    }
    return render(request, "deliveries/sources/list.html", context)


@workspace_view(get=Role.VIEWER)
@awaits_counts
def people(request: WorkspaceRequest, pk: int, figure: str) -> HttpResponse:
    if figure not in COLUMNS:
        raise Http404
    source, (period, days) = get_object_or_404(Source, pk=pk), _period(request)
    contacts = contacts_behind(source, figure, timezone.now() - timedelta(days) if days else None)
    counted = over_the_last.awaited(days)
    in_the_figure = counted.value.get(pk, {}).get(figure, 0)
    count = in_the_figure if is_large() else contacts.count()
    context = {
        "source": source,
        "heading": COLUMNS[figure][0],
        "period": period,
        "period_name": "" if figure in ("contacts", "opted_in") else PERIODS[period],
        "count": count,
        "deleted": max(0, in_the_figure - count),
        "counted": counted,
        "page": paginate(request, contacts.select_related("standing")),
    }
    return render(request, "deliveries/sources/people.html", context)


def _cells(row: SourceRow) -> list[dict[str, object]]:
    return [
        {"name": name, "heading": heading, "people": getattr(row.figures, name), "of": getattr(row.figures, whole, 0)}
        for name, (heading, whole) in COLUMNS.items()
    ]


def _period(request: WorkspaceRequest) -> tuple[str, int | None]:
    asked = request.GET.get("days", "")
    period = asked if asked in PERIODS else USUAL_PERIOD
    return period, None if period == "all" else int(period)
