import os
import runpy
import subprocess
import sys

import pytest
from allauth.account.adapter import get_adapter
from django.core.exceptions import ImproperlyConfigured

from crm.settings import runtime, web

PUBLIC_URL = "https://crm.example.com"
BY_PROXY = {"Host": "crm.example.com", "X-Forwarded-Proto": "https"}


@pytest.fixture
def configure(settings, monkeypatch):
    def with_environment(public_url, proxies=""):
        monkeypatch.setattr(runtime, "PUBLIC_URL", public_url)
        monkeypatch.setenv("TRUSTED_PROXY_COUNT", proxies)
        for name, value in runpy.run_path(web.__file__).items():
            if name.startswith(("SECURE_", "CSRF_", "ALLAUTH_", "ALLOWED_")):
                setattr(settings, name, value)

    return with_environment


def test_a_new_installation_behind_https_passes_every_deployment_check(tmp_path):
    environment = {"PATH": os.environ["PATH"], "DATA_DIR": str(tmp_path / "data"), "PUBLIC_URL": PUBLIC_URL}
    command = [sys.executable, "manage.py", "check", "--deploy"]
    checked = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (checked.stderr, checked.stdout) == ("", "System check identified no issues (0 silenced).\n")


def test_pages_move_to_https_while_programs_beside_the_server_are_still_answered(configure, client, api):
    configure(PUBLIC_URL)
    directly = {"Host": "127.0.0.1:8000"}
    moved = client.get("/account/sign-in/", headers=directly)
    assert (moved.url, "Content-Security-Policy" in moved) == (f"{PUBLIC_URL}/account/sign-in/", True)
    page = client.get("/account/sign-in/", headers=BY_PROXY)
    assert "max-age=2592000" in page["Strict-Transport-Security"] and page.cookies["csrftoken"]["secure"]
    assert "Location" not in client.get("/healthz", headers=directly)
    assert api.call("GET", "workspace/", **directly).status_code == 200


@pytest.mark.parametrize(
    ("public_url", "proxies", "forwarded_for", "client_is", "is_secure"),
    [
        ("", "", "192.0.2.1, 192.0.2.2", "127.0.0.1", False),
        (PUBLIC_URL, "", "192.0.2.1, 192.0.2.2", "192.0.2.2", True),
        (PUBLIC_URL, "2", "192.0.2.1, 192.0.2.2", "192.0.2.1", True),
        (PUBLIC_URL, "2", "192.0.2.1", "127.0.0.1", True),
        (PUBLIC_URL, "", "unknown", "127.0.0.1", True),
    ],
)
def test_only_configured_proxies_are_believed(configure, rf, public_url, proxies, forwarded_for, client_is, is_secure):
    configure(public_url, proxies)
    request = rf.get("/", headers=BY_PROXY | {"X-Forwarded-For": forwarded_for})
    assert (get_adapter().get_client_ip(request), request.is_secure()) == (client_is, is_secure)


@pytest.mark.parametrize("proxies", ["0", "many"])
def test_https_without_a_number_of_proxies_is_refused(configure, proxies):
    with pytest.raises(ImproperlyConfigured, match="from 1 to 9"):
        configure(PUBLIC_URL, proxies)
