"""Inviting people by a link. The inviter sees the link too, so it proves nothing about an account that exists."""

import hashlib
import logging
import secrets
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.template.loader import render_to_string
from django.utils import timezone

from crm.emails import send_email
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.details import checked_email
from crm.workspaces.members import check_manages
from crm.workspaces.models import ApiKey, Invitation, Membership, Role, User
from crm.workspaces.tenancy import in_workspace, lock_workspace

logger = logging.getLogger(__name__)

LIFETIME = timedelta(days=7)


def invite(by: User | ApiKey, email: str, role: Role) -> tuple[Invitation, str]:
    """The invitation and its token, which is not stored. An earlier link for that address stops working."""
    email, token = checked_email(email), secrets.token_urlsafe(32)
    with lock_workspace():
        earlier = Invitation.objects.filter(email=email)
        check_manages(by, role, *earlier.values_list("role", flat=True))
        if Membership.objects.filter(user__email=email).exists():
            raise Refusal(f"{email} is a member already. Change their role in the list.", field="email")
        earlier.delete()
        inviter = {"invited_by_key" if isinstance(by, ApiKey) else "invited_by": by}
        invitation = Invitation.objects.create(
            email=email, role=role, token_digest=_digest(token), expires_at=timezone.now() + LIFETIME, **inviter
        )
        audit.record(audit.Actor.of(by), "invitation.made", f"Invited {email} as {role}.")
    return invitation, token


def email_link(invitation: Invitation, link: str) -> bool:
    """Whether it went."""
    body = render_to_string("workspaces/invitation_email.txt", {"invitation": invitation, "link": link})
    try:
        send_email(invitation.email, f"Join {invitation.workspace} on Wellsent", body)
    except OSError:
        logger.exception("An invitation could not be emailed. Check EMAIL_URL.")
        return False
    return True


def revoke_invitation(by: User | ApiKey, invitation: Invitation) -> None:
    with lock_workspace():
        check_manages(by, invitation.role)
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Refusal("That invitation has been used or revoked already. Check the list of members.")
        audit.record(audit.Actor.of(by), "invitation.revoked", f"Revoked the invitation of {invitation.email}.")


def open_invitation(token: str) -> Invitation | None:
    return Invitation.unscoped.filter(token_digest=_digest(token), expires_at__gt=timezone.now()).first()


def accept(invitation: Invitation, user: User) -> None:
    if user.email != invitation.email:
        raise Refusal(f"This invitation is for {invitation.email}. Sign in with that address.")
    with in_workspace(invitation.workspace), lock_workspace():
        if not Invitation.objects.filter(pk=invitation.pk, expires_at__gt=timezone.now()).delete()[0]:
            raise Refusal("This invitation is no longer open. Ask for a new one.")
        member, _ = Membership.objects.get_or_create(user=user, defaults={"role": invitation.role})
        audit.record(audit.Actor.of(user), "member.joined", f"Joined as {member.role}.")


@transaction.atomic
def accept_as_new_user(invitation: Invitation, name: str, password: str) -> User:
    try:
        user = User.objects.create_user(invitation.email, password, name=name)
    except IntegrityError:
        raise Refusal(f"{invitation.email} has an account already. Sign in, then open the link again.") from None
    accept(invitation, user)
    return user


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
