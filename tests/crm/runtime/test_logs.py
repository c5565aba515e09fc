import logging

import pytest
from django.urls import ResolverMatch

from crm.runtime.logs import SecretHidingFormatter


def written(message, **extra):
    return SecretHidingFormatter().format(logging.makeLogRecord({"msg": message, **extra}))


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("{'Authorization': 'Bearer abc.def'}", "{'Authorization': 'Bearer [hidden]'}"),
        ("GET /hook?hub.verify_token=abc&hub.mode=subscribe", "GET /hook?hub.verify_token=[hidden]&hub.mode=subscribe"),
        (f"Malformed access token EAA{'x' * 40}.", "Malformed access token [hidden]."),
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
