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
    if view.needs_full_access:
        return scopes.FULL_ACCESS
    only_reads = method in SAFE_METHODS or view.changes_nothing
    return f"{area_of(view)}:{scopes.READ if only_reads else scopes.WRITE}"


class HasScope(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        if not isinstance(request.auth, ApiKey):
            return False
        check_scope(request.auth, scope_needed(view, request.method))
        if view.also_needs:
            check_scope(request.auth, view.also_needs)
        return True


def check_scope(key: ApiKey, needed: str) -> None:
    if not scopes.allows(key.scopes, needed):
        lacked = "full access" if needed == scopes.FULL_ACCESS else f"the scope “{needed}”"
        advice = f"This key lacks {lacked}. Make one that has it under Settings, then API keys."
        raise PermissionDenied(advice, "missing_scope")
