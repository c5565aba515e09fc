from functools import cache, partial
from typing import Any

from django.http import HttpRequest

from crm.events.alerts import open_alerts
from crm.events.models import Alert
from crm.workspaces.models import Membership, Workspace
from crm.workspaces.tenancy import in_workspace


def shell(request: HttpRequest) -> dict[str, Any]:
    """What base.html needs. The queries run only if it is used, so a polled fragment pays for none."""
    membership: Membership | None = getattr(request, "membership", None)
    if membership is None:
        return {}
    own = Membership.unscoped.filter(user=membership.user_id)
    return {
        "workspace": membership.workspace,
        "can": membership.can,
        "own_memberships": own.select_related("workspace").order_by("workspace__name"),
        "open_alerts": cache(partial(_alerts_of, membership.workspace)),
    }


def _alerts_of(workspace: Workspace) -> list[Alert]:
    with in_workspace(workspace):
        return list(open_alerts())
