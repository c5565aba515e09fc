import base64
import hmac
import re
import time
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from crm.workspaces import two_factor
from crm.workspaces.accounts import password_link
from crm.workspaces.models import ApiKey, AuditEntry, Authenticator, Membership, Role, Workspace
from crm.workspaces.tenancy import in_workspace
from tests.conftest import OutsideClient, make_member
from tests.crm.workspaces.test_sign_in import NEW_PASSWORD, PASSWORD, sign_in

MANAGE, ASK = "/account/two-factor/", "/account/sign-in/code/"
REQUIRE = "/w/shop/settings/members/two-factor/"
SECRET = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"


def code_now(secret=SECRET):
    """As a phone works it out, without the library that the product uses."""
    digest = hmac.digest(base64.b32decode(secret), int(time.time() // 30).to_bytes(8), "sha1")
    return f"{int.from_bytes(digest[digest[-1] % 16 :][:4]) % 2**31 % 10**6:06}"


def is_signed_in(client):
    return client.get("/w/shop/settings/").status_code == 200


def signs_in_with(code):
    client = OutsideClient()
    assert sign_in(client).url == ASK
    return client.post(ASK, {"code": code}).get("Location") == "/"


@pytest.fixture
def owner(workspace, clock):
    user = make_member(workspace, "owner")
    user.set_password(PASSWORD)
    user.save()
    return user


@pytest.fixture
def recovery_codes(owner, clock):
    codes = two_factor.turn_on(owner, SECRET, code_now())
    clock.shift(30)
    return codes


def test_turning_it_on_takes_the_password_and_a_code_and_ends_other_sessions(client, owner):
    sign_in(client)
    sign_in(laptop := OutsideClient())
    secret = re.search(r"secret=(\w+)", client.get(MANAGE).text)[1]
    right = {"secret": secret, "code": code_now(secret), "password": PASSWORD}
    for wrong, words in [({"code": "12345"}, "code is wrong"), ({"password": "guess"}, "not your password")]:
        page = client.post(MANAGE, right | wrong).text
        assert words in page and secret in page
    assert client.post(MANAGE, right | {"secret": "?"}).url == MANAGE
    assert not two_factor.is_on(owner)

    codes = re.findall(r"<li>([\w-]{19})</li>", client.post(MANAGE, right).text)
    assert len(set(codes)) == 10
    assert (is_signed_in(client), is_signed_in(laptop)) == (True, False)
    stored = str(Authenticator.objects.values().get())
    assert not any(each in stored for each in [secret, codes[0], codes[0].replace("-", "")])
    assert AuditEntry.objects.get().action == "two_factor.turned_on"


def test_the_password_alone_opens_nothing_and_the_code_leads_on_to_where_they_were_going(client, recovery_codes):
    assert sign_in(client, query="?next=/w/shop/contacts/").url == ASK
    for path in ["/w/shop/", "/admin/", MANAGE, "/account/password/change/"]:
        assert client.get(path).url.startswith("/account/sign-in/?next=")
    assert client.get("/account/sign-in/").status_code == 200
    credentials = {"username": "owner@shop.example", "password": PASSWORD}
    assert client.post("/admin/login/", credentials).status_code == 404
    assert OutsideClient().post(ASK, {"code": code_now()}).url == "/"
    assert client.post(ASK, {"code": code_now()}).url == "/w/shop/contacts/"


def test_a_link_to_choose_a_password_does_not_get_round_it(client, owner, recovery_codes, settings):
    path = password_link(owner).removeprefix(settings.LISTEN_URL)
    assert client.post(client.get(path).url, NEW_PASSWORD).url == ASK
    assert not is_signed_in(client)
    client.post(ASK, {"code": code_now()})
    assert is_signed_in(client)


def test_each_code_works_once_however_it_is_typed_and_an_apps_only_while_fresh(recovery_codes, clock):
    in_arabic = code_now().translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))
    assert [signs_in_with(each) for each in [f"{in_arabic[:3]} {in_arabic[3:]}", code_now()]] == [True, False]
    assert [signs_in_with(each) for each in [recovery_codes[0].upper(), recovery_codes[0], "-"]] == [True, False, False]
    for seconds, works in [(30, True), (60, False)]:
        clock.shift(30)
        code = code_now()
        clock.shift(seconds)
        assert signs_in_with(code) is works


def test_guesses_are_counted_in_the_database_and_never_block_a_recovery_code(client, recovery_codes, clock):
    def guess_five_times():
        sign_in(client)
        for each in range(5):
            assert "is wrong" in client.post(ASK, {"code": "000000"}, REMOTE_ADDR=f"203.0.113.{each}").text

    guess_five_times()
    assert not signs_in_with(code_now())
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM shared_cache")
    assert signs_in_with(code_now())
    for _ in range(4):
        guess_five_times()
        clock.shift(timedelta(minutes=6))
    assert not signs_in_with(code_now())
    assert signs_in_with(recovery_codes[0])


def test_new_codes_and_turning_it_off_take_the_password_and_a_code(client, owner, recovery_codes):
    client.force_login(owner)
    renew = {"change": "renew", "password": PASSWORD, "code": recovery_codes[0]}
    assert "not your password" in client.post(MANAGE, renew | {"password": "guess"}).text
    fresh = re.search(r"<li>([\w-]{19})</li>", client.post(MANAGE, renew).text)[1]
    for code, stays_on in [(recovery_codes[1], True), (fresh, False)]:
        client.post(MANAGE, renew | {"change": "turn_off", "code": code})
        assert two_factor.is_on(owner) is stays_on


def test_the_operator_lets_a_locked_out_person_in_again(client, recovery_codes):
    call_command("reset_two_factor", "Owner@shop.example")
    assert sign_in(client).url == "/"
    assert AuditEntry.objects.get(action="two_factor.turned_off").actor == "The command line"
    for email, words in [("owner@shop.example", "no second factor"), ("nobody@shop.example", "Nobody has")]:
        with pytest.raises(CommandError, match=words):
            call_command("reset_two_factor", email)


def test_a_workspace_that_requires_it_shows_nothing_anywhere_to_a_member_without(
    signed_in, workspace, other_workspace, owner, clock
):
    admin = make_member(workspace, "admin")
    with in_workspace(other_workspace):
        Membership.objects.create(user=admin, role=Role.ADMIN)
    browser, owners = signed_in("admin"), signed_in("owner")
    assert "for yourself first" in owners.post(REQUIRE, {"required": "yes"}, follow=True).text
    two_factor.turn_on(owner, SECRET, code_now())
    assert "is required" in owners.post(REQUIRE, {"required": "yes"}, follow=True).text

    assert browser.get("/w/shop/contacts/").url == browser.post(REQUIRE).url == MANAGE
    assert browser.get("/w/shop/inbox/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert browser.get("/").url == "/w/rival/"
    assert "owner@shop.example" not in browser.get("/admin/workspaces/auditentry/").text
    assert [each.workspace for each in two_factor.open_memberships(admin)] == [other_workspace]
    two_factor.turn_on(admin, SECRET, code_now())
    assert is_signed_in(browser)
    assert "owner@shop.example" in browser.get("/admin/workspaces/auditentry/").text


def test_only_a_key_with_full_access_changes_the_requirement(api, recovery_codes):
    assert api.ok("PATCH", "workspace/", {"require_two_factor": True})["require_two_factor"] is True
    assert [member["two_factor"] for member in api.ok("GET", "members/")["results"]] == [True]
    ApiKey.objects.update(scopes=["settings:write"])
    assert api.call("PATCH", "workspace/", {"require_two_factor": False}).status_code == 403
    assert Workspace.objects.get().require_two_factor
