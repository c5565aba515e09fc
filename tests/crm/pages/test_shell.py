import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.template.loader import render_to_string

from crm.links import absolute_url
from crm.settings import runtime, web
from tests.conftest import OutsideClient


def test_pages_allow_no_inline_code_and_no_outside_request(signed_in):
    policy = signed_in().get("/w/shop/settings/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_only_a_sample_workspace_is_marked_as_one(signed_in, workspace):
    assert "Sample data" not in signed_in().get("/w/shop/settings/").text
    workspace.is_sample = True
    workspace.save()
    assert "Sample data" in signed_in().get("/w/shop/settings/").text


def test_only_admins_are_offered_the_admin(signed_in):
    offered = ['href="/admin/"' in signed_in(role).get("/w/shop/settings/").text for role in ["marketer", "admin"]]
    assert offered == [False, True]


def test_a_poll_whose_session_has_ended_reloads_the_page(client, workspace):
    response = client.get("/w/shop/settings/", headers={"HX-Request": "true"})
    assert (response.status_code, response["HX-Refresh"]) == (204, "true")


def test_error_pages_say_what_to_do(signed_in):
    assert "needs the admin role" in signed_in("viewer").get("/w/shop/settings/api-keys/").text
    assert "no such page" in signed_in().get("/w/nowhere/settings/").text
    assert "reload the page" in OutsideClient(enforce_csrf_checks=True).post("/account/sign-in/").text
    assert "Something went wrong" in render_to_string("500.html")


def test_a_link_prefers_the_public_address_then_the_requests_then_the_servers(settings, rf):
    request = rf.get("/", headers={"Host": "192.0.2.7:8000"})
    assert absolute_url("/x") == f"{settings.LISTEN_URL}/x"
    assert absolute_url("/x", request) == "http://192.0.2.7:8000/x"
    settings.PUBLIC_URL = "https://crm.example.com"
    assert absolute_url("/x", request) == "https://crm.example.com/x"


@pytest.mark.parametrize(
    ("public_url", "host", "status"),
    [
        ("", "192.0.2.7:8000", 200),
        ("https://crm.example.com", "crm.example.com", 200),
        ("https://crm.example.com", "localhost:8000", 200),
        ("https://crm.example.com", "other.example", 400),
    ],
)
def test_the_hosts_answered_follow_the_public_address(client, settings, monkeypatch, public_url, host, status):
    monkeypatch.setattr(runtime, "PUBLIC_URL", public_url)
    settings.ALLOWED_HOSTS = runpy.run_path(web.__file__)["ALLOWED_HOSTS"]
    assert client.get("/account/sign-in/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("public_url", "secure"), [("", False), ("http://crm.lan", False), ("https://crm.example", True)]
)
def test_cookies_are_secure_and_the_proxy_is_trusted_only_behind_https(monkeypatch, public_url, secure):
    monkeypatch.setattr(runtime, "PUBLIC_URL", public_url)
    found = runpy.run_path(web.__file__)
    assert ("SESSION_COOKIE_SECURE" in found, "SECURE_PROXY_SSL_HEADER" in found) == (secure, secure)


def test_the_email_setting_is_read_and_a_bad_one_is_refused_without_its_password(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://shop:hunter2@mail.example:587")
    found = runpy.run_path(web.__file__)
    assert (found["EMAIL_HOST"], found["EMAIL_PORT"], found["EMAIL_USE_TLS"]) == ("mail.example", 587, True)
    monkeypatch.setenv("EMAIL_URL", "post://shop:hunter2@mail.example")
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must look like") as raised:
        runpy.run_path(web.__file__)
    assert "hunter2" not in str(raised.value)
