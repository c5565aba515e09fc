import logging

import pytest
from django.urls import ResolverMatch

from crm.runtime.logs import SHOWN_IN_FULL, SecretHidingFormatter


def written(message, details=False, **extra):
    return (
        SecretHidingFormatter(details=details)
        .format(logging.makeLogRecord({"msg": message, **extra}))
        .partition(": ")[2]
    )


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("{'Authorization': 'Bearer abc.def'}", "{'Authorization': 'Bearer [hidden]'}"),
        ("GET /hook?hub.verify_token=abc&hub.mode=subscribe", "GET /hook?hub.verify_token=[hidden]&hub.mode=subscribe"),
        (f"Malformed access token EAA{'x' * 40}.", "Malformed access token [hidden]."),
        ("PUT /a?X-Amz-Signature=abc", "PUT /a?X-Amz-Signature=[hidden]"),
        ("Lost redis://:abc@cache:6379/0", "Lost redis://:[hidden]@cache:6379/0"),
        ("Lost http://127.0.0.1:9000/v27.0", "Lost http://127.0.0.1:9000/v27.0"),
    ],
)
def test_secrets_are_hidden_and_the_rest_is_kept(message, expected):
    assert written(message) == expected


def test_a_failed_request_is_logged_by_its_route_and_not_its_secret_address(rf):
    request = rf.get("/join/abc123/")
    request.resolver_match = ResolverMatch(print, (), {"token": "abc123"}, route="join/<token>/")
    assert written("Internal Server Error: /join/abc123/", request=request) == "Internal Server Error: /join/<token>/"


@pytest.mark.parametrize(
    ("path", "expected"),
    [("/webhooks/whatsapp/abc123/", "/webhooks/whatsapp/<slug:key>/"), ("/no/abc123é", "an unknown address")],
)
def test_so_is_one_that_failed_before_it_reached_a_view(rf, path, expected):
    assert written(f"Failed: {path.encode('unicode_escape').decode()}", request=rf.get(path)) == f"Failed: {expected}"


def test_an_error_keeps_its_words_only_if_the_operator_asks_and_its_tokens_never():
    error = ValueError("Dear Asha, token=abc")
    failure = {"exc_info": (ValueError, error, None)}
    assert "Asha" not in written(f"Lost {error!r}", **failure)
    assert written("Lost", details=True, **failure) == "Lost\nValueError: Dear Asha, token=[hidden]"


def test_a_full_disk_is_named_and_the_file_is_not():
    error = OSError(28, "No space left on device", "Asha.pdf")
    assert written("Lost", exc_info=(OSError, error, None)).endswith("OSError: No space left on device")


def test_the_link_for_setting_up_is_shown_whole():
    assert written("Open /set-up/?token=abc", **SHOWN_IN_FULL) == "Open /set-up/?token=abc"
