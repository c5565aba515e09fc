from crm.whatsapp.connecting import connect_channel
from crm.whatsapp.holds import hold_channel
from crm.whatsapp.models import Template
from tests.conftest import ApiClient


def test_a_connected_number_is_described_without_its_secrets(api, at_meta):
    response = api.call("POST", "channels/", at_meta.credentials() | {"app_id": None})
    channel = response.json()
    assert response.status_code == 201 and isinstance(channel["id"], str)
    assert (channel["quality_rating"], channel["messaging_limit"], channel["sending"]) == ("GREEN", 10_000, "open")
    assert channel["webhook_url"] == at_meta.webhook_url and channel["webhook_url"].startswith("http")
    assert channel["verify_token"] and channel["warnings"] == []
    assert api.ok("GET", "channels/")["results"] == [api.ok("GET", f"channels/{channel['id']}/")] == [channel]
    assert at_meta.access_token not in response.text and at_meta.app_secret not in response.text


def test_a_number_connected_elsewhere_is_refused(connected, at_meta, other_workspace):
    response = ApiClient(other_workspace).call("POST", "channels/", at_meta.credentials())
    assert (response.status_code, response.json()["error"]["code"]) == (400, "already_connected")


def test_what_meta_would_not_do_comes_back_as_warnings(api, stand_in):
    assert any("subscribed" in warning for warning in api.ok("POST", "channels/", stand_in.credentials)["warnings"])


def test_a_sync_answers_with_the_new_state_or_with_metas_words(api, connected, at_meta):
    at_meta.quality_rating, at_meta.messaging_limit = "YELLOW", "TIER_UNLIMITED"
    channel = api.ok("POST", f"channels/{connected.pk}/sync/")
    assert (channel["quality_rating"], channel["messaging_limit"]) == ("YELLOW", None)
    at_meta.revoke_token()
    assert "Session has expired" in api.call("POST", f"channels/{connected.pk}/sync/").json()["error"]["message"]
    channel = api.ok("POST", f"channels/{connected.pk}/credentials/", {"access_token": at_meta.renew_token()})
    assert (channel["sending"], channel["warnings"]) == ("open", [])


def test_a_number_restricted_for_spam_recovers_in_two_steps(api, connected):
    hold_channel(connected, 131048)
    assert api.call("POST", f"channels/{connected.pk}/end-recovery/").status_code == 400
    assert api.ok("POST", f"channels/{connected.pk}/resume/")["sending"] == "recovering"
    assert api.ok("POST", f"channels/{connected.pk}/end-recovery/")["sending"] == "open"


def test_a_number_is_registered_with_its_pin(api, meta):
    channel = api.ok("POST", "channels/", meta.add_number(registered=False).credentials())
    assert api.ok("POST", f"channels/{channel['id']}/register/", {"pin": "012345"})["status"] == "CONNECTED"


def test_templates_are_filtered_and_name_their_variables(api, connected, meta, actor):
    connect_channel(actor, **meta.add_number().credentials())
    assert len(api.ok("GET", "templates/?name=festive_sale")["results"]) == 2
    [template] = api.ok("GET", f"templates/?name=festive_sale&status=approved&channel={connected.pk}")["results"]
    assert (template["language"], template["category"], template["status"]) == ("en_US", "MARKETING", "APPROVED")
    assert [variable["key"] for variable in template["variables"]] == ["first_name", "discount", "button.0"]
    assert api.ok("GET", "templates/?channel=nonsense")["results"] == []


def test_another_workspace_finds_none_of_it(connected, other_workspace):
    rival = ApiClient(other_workspace)
    assert rival.ok("GET", "channels/")["results"] == rival.ok("GET", "templates/")["results"] == []
    assert rival.call("GET", f"templates/{Template.objects.first().pk}/").status_code == 404
    for action in ("sync", "resume", "end-recovery", "register", "credentials"):
        assert rival.call("POST", f"channels/{connected.pk}/{action}/", {}).status_code == 404
