"""Making workspaces, and the first user."""

import secrets

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.details import checked_country, checked_email, checked_name, checked_zone
from crm.workspaces.models import Installation, Membership, Role, User, Workspace
from crm.workspaces.tenancy import in_workspace


@transaction.atomic
def create_workspace(name: str, owner: User, country: str, timezone: str, is_sample: bool = False) -> Workspace:
    workspace = Workspace(
        name=checked_name(name), country=checked_country(country), timezone=checked_zone(timezone), is_sample=is_sample
    )
    workspace.slug = slugify(workspace.name)[:50].strip("-_") or "shop"
    try:
        with transaction.atomic():
            workspace.save()
    except IntegrityError:
        workspace.slug += f"-{secrets.token_hex(3)}"
        workspace.save()
    with in_workspace(workspace):
        Membership.objects.create(user=owner, role=Role.OWNER)
        audit.record(audit.Actor.of(owner), "workspace.created", f"Created the workspace “{workspace.name}”.")
    return workspace


@transaction.atomic
def find_or_create_user(email: str) -> User:
    """A new user has no password yet. The installation's first is its operator."""
    email = checked_email(email)
    is_first = _lock_and_see_if_first()
    return User.objects.filter(email=email).first() or User.objects.create_user(email, is_superuser=is_first)


@transaction.atomic
def set_up(email: str, password: str, name: str, country: str, timezone: str) -> tuple[User, Workspace]:
    """Make the operator and their workspace. Of two people who try at once, one is refused."""
    if not _lock_and_see_if_first():
        raise Refusal("Wellsent has been set up already. Sign in instead.")
    operator = User.objects.create_superuser(checked_email(email), password)
    return operator, create_workspace(name, operator, country, timezone)


def _lock_and_see_if_first() -> bool:
    Installation.objects.select_for_update().get()
    return not User.objects.exists()
