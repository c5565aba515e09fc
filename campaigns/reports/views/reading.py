"""A batch's report, and the rows behind any figure."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import F
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify

from campaigns.reports import exporting
from campaigns.reports.attribution import orders_of
from campaigns.reports.breakdowns import MOST_SEGMENTS, added_up, breakdown
from campaigns.reports.charges import cost_by
from campaigns.reports.dimensions import BREAKDOWNS
from campaigns.reports.figures import LABELS
from campaigns.reports.selection import Selection, read_selection
from campaigns.reports.story import story_of
from campaigns.reports.timeline import timeline_of
from contacts.orders.models import Order
from crm.errors import Refusal
from crm.pages.components import Segment
from crm.pages.paging import paginate
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.listing import for_a_page, shown
from deliveries.models import Batch, Delivery
from deliveries.slow_counts import shows_slow_counts
from deliveries.tallying import like_tallies

_TABS = ["source", "segment", "country", "template", "reason"]
_WINDOWS = [1, 3, 7, 14, 30]
_FUNNEL = {
    "messages": "faint",
    "sent": "neutral",
    "delivered": "good",
    "read": "good",
    "replied": "info",
    "tapped": "info",
    "clicked": "info",
    "orders": "warn",
}


def explains_bad_addresses(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def explaining(request: WorkspaceRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            return render(request, "campaigns/reports/refused.html", {"problem": refusal.message}, status=400)

    return explaining


def window_choices(selection: Selection) -> list[int]:
    return sorted({*_WINDOWS, selection.window})


def breakdown_asked(request: WorkspaceRequest, tabs: list[str]) -> str:
    return next((by for by in tabs if by == request.GET.get("by")), tabs[0])


@workspace_view(get=Role.VIEWER)
@explains_bad_addresses
@shows_slow_counts()
def batch_report(request: WorkspaceRequest, pk: int) -> HttpResponse:
    context = _opening(request, pk)
    total, by = context["total"], breakdown_asked(request, _TABS)
    counts = total.figures.counts
    context |= {
        "funnel": [Segment(LABELS[name], counts[name], tone, total.links[name]) for name, tone in _FUNNEL.items()],
        "timeline": timeline_of(total.selection),
        "tabs": {name: BREAKDOWNS[name] for name in _TABS},
        "by": by,
        "by_label": BREAKDOWNS[by],
        "lines": context["reasons"] if by == "reason" else breakdown(total.selection, by),
        "most_segments": MOST_SEGMENTS,
        "windows": window_choices(total.selection),
    }
    return render(request, "campaigns/reports/batch.html", context)


@workspace_view(get=Role.VIEWER)
@explains_bad_addresses
def summary(request: WorkspaceRequest, pk: int) -> HttpResponse:
    """For the top of a campaign's own page."""
    return render(request, "campaigns/reports/summary.html", _opening(request, pk))


def _opening(request: WorkspaceRequest, pk: int) -> dict[str, Any]:
    batch = get_object_or_404(Batch, pk=pk)
    selection = read_selection({"batch": batch.pk, "window": request.GET.get("window", "")})
    reasons = breakdown(selection, "reason")
    total = added_up(reasons, selection)
    story = story_of(total, reasons)
    return {"batch": batch, "total": total, "reasons": reasons, "story": story, "has_orders": Order.objects.exists()}


@workspace_view(get=Role.VIEWER)
@explains_bad_addresses
def export_breakdown(request: WorkspaceRequest) -> HttpResponseBase:
    selection, by = read_selection(request.GET), breakdown_asked(request, list(BREAKDOWNS))
    name = slugify(" ".join([*selection.words, "by", BREAKDOWNS[by]]))
    return exporting.export_lines(name, [(by, line) for line in breakdown(selection, by)])


@workspace_view(get=Role.VIEWER)
@explains_bad_addresses
def rows(request: WorkspaceRequest) -> HttpResponse:
    selection = read_selection(request.GET)
    context: dict[str, Any] = {"selection": selection, "label": LABELS[selection.figure]}
    if selection.figure == "orders":
        orders = orders_of(selection.credits).select_related("contact")
        return render(request, "campaigns/reports/rows.html", context | {"page": paginate(request, orders)})
    page = paginate(request, for_a_page(selection.deliveries))
    costs = cost_by(like_tallies(Delivery.objects.filter(pk__in=[row.pk for row in page])), F("pk"))
    context |= {"page": page, "rows": [(row, costs[row.delivery.pk]) for row in shown(page)]}
    return render(request, "campaigns/reports/rows.html", context)


@workspace_view(get=Role.MARKETER)
@explains_bad_addresses
def export_rows(request: WorkspaceRequest) -> HttpResponseBase:
    return exporting.export_rows(read_selection(request.GET), request.actor)
