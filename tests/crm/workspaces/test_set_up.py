import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from crm import keys
from crm.errors import Refusal
from crm.workspaces.creating import create_workspace, set_up
from crm.workspaces.models import Installation, Membership, User, Workspace
from tests.conftest import OutsideClient

DETAILS = {"name": "Corner Shop", "country": "BR", "timezone": "America/Sao_Paulo"}
FORM = DETAILS | {"email": "Owner@Shop.example", "password": "plum kettle harbour"}


@pytest.fixture(autouse=True)
def installation(db):
    Installation.objects.get_or_create(id=1, defaults={"digest_key": keys.new_digest_key()})


@pytest.fixture
def local():
    return OutsideClient(headers={"Host": "127.0.0.1:8000"})


def test_the_first_visitor_becomes_the_operator_and_owns_a_workspace(local):
    assert local.get("/").url == "/set-up/"
    assert local.post("/set-up/", FORM).url == "/w/corner-shop/"
    member = Membership.unscoped.get()
    assert (member.user.email, member.user.is_superuser, member.role) == ("owner@shop.example", True, "owner")
    assert (member.workspace.country, member.workspace.timezone) == ("BR", "America/Sao_Paulo")
    assert local.get("/").url == "/w/corner-shop/"


def test_set_up_closes_once_there_is_a_user(local):
    User.objects.create_user("first@shop.example")
    assert local.post("/set-up/", FORM).url == "/"
    assert local.get("/").url == "/account/sign-in/"
    assert User.objects.count() == 1


@pytest.mark.parametrize("password", ["short", "password123", "83749201756", "owner@shop.example"])
def test_a_weak_password_is_refused(local, password):
    assert "password" in local.post("/set-up/", FORM | {"password": password}).context["form"].errors
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "origin",
    [{"REMOTE_ADDR": "203.0.113.9"}, {"HTTP_X_FORWARDED_FOR": "203.0.113.9"}, {"HTTP_HOST": "rebound.example"}],
)
def test_from_elsewhere_set_up_needs_the_link_in_the_log(local, caplog, origin):
    refused = local.post("/set-up/?token=guess", FORM, **origin)
    assert refused.status_code == 403
    assert not User.objects.exists()
    token = re.search(r"token=(\w{32})", caplog.text)[1]
    assert token not in refused.text
    assert re.search("Look there for “(.+)”", refused.text)[1] in caplog.text
    assert local.post(f"/set-up/?token={token}", FORM, **origin).url == "/w/corner-shop/"


def test_with_a_public_address_even_this_machine_needs_the_link(local, settings):
    settings.PUBLIC_URL = "https://crm.example.com"
    assert local.get("/set-up/").status_code == 403


@pytest.mark.django_db(transaction=True)
def test_of_several_set_ups_at_once_one_wins():
    together = threading.Barrier(4)

    def attempt(number):
        try:
            together.wait()
            return bool(set_up(f"owner{number}@shop.example", "plum kettle harbour", **DETAILS))
        except Refusal:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(attempt, range(4))) == 1
    assert (User.objects.count(), Workspace.objects.count()) == (1, 1)


def test_a_member_makes_a_second_workspace_and_returns_to_the_last_one_used(signed_in):
    browser = signed_in("viewer")
    assert browser.post("/workspaces/new/", DETAILS).url == "/w/corner-shop/"
    assert 'href="/w/shop/"' in browser.get("/w/corner-shop/settings/api-keys/").text
    assert browser.get("/").url == "/w/corner-shop/"
    assert browser.get("/w/shop/settings/api-keys/").status_code == 403
    browser.get("/w/shop/settings/")
    assert browser.get("/").url == "/w/shop/"


def test_a_stranger_cannot_make_a_workspace(client):
    assert client.post("/workspaces/new/", DETAILS).url.startswith("/account/sign-in/")
    assert not Workspace.objects.exists()


def test_somebody_with_no_workspace_is_offered_a_new_one(client):
    client.force_login(User.objects.create_user("alone@shop.example"))
    assert client.get("/").url == "/workspaces/new/"


@pytest.mark.parametrize("name", ["Corner Shop", "दुकान", "x" * 100])
def test_workspaces_of_the_same_name_get_different_addresses(name):
    owner = User.objects.create_user("owner@shop.example")
    slugs = {create_workspace(name, owner, "IN", "Asia/Kolkata").slug for _ in range(3)}
    assert len(slugs) == 3
    assert all(re.fullmatch(r"[a-z0-9-]{1,60}", slug) for slug in slugs)
