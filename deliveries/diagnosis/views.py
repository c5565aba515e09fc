from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.diagnosis.codes import search_codes
from deliveries.diagnosis.diagnosing import USUAL_DAYS, diagnose
from deliveries.slow_counts import shows_slow_counts

_PERIODS = {"1": 1, "7": 7, "30": 30, "90": 90}
_LONGEST_QUERY = 500


@workspace_view(get=Role.VIEWER)
@shows_slow_counts(can_wait=False)
def findings(request: WorkspaceRequest) -> HttpResponse:
    diagnosis = diagnose(timezone.now(), _PERIODS.get(request.GET.get("days", ""), USUAL_DAYS))
    context = {"diagnosis": diagnosis, "periods": _PERIODS.values()}
    return render(request, "deliveries/diagnosis/findings.html", context)


@workspace_view(get=Role.VIEWER)
def error_codes(request: WorkspaceRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:_LONGEST_QUERY].strip()
    return render(request, "deliveries/diagnosis/codes.html", {"query": query, "entries": search_codes(query)})
