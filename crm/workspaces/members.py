"""Who belongs to the current workspace, and who may change that."""

from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.models import ApiKey, Invitation, Membership, Role, User
from crm.workspaces.tenancy import lock_workspace

ROLE_SUMMARIES = {
    Role.VIEWER: "sees contacts, campaigns and reports, and changes nothing",
    Role.AGENT: "also answers the inbox and looks after single contacts",
    Role.MARKETER: "also imports lists and sends campaigns",
    Role.ADMIN: "also manages numbers, settings, members and API keys",
    Role.OWNER: "also appoints and removes owners",
}


def roles_managed_by(by: User | ApiKey) -> list[Role]:
    """The roles that they may give and take away: none below admin, and never one above their own."""
    if isinstance(by, ApiKey):
        own = Role.ADMIN if by.scopes is None else Role.VIEWER
    else:
        own = Role(Membership.objects.filter(user=by).values_list("role", flat=True).first() or Role.VIEWER)
    return [role for role in Role if own.includes(role)] if own.includes(Role.ADMIN) else []


def check_manages(by: User | ApiKey, *roles: str) -> None:
    managed = roles_managed_by(by)
    if not managed:
        raise Refusal("Only admins and owners manage members. Ask one of them.")
    if not set(roles) <= set(managed):
        raise Refusal("Only an owner can appoint, change or remove an owner. Ask one of them.")


def change_role(by: User | ApiKey, member: Membership, role: Role) -> None:
    with lock_workspace():
        member = _as_it_is_now(member)
        check_manages(by, member.role, role)
        if member.role == role:
            return
        _keep_an_owner(member)
        summary = f"Changed the role of {member.user} from {member.role} to {role}."
        member.role = role
        member.save()
        _withdraw_invitations_beyond(member.user)
        audit.record(audit.Actor.of(by), "member.role_changed", summary)


def remove_member(by: User | ApiKey, member: Membership) -> None:
    """Anybody may remove themselves."""
    with lock_workspace():
        member = _as_it_is_now(member)
        leaving = member.user == by
        if not leaving:
            check_manages(by, member.role)
        _keep_an_owner(member)
        member.delete()
        _withdraw_invitations_beyond(member.user)
        summary = "Left the workspace." if leaving else f"Removed {member.user} ({member.role})."
        audit.record(audit.Actor.of(by), "member.removed", summary)


def _as_it_is_now(member: Membership) -> Membership:
    current = Membership.objects.filter(pk=member.pk).first()
    if current is None:
        raise Refusal("That person is no longer a member.")
    return current


def _keep_an_owner(member: Membership) -> None:
    if member.role == Role.OWNER and not Membership.objects.filter(role=Role.OWNER).exclude(pk=member.pk).exists():
        raise Refusal("A workspace needs an owner. Make somebody else an owner first.")


def _withdraw_invitations_beyond(user: User) -> None:
    """An inviter has seen the link, and could use it to get back the role that they have just lost."""
    Invitation.objects.filter(invited_by=user).exclude(role__in=roles_managed_by(user)).delete()
