import re

import pytest

from crm.workspaces.models import User
from tests.conftest import OutsideClient, make_member

PASSWORD = "plum kettle harbour"
NEW_PASSWORD = {"password1": "lantern fig meadow", "password2": "lantern fig meadow"}


@pytest.fixture
def owner(workspace):
    user = make_member(workspace, "owner")
    user.set_password(PASSWORD)
    user.save()
    return user


def sign_in(client, email="owner@shop.example", password=PASSWORD, query="", **extra):
    return client.post(f"/account/sign-in/{query}", {"login": email, "password": password}, **extra)


def test_signing_in_ignores_the_case_of_the_address_and_signing_out_ends_it(client, owner):
    assert sign_in(client, "Owner@Shop.example").url == "/"
    assert client.get("/").url == "/w/shop/"
    client.post("/account/sign-out/")
    assert client.get("/w/shop/settings/").url == "/account/sign-in/?next=/w/shop/settings/"


def test_signing_in_never_leads_to_another_site(client, owner):
    assert sign_in(client, query="?next=https://elsewhere.example/").url == "/"


def test_a_wrong_password_and_an_unknown_address_read_the_same(client, owner):
    assert "do not match" in sign_in(client, password="wrong").text
    assert "do not match" in sign_in(client, "nobody@shop.example").text


def test_guessing_is_stopped_whatever_address_and_host_name_it_comes_with(client, owner):
    for guess in range(5):
        sign_in(client, password="wrong", REMOTE_ADDR=f"203.0.113.{guess}", HTTP_HOST=f"host{guess}.example")
    assert "Too many wrong passwords" in sign_in(client).text


def test_a_switched_off_account_cannot_sign_in(client, owner):
    User.objects.update(is_active=False)
    assert sign_in(client).url == "/account/inactive/"
    assert client.get("/").url == "/account/sign-in/"


def test_changing_the_password_needs_the_old_one_and_signs_out_other_devices(client, owner):
    phone = OutsideClient()
    sign_in(client)
    sign_in(phone)
    assert client.post("/account/password/change/", NEW_PASSWORD | {"oldpassword": "wrong"}).status_code == 200
    assert client.post("/account/password/change/", NEW_PASSWORD | {"oldpassword": PASSWORD}).url == "/"
    assert client.get("/").url == "/w/shop/"
    assert phone.get("/").url == "/account/sign-in/"


def test_without_email_a_forgotten_password_points_to_the_operator(client, owner, settings, mailoutbox):
    settings.EMAIL_URL = ""
    assert "password_link" in client.post("/account/password/forgotten/", {"email": owner.email}).text
    assert mailoutbox == []


def test_a_reset_link_ignores_the_host_header_and_works_once(client, owner, settings, mailoutbox):
    settings.EMAIL_URL = "smtp://mail.example"
    for email in [owner.email, "nobody@shop.example"]:
        asked = client.post("/account/password/forgotten/", {"email": email}, HTTP_HOST="thief.example")
        assert asked.url == "/account/password/link-sent/"
    [mail] = mailoutbox
    assert "thief" not in mail.subject + mail.body
    path = re.search(rf"{settings.LISTEN_URL}(\S+)", mail.body)[1]
    assert client.post(client.get(path).url, NEW_PASSWORD).url == "/"
    assert sign_in(OutsideClient(), password=NEW_PASSWORD["password1"]).url == "/"
    assert "no longer works" in OutsideClient().get(path, follow=True).text
