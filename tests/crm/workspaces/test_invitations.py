import socket
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from crm.errors import Refusal
from crm.workspaces import invitations
from crm.workspaces.members import change_role, remove_member
from crm.workspaces.models import AuditEntry, Invitation, Membership, Role, User
from tests.conftest import OutsideClient, make_member

INVITE = "/w/shop/settings/members/invite/"
ACCOUNT = {"name": "New Colleague", "password": "plum kettle harbour"}


def invite(browser, email="new@shop.example", role="marketer"):
    return browser.post(INVITE, {"email": email, "role": role}).context["link"].removeprefix("http://testserver")


def role_of(email):
    return Membership.objects.filter(user__email=email).values_list("role", flat=True).first()


def test_a_new_person_joins_by_the_link_which_then_stops_working(signed_in, client):
    link = invite(signed_in("admin"), "New@Shop.example")
    assert link.split("/")[2] not in str(list(Invitation.objects.values()) + list(AuditEntry.objects.values()))
    assert client.post(link, ACCOUNT).url == "/w/shop/"
    assert role_of("new@shop.example") == "marketer"
    assert client.get("/w/shop/settings/").status_code == 200
    assert OutsideClient().get(link).status_code == 404


def test_a_weak_password_leaves_the_invitation_open(signed_in, client):
    link = invite(signed_in())
    assert "too short" in client.post(link, {"password": "tiny"}).text
    assert client.post(link, ACCOUNT).status_code == 302


def test_somebody_with_an_account_joins_once_signed_in(signed_in, other_workspace):
    guest = signed_in("owner", other_workspace)
    link = invite(signed_in(), "owner@rival.example", "viewer")
    assert guest.get(link).status_code == 200
    assert role_of("owner@rival.example") is None
    assert guest.post(link).url == "/w/shop/"
    assert role_of("owner@rival.example") == "viewer"


@pytest.mark.parametrize("password", ["their own password", None])
def test_an_invitation_cannot_take_over_an_account(signed_in, client, password):
    victim = User.objects.create_user("taken@shop.example", password)
    link = invite(signed_in(), victim.email)
    assert "Sign in to join" in client.post(link, ACCOUNT).text
    with pytest.raises(Refusal, match="has an account already"):
        invitations.accept_as_new_user(Invitation.objects.get(), **ACCOUNT)
    assert User.objects.get(pk=victim.pk).password == victim.password
    assert role_of(victim.email) is None
    assert client.get("/").url == "/account/sign-in/"


def test_another_signed_in_person_cannot_use_the_link(signed_in, other_workspace):
    link = invite(signed_in())
    assert "This invitation is for new@shop.example" in signed_in("owner", other_workspace).post(link).text
    assert role_of("owner@rival.example") is None


def test_the_link_expires_after_a_week(signed_in, client):
    link = invite(signed_in())
    with time_machine.travel(timezone.now() + timedelta(days=7, seconds=1)):
        assert client.post(link, ACCOUNT).status_code == 404


def test_a_revoked_or_replaced_link_stops_working(signed_in, client):
    owner = signed_in()
    first, second = invite(owner), invite(owner)
    assert (client.get(first).status_code, client.get(second).status_code) == (404, 200)
    owner.post(f"/w/shop/settings/invitations/{Invitation.objects.get().pk}/revoke/")
    assert client.get(second).status_code == 404


def test_revoking_while_the_form_is_being_sent_makes_no_account(actor):
    invitation, _ = invitations.invite(actor.user, "new@shop.example", Role.VIEWER)
    invitations.revoke_invitation(actor.user, invitation)
    with pytest.raises(Refusal, match="no longer open"):
        invitations.accept_as_new_user(invitation, **ACCOUNT)
    assert not User.objects.filter(email="new@shop.example").exists()


def test_an_admin_can_neither_make_nor_replace_nor_revoke_an_invitation_for_an_owner(workspace, actor):
    admin = make_member(workspace, "admin")
    with pytest.raises(Refusal, match="Only an owner"):
        invitations.invite(admin, "new@shop.example", Role.OWNER)
    invitation, _ = invitations.invite(actor.user, "new@shop.example", Role.OWNER)
    with pytest.raises(Refusal, match="Only an owner"):
        invitations.invite(admin, "new@shop.example", Role.VIEWER)
    with pytest.raises(Refusal, match="Only an owner"):
        invitations.revoke_invitation(admin, invitation)


def test_teammates_and_outsiders_cannot_invite_or_revoke(signed_in, other_workspace):
    invite(signed_in())
    outsider, pk = signed_in("owner", other_workspace), Invitation.objects.get().pk
    form = {"email": "friend@shop.example", "role": "viewer"}
    assert signed_in("marketer").post(INVITE, form).status_code == 403
    assert outsider.post(INVITE, form).status_code == 404
    assert outsider.post(f"/w/rival/settings/invitations/{pk}/revoke/").status_code == 404
    assert Invitation.objects.get().pk == pk


def test_a_member_cannot_be_invited_again(signed_in):
    assert "is a member already" in signed_in().post(INVITE, {"email": "owner@shop.example", "role": "viewer"}).text


@pytest.mark.parametrize("lose_role", [remove_member, lambda by, member: change_role(by, member, Role.MARKETER)])
def test_invitations_end_with_the_inviters_right_to_make_them(signed_in, actor, client, lose_role):
    link = invite(signed_in("admin"), role="admin")
    lose_role(actor.user, Membership.objects.get(role="admin"))
    assert client.get(link).status_code == 404


def test_the_link_is_emailed_only_where_email_is_set_up(signed_in, settings, mailoutbox):
    settings.EMAIL_URL = ""
    invite(signed_in())
    settings.EMAIL_URL = "smtp://mail.example"
    link = invite(signed_in())
    [mail] = mailoutbox
    assert mail.to == ["new@shop.example"]
    assert link in mail.body


def test_when_the_email_fails_the_link_is_still_shown(signed_in, settings, client):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = closed.getsockname()
        settings.EMAIL_URL = "smtp://127.0.0.1"
        page = signed_in().post(INVITE, {"email": "new@shop.example", "role": "viewer"})
    assert "could not be sent" in page.text
    assert client.get(page.context["link"]).status_code == 200
