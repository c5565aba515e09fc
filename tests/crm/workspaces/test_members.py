import pytest

from crm.errors import Refusal
from crm.workspaces.members import change_role, remove_member
from crm.workspaces.models import AuditEntry, Membership, Role
from tests.conftest import make_member

MEMBERS = "/w/shop/settings/members/"


def member(workspace, role):
    return Membership.objects.get(user=make_member(workspace, role))


def test_members_see_their_own_team_only(signed_in, workspace, other_workspace):
    make_member(workspace, "owner")
    outsider = signed_in("owner", other_workspace)
    page = signed_in("viewer").get(MEMBERS).text
    assert "owner@shop.example" in page
    assert "rival" not in page
    assert "/role/" not in page
    assert outsider.get(MEMBERS).status_code == 404


def test_an_admin_changes_a_role_and_it_is_logged(signed_in, workspace):
    viewer = member(workspace, "viewer")
    signed_in("admin").post(f"{MEMBERS}{viewer.pk}/role/", {"role": "marketer"})
    assert Membership.objects.get(pk=viewer.pk).role == "marketer"
    entry = AuditEntry.objects.get()
    assert entry.actor == "admin@shop.example"
    assert entry.summary == "Changed the role of viewer@shop.example from viewer to marketer."


@pytest.mark.parametrize(
    ("by", "target", "action", "role"),
    [
        ("admin", "admin", "role", "owner"),
        ("admin", "viewer", "role", "owner"),
        ("admin", "owner", "role", "viewer"),
        ("admin", "owner", "remove", ""),
        ("marketer", "viewer", "role", "agent"),
        ("marketer", "viewer", "remove", ""),
        ("owner", "viewer", "role", "emperor"),
    ],
)
def test_nobody_reaches_above_their_role(signed_in, workspace, other_workspace, by, target, action, role):
    Membership.objects.create(user=make_member(other_workspace, "owner"), role="owner")
    row = member(workspace, target)
    signed_in(by).post(f"{MEMBERS}{row.pk}/{action}/", {"role": role})
    assert Membership.objects.get(pk=row.pk).role == target


def test_an_outsider_cannot_reach_a_member_through_their_own_workspace(signed_in, workspace, other_workspace):
    viewer = member(workspace, "viewer")
    assert signed_in("owner", other_workspace).post(f"/w/rival/settings/members/{viewer.pk}/remove/").status_code == 404


def test_the_last_owner_can_neither_leave_nor_step_down_until_there_is_another(signed_in, workspace):
    browser, owner, admin = signed_in(), member(workspace, "owner"), member(workspace, "admin")
    assert "needs an owner" in browser.post(f"{MEMBERS}leave/", follow=True).text
    assert "needs an owner" in browser.post(f"{MEMBERS}{owner.pk}/role/", {"role": "admin"}, follow=True).text
    browser.post(f"{MEMBERS}{admin.pk}/role/", {"role": "owner"})
    assert browser.post(f"{MEMBERS}leave/").url == "/"
    assert list(Membership.objects.values_list("pk", "role")) == [(admin.pk, "owner")]


def test_two_owners_acting_on_stale_pages_cannot_leave_none(workspace):
    first, second = member(workspace, "owner"), member(workspace, "admin")
    change_role(first.user, second, Role.OWNER)
    remove_member(first.user, first)
    with pytest.raises(Refusal, match="needs an owner"):
        remove_member(second.user, second)
    with pytest.raises(Refusal, match="Only admins and owners"):
        remove_member(first.user, second)


def test_a_removed_member_loses_access_at_once(signed_in, workspace):
    browser = signed_in("marketer")
    signed_in("admin").post(f"{MEMBERS}{member(workspace, 'marketer').pk}/remove/")
    assert browser.get(MEMBERS).status_code == 404
