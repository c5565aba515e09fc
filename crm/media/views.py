from django.http import HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404

from crm.bodies import takes_files
from crm.errors import Refusal
from crm.media import serving, storing
from crm.media.limits import LARGEST, LIMITS
from crm.media.models import File
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@workspace_view(get=Role.VIEWER)
def file(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    return serving.respond(get_object_or_404(File.objects, pk=pk), request)


@takes_files(LARGEST)
@workspace_view(post=Role.AGENT)
def upload(request: WorkspaceRequest) -> JsonResponse:
    """For the file chooser."""
    given, kind = request.FILES.get("file"), request.POST.get("kind", "")
    if given is None or kind not in LIMITS:
        return JsonResponse({"problem": "Choose a file to upload."}, status=400)
    try:
        stored = storing.store(given, given.name, [kind])
    except Refusal as refusal:
        return JsonResponse({"problem": refusal.message}, status=400)
    return JsonResponse({"reference": stored.reference, "name": stored.name}, status=201)
