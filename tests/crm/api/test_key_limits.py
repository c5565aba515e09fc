import re

import pytest

from crm.workspaces.models import ApiKey
from crm.workspaces.scopes import READ_ONLY
from tests.conftest import ApiClient
from tests.crm.media.examples import stored
from tests.shop import phone


@pytest.mark.parametrize(
    ("scopes", "expected"),
    [
        (None, [200, 201, 200, 200, 202]),
        (READ_ONLY, [200, 403, 200, 200, 403]),
        (["contacts:write"], [200, 201, 403, 403, 403]),
        (["messages:write", "orders:read"], [403, 403, 200, 200, 202]),
    ],
)
def test_a_key_does_only_what_its_scopes_allow(shop, api, scopes, expected):
    ApiKey.objects.update(scopes=scopes)
    message = {"channel": shop.channel.pk, "to": phone(2), "text": "Hello"}
    calls = [
        ("GET", "contacts/"),
        ("POST", "contacts/", {"phone": phone(1)}),
        ("GET", "orders/"),
        ("POST", "messages/dry-run/", message),
        ("POST", "messages/", message),
    ]
    assert [api.call(*call).status_code for call in calls] == expected


def test_a_key_for_campaigns_alone_cannot_download_the_people_in_one(shop, api):
    shop.contact(1)
    campaign = shop.draft()
    for route, scope in [("not-reached", "contacts:read"), ("export", "messages:read")]:
        for scopes, status in [(["campaigns:write"], 403), ([scope], 200)]:
            ApiKey.objects.update(scopes=scopes)
            assert api.call("GET", f"campaigns/{campaign.pk}/{route}/").status_code == status


def test_trying_out_a_rule_leaves_the_file_that_it_names_as_it_was(shop, api):
    photo = stored()
    variables = {"1": "Mira", "header.1": photo.reference}
    send = {"type": "send", "template": str(shop.template("lookbook").pk), "variables": variables}
    ApiKey.objects.update(scopes=READ_ONLY)
    api.ok("POST", "rules/dry-run/", {"name": "Look", "when": {"type": "keyword", "keywords": ["new"]}, "then": [send]})
    photo.refresh_from_db()
    assert not photo.is_named


def test_a_key_made_on_the_page_has_the_chosen_scopes_and_is_told_what_it_lacks(signed_in, client):
    admin, chosen = signed_in("admin"), {"name": "Till", "access": "chosen"}
    assert "Choose at least one" in admin.post("/w/shop/settings/api-keys/", chosen).text
    page = admin.post("/w/shop/settings/api-keys/", chosen | {"orders": "write", "contacts": "none"}).text
    key = ApiKey.objects.get()
    secret = re.search(rf"{key.prefix}\.\w+", page)[0]
    error = client.get("/api/v1/contacts/", headers={"Authorization": f"Bearer {secret}"}).json()["error"]
    assert (key.scopes, error["code"]) == (["orders:write"], "missing_scope")
    assert "contacts:read" in error["message"]


def test_past_its_limit_a_key_is_told_when_to_come_back_and_others_go_on(api, workspace, clock, settings):
    settings.API_REQUESTS_PER_MINUTE = 2
    clock.shift(45)
    answers = [api.call("GET", "workspace/") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert (answers[2]["Retry-After"], answers[2].json()["error"]["code"]) == ("15", "throttled")
    assert ApiClient(workspace).call("GET", "workspace/").status_code == 200
    clock.shift(15)
    assert api.call("GET", "workspace/").status_code == 200
