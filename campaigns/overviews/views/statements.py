from dataclasses import replace
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from campaigns.overviews import agency
from campaigns.overviews.statement import Statement, read_period, usual_periods
from campaigns.reports.breakdowns import MOST_SEGMENTS, Line, added_up, breakdown
from campaigns.reports.dimensions import BREAKDOWNS
from campaigns.reports.exporting import export_lines
from campaigns.reports.selection import Selection
from campaigns.reports.views.reading import breakdown_asked, explains_bad_addresses, window_choices
from contacts.orders.models import Order
from crm.errors import Refusal
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.slow_counts import shows_slow_counts

_TABS = ["category", "country", "channel", "template", "source", "segment", "reason"]


@workspace_view(get=Role.VIEWER)
@shows_slow_counts()
def statement(request: WorkspaceRequest) -> HttpResponse:
    context = _period_form(request)
    if period := context.get("period"):
        by = breakdown_asked(request, _TABS)
        context |= {
            "statement": Statement(period),
            "has_orders": Order.objects.exists(),
            "tabs": {name: BREAKDOWNS[name] for name in _TABS},
            "by": by,
            "by_label": BREAKDOWNS[by],
            "lines": breakdown(period, by),
            "most_segments": MOST_SEGMENTS,
        }
    return render(request, "campaigns/overviews/statement.html", context)


@workspace_view(get=Role.VIEWER)
@explains_bad_addresses
def export_statement(request: WorkspaceRequest) -> HttpResponseBase:
    period = read_period(request.GET)
    return export_lines(f"statement-{period.first_day}-to-{period.last_day}", Statement(period).sections)


@workspace_view(get=Role.VIEWER)
def together(request: WorkspaceRequest) -> HttpResponse:
    context = _period_form(request)
    if period := context.get("period"):
        lines, total = _of_every_workspace(request, period)
        context |= {"lines": lines, "total": total}
    return render(request, "campaigns/overviews/statements.html", context)


@workspace_view(get=Role.VIEWER)
@explains_bad_addresses
def export_together(request: WorkspaceRequest) -> HttpResponseBase:
    period = read_period(request.GET)
    lines, total = _of_every_workspace(request, period)
    sections = [("total", total), *(("workspace", line) for line in lines)]
    return export_lines(f"statements-{period.first_day}-to-{period.last_day}", sections)


def _of_every_workspace(request: WorkspaceRequest, period: Selection) -> tuple[list[Line], Line]:
    lines = agency.statements_of([each.workspace for each in agency.memberships_of(request.membership.user)], period)
    total = added_up(lines, period)
    # No one workspace has the rows behind these.
    total.links = {}
    return lines, total


def _period_form(request: WorkspaceRequest) -> dict[str, Any]:
    try:
        period = read_period(request.GET)
    except Refusal as refusal:
        return {"problem": refusal.message, "typed": request.GET, "windows": window_choices(Selection())}
    usual = {name: replace(each, window=period.window) for name, each in usual_periods(timezone.localdate()).items()}
    return {"period": period, "typed": period.parameters, "windows": window_choices(period), "usual_periods": usual}
