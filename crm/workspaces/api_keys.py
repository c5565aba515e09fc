"""The current workspace's API keys."""

from django.db.models import QuerySet

from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.details import checked_name
from crm.workspaces.models import ApiKey, Invitation
from crm.workspaces.scopes import SCOPES, in_words
from crm.workspaces.tenancy import current_workspace, lock_workspace


def workspace_keys() -> QuerySet[ApiKey]:
    return ApiKey.objects.filter(workspace=current_workspace()).order_by("revoked", "-created")


def create_api_key(actor: audit.Actor, name: str, scopes: list[str] | None = None) -> str:
    """The key itself. Only its hash is kept, so it cannot be shown again."""
    name = checked_name(name, longest=50)
    if scopes is not None and not (scopes and set(scopes) <= set(SCOPES)):
        raise Refusal("Choose at least one thing that the key may read or change.", field="scopes")
    with lock_workspace():
        if workspace_keys().filter(name=name, revoked=False).exists():
            raise Refusal(f"There is a key called “{name}” already. Choose another name, or revoke it.", field="name")
        _, secret = ApiKey.objects.create_key(name=name, workspace=current_workspace(), scopes=scopes)
        audit.record(actor, "api_key.created", f"Made the API key “{name}” ({in_words(scopes).lower()}).")
    return secret


def revoke_api_key(actor: audit.Actor, key: ApiKey) -> None:
    with lock_workspace():
        if workspace_keys().filter(pk=key.pk, revoked=False).update(revoked=True):
            # Whoever held the key has seen their links.
            Invitation.objects.filter(invited_by_key=key).delete()
            audit.record(actor, "api_key.revoked", f"Revoked the API key “{key.name}”.")
