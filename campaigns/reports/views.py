from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.models import Batch


@workspace_view(get=Role.VIEWER)
def batch_report(request: WorkspaceRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(Batch, pk=pk)
    return redirect(f"{reverse('deliveries:list', args=[request.workspace.slug])}?batch={batch.pk}")
