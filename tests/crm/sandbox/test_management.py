import pytest

from tests.crm.sandbox.harness import DAY, code_of


def read(cloud, node, fields):
    return cloud.call("GET", node, params={"fields": fields}).json()


def register(cloud, number, pin):
    request = {"messaging_product": "whatsapp", "pin": pin}
    return code_of(cloud.call("POST", f"{number.phone_number_id}/register", number, json=request))


def test_a_number_gives_the_fields_asked_for(cloud):
    number = cloud.number
    number.quality_rating, number.messaging_limit = "YELLOW", "TIER_2K"
    fields = "status,quality_rating,throughput,whatsapp_business_manager_messaging_limit,messaging_limit_tier"

    assert read(cloud, number.phone_number_id, fields) == {
        "id": number.phone_number_id,
        "status": "CONNECTED",
        "quality_rating": "YELLOW",
        "throughput": {"level": "HIGH"},
        "whatsapp_business_manager_messaging_limit": "TIER_2K",
    }
    assert read(cloud, number.phone_number_id, "qualty")["error"]["code"] == 100


def test_health_follows_the_numbers_state(cloud):
    def health():
        return read(cloud, cloud.number.phone_number_id, "health_status")["health_status"]["can_send_message"]

    assert health() == "AVAILABLE"
    cloud.number.restrict()
    assert health() == "LIMITED"
    cloud.number.registered = False
    assert health() == "BLOCKED"


def test_an_account_names_its_owner_and_its_own_numbers(cloud):
    number = cloud.number
    sibling = cloud.sandbox.add_number(waba_id=number.waba_id)
    cloud.sandbox.add_number()

    account = read(cloud, number.waba_id, "owner_business_info{id,name},currency")
    listed = read(cloud, f"{number.waba_id}/phone_numbers", "id")["data"]

    assert (account["owner_business_info"]["id"], account["currency"]) == (number.portfolio_id, "INR")
    assert listed == [{"id": number.phone_number_id}, {"id": sibling.phone_number_id}]


def test_any_version_is_served_and_other_paths_are_errors(cloud):
    root = cloud.server.url.removesuffix("v27.0")
    assert cloud.call("GET", f"{root}v23.0/{cloud.number.waba_id}").status_code == 200
    assert code_of(cloud.call("GET", f"{root}{cloud.number.waba_id}")) == 2500


def test_a_token_opens_its_own_account_only(cloud):
    rival = cloud.sandbox.add_number()
    for node in (rival.phone_number_id, rival.waba_id, f"{rival.waba_id}/message_templates", "404"):
        assert code_of(cloud.call("GET", node)) == 100
    assert code_of(cloud.call("POST", f"{rival.phone_number_id}/messages", json={})) == 100


def test_missing_wrong_revoked_and_weak_tokens_are_refused(cloud):
    number = cloud.number
    assert code_of(cloud.http.get(number.waba_id)) == 200
    assert code_of(cloud.http.get(number.waba_id, headers={"Authorization": "Bearer wrong"})) == 190
    number.revoke_token()
    assert (cloud.send().status_code, number.calls[0].error_code) == (401, 190)
    number.renew_token()
    number.permissions.remove("whatsapp_business_management")
    assert (cloud.send().status_code, cloud.call("GET", number.waba_id).status_code) == (200, 403)


def test_templates_come_25_to_a_page(cloud):
    for n in range(42):
        cloud.number.add_template(f"extra_{n}", "UTILITY", [{"type": "BODY", "text": "Hi {{name}}."}])

    first = read(cloud, f"{cloud.number.waba_id}/message_templates", "name,parameter_format")
    second = cloud.call("GET", first["paging"]["next"]).json()

    assert first["paging"]["next"].startswith(cloud.server.url)
    assert (len(first["data"]), len(second["data"]), "next" in second["paging"]) == (25, 25, False)
    assert len({item["name"] for item in first["data"] + second["data"]}) == 50
    assert {item["parameter_format"] for item in second["data"]} == {"NAMED"}


def test_templates_can_be_filtered_and_a_bad_cursor_is_refused(cloud):
    path = f"{cloud.number.waba_id}/message_templates"
    assert [item["name"] for item in cloud.call("GET", path + "?status=PENDING").json()["data"]] == ["spring_preview"]
    assert cloud.call("GET", path + "?name=nothing").json() == {"data": []}
    assert code_of(cloud.call("GET", path + "?after=stale")) == 131059
    assert code_of(cloud.call("GET", path + "?limit=0")) == 100


def test_a_malformed_template_is_refused_when_added(cloud):
    with pytest.raises(ValueError, match='with a "type"'):
        cloud.number.add_template("odd", "UTILITY", [{"text": "Hi"}])


def test_a_number_sends_only_once_registered_with_its_pin(cloud):
    number = cloud.sandbox.add_number(registered=False, pin="123456")

    assert [register(cloud, number, pin) for pin in ("12", "654321")] == [100, 133005]
    assert code_of(cloud.send(number=number)) == 133010
    assert register(cloud, number, "123456") is None
    assert cloud.outcome(number=number) == "delivered"


def test_the_first_pin_stays_and_an_eleventh_try_blocks_for_72_hours(cloud):
    number = cloud.number
    assert register(cloud, number, "111111") is None
    assert [register(cloud, number, "222222") for _ in range(9)] == [133005] * 9
    cloud.now += 2 * DAY
    assert register(cloud, number, "111111") == 133016
    cloud.now += 2 * DAY
    assert register(cloud, number, "111111") == 133016
    cloud.now += DAY
    assert register(cloud, number, "111111") is None
