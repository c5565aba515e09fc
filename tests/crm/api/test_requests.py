import pytest

from crm.workspaces.models import ApiKey

ROUTE = "/api/v1/workspace/"


@pytest.mark.parametrize("header", ["", "Bearer", "Basic abc", "Bearer abc.def", "Bearer \x00.x", "Bearer é"])
def test_a_missing_or_unknown_key_is_refused_in_the_usual_shape(client, header):
    response = client.get(ROUTE, headers={"Authorization": header})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert response.json()["error"].keys() == {"code", "message", "fields"}


def test_the_right_prefix_with_the_wrong_secret_is_refused(api, client):
    assert client.get(ROUTE, headers={"Authorization": f"Bearer {api.key[:-4]}zzzz"}).status_code == 401


def test_a_key_notes_its_use_and_stops_working_when_revoked(api):
    api.ok("GET", "workspace/")
    assert ApiKey.objects.get().last_used_at is not None
    ApiKey.objects.update(revoked=True)
    assert "revoked" in api.call("GET", "workspace/").json()["error"]["message"]


def test_a_browser_session_is_no_key(signed_in):
    assert signed_in().get(ROUTE).status_code == 401


BAD_BODIES = {
    "cut short": (b'{"name": ', "not valid JSON"),
    "not UTF-8": (b'{"name": "\xff"}', "not valid JSON"),
    "a huge integer": (b"1" * 5000, "not valid JSON"),
    "deep": (b"[" * 30 + b"]" * 30, "nested"),
    "very deep": (b"[" * 200_000, "nested"),
    "NUL in a value": (rb'{"name": "a\u0000"}', "NUL"),
    "NUL in a key": (rb'{"a\u0000": 1}', "NUL"),
    "half a surrogate": (rb'{"name": "\ud800"}', "surrogate"),
    "infinite": (b'{"warm_up": {"factor": 1e999}}', "infinite"),
    "a list": (b"[]", "Expected a dictionary"),
    "null": (b"null", "No data"),
    "too large": (b" " * (4 * 2**20 + 1), "over 4 MB"),
}


@pytest.mark.parametrize("kind", BAD_BODIES)
def test_a_bad_body_is_refused_with_its_cause(api, kind):
    body, cause = BAD_BODIES[kind]
    response = api.generic("PATCH", ROUTE, body, "application/json")
    assert response.status_code == 400
    assert cause in response.json()["error"]["message"]


def test_each_invalid_field_is_listed_by_its_path(api):
    error = api.call("PATCH", "workspace/", {"name": "", "frequency_cap": {"days": 0}}).json()["error"]
    assert (error["code"], error["fields"].keys()) == ("invalid", {"name", "frequency_cap.days"})


def test_a_use_cases_refusal_has_the_same_shape(api):
    error = api.call("PATCH", "workspace/", {"country": "XX"}).json()["error"]
    assert (error["code"], error["fields"]) == ("refused", {"country": error["message"]})


def test_a_wrong_method_or_content_type_has_the_same_shape(api):
    assert api.call("DELETE", "workspace/").json()["error"]["code"] == "method_not_allowed"
    assert api.generic("PATCH", ROUTE, "x", "text/plain").json()["error"]["code"] == "unsupported_media_type"
