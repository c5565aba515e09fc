"""Which scope each route needs."""

from typing import Any

from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from crm.workspaces import scopes
from crm.workspaces.models import ApiKey

# A route's area is that of the nearest package round its view.
_AREAS_BY_PACKAGE = {
    "contacts": "contacts",
    "contacts.checkouts": "orders",
    "contacts.orders": "orders",
    "contacts.shopify": "orders",
    "crm.media": "messages",
    "deliveries": "messages",
    "deliveries.assistant": "automations",
    "deliveries.chat_links": "automations",
    "deliveries.health": "settings",
    "deliveries.sources": "contacts",
    "campaigns": "campaigns",
    "campaigns.automations": "automations",
    "campaigns.outgoing": "settings",
    "campaigns.recovery": "settings",
    "campaigns.segments": "contacts",
}


def area_of(view: Any) -> str:
    if view.area:
        return view.area
    package = type(view).__module__
    while package and package not in _AREAS_BY_PACKAGE:
        package = package.rpartition(".")[0]
    return _AREAS_BY_PACKAGE.get(package, "settings")


def scope_needed(view: Any, method: str | None) -> str:
    only_reads = method in SAFE_METHODS or view.changes_nothing
    return f"{area_of(view)}:{scopes.READ if only_reads else scopes.WRITE}"


class HasScope(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        if not isinstance(request.auth, ApiKey):
            return False
        needed = scope_needed(view, request.method)
        if not scopes.allows(request.auth.scopes, needed):
            advice = f"This key lacks the scope “{needed}”. Make one that has it under Settings, then API keys."
            raise PermissionDenied(advice, "missing_scope")
        return True
