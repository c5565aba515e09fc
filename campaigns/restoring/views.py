from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.restoring import deciding, held
from crm.events.models import Alert
from crm.text import counted
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@workspace_view(get=Role.VIEWER)
def review(request: WorkspaceRequest) -> HttpResponse:
    context = {
        "restore": Alert.objects.filter(incident=held.INCIDENT).order_by("pk").last(),
        "campaigns": held.unfinished_campaigns().filter(paused=True),
        "sequences": held.paused_sequences(),
        "held": held.count(),
    }
    return render(request, "campaigns/restoring/review.html", context)


@workspace_view(post=Role.ADMIN)
def release(request: WorkspaceRequest) -> HttpResponse:
    messages.success(request, f"Released {counted(deciding.release(request.actor).total, 'item')}.")
    return redirect("restoring:review", request.workspace.slug)


@workspace_view(post=Role.ADMIN)
def cancel(request: WorkspaceRequest) -> HttpResponse:
    messages.success(request, f"Cancelled {counted(deciding.cancel(request.actor).total, 'item')}.")
    return redirect("restoring:review", request.workspace.slug)
