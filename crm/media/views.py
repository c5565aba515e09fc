from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404

from crm.media import serving
from crm.media.models import File
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@workspace_view(get=Role.VIEWER)
def file(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    return serving.respond(get_object_or_404(File.objects, pk=pk), request)
