import io

from django.utils import timezone

from campaigns.lifecycle.models import ExportStatus, WorkspaceExport
from crm.workspaces.models import Role
from tests.access.rules import ADMIN, KEY, Rule

PAGES = {
    "lifecycle:data": Rule(get=ADMIN, post=ADMIN),
    "lifecycle:export": Rule(post=ADMIN),
    "lifecycle:download": Rule(get=ADMIN, of="workspace_export"),
    "lifecycle:discard": Rule(post=ADMIN, of="workspace_export"),
    "lifecycle:delete": Rule(get=Role.OWNER, post=Role.OWNER),
    "whatsapp:disconnect": Rule(post=ADMIN, of="channel"),
}
API = {
    "api:workspace-exports-list": Rule(get=KEY, post=KEY),
    "api:workspace-exports-detail": Rule(get=KEY, delete=KEY, of="workspace_export"),
    "api:workspace-exports-download": Rule(get=KEY, of="workspace_export"),
    "api:channels-disconnect": Rule(post=KEY, of="channel"),
}


def samples(tenant):
    content = tenant.word.encode()
    export = WorkspaceExport.objects.create(
        requested_by=tenant.marker, status=ExportStatus.READY, finished_at=timezone.now(), size=len(content)
    )
    export.file.put(io.BytesIO(content))
    return {"workspace_export": export}
