from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from crm.events import alerts
from crm.events.models import Alert
from crm.pages.paging import paginate
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@workspace_view(get=Role.VIEWER)
def alert_list(request: WorkspaceRequest) -> HttpResponse:
    context = {"page": paginate(request, alerts.past_alerts()), "are_emailed": bool(settings.EMAIL_URL)}
    return render(request, "events/alerts.html", context)


@workspace_view(post=Role.ADMIN)
def dismiss(request: WorkspaceRequest, pk: int) -> HttpResponse:
    alerts.dismiss_alert(get_object_or_404(Alert.objects.all(), pk=pk), request.actor)
    back = request.POST.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return redirect(back if is_ours else request.workspace.home_path)
