import pytest

from tests.crm.sandbox.harness import MIRA, code_of


def control(cloud, method, path, body=None, **options):
    path = path.replace("NUMBER", f"numbers/{cloud.number.phone_number_id}")
    return cloud.http.request(method, cloud.server.control_url + path, json=body, **options)


def test_another_process_can_steer_a_recipient_and_read_the_record(cloud):
    control(cloud, "PATCH", f"recipients/{MIRA}", {"behaviour": "capped", "refuse_with": [131056, 1]})
    cloud.send()
    cloud.send(biz_opaque_callback_data="dlv_42")
    assert control(cloud, "GET", "").json()["pending_webhooks"] == 1
    cloud.sandbox.take_webhooks()

    record = control(cloud, "GET", "NUMBER").json()

    [message] = record["messages"]
    assert [call["error_code"] for call in record["calls"]] == [131056, None]
    assert (message["callback_data"], message["status"], message["error_code"]) == ("dlv_42", "failed", 131049)
    assert record["pending_webhooks"] == 0


def test_another_process_can_steer_the_crowd_the_account_and_the_number(cloud):
    control(cloud, "PATCH", "", {"crowd": {"unreachable": 1}})
    assert cloud.outcome() == 131026
    control(cloud, "PATCH", f"accounts/{cloud.number.waba_id}", {"disable_marketing_messages_on_cloud_api": True})
    assert code_of(cloud.send()) == 131063
    control(cloud, "POST", "NUMBER/restrict", {"by": "response"})
    assert code_of(cloud.send()) == 131048
    control(cloud, "PATCH", "NUMBER", {"registered": False})
    assert code_of(cloud.send()) == 133010


def test_another_process_can_add_a_number_and_write_to_one(cloud):
    added = control(cloud, "POST", "numbers", {"verified_name": "Second Shop"}).json()
    control(cloud, "POST", "shape_webhooks", {"repeat": 1})
    wamid = control(cloud, "POST", "NUMBER/receive_text", {"phone": MIRA, "text": "Hi"}).json()["result"]

    assert cloud.sandbox.numbers[added["phone_number_id"]].verified_name == "Second Shop"
    assert [message["id"] for message in cloud.take("messages")] == [wamid, wamid]


@pytest.mark.parametrize(
    ("method", "path", "body", "cause"),
    [
        ("GET", "numbers/7", None, "no number '7'"),
        ("POST", "NUMBER/explode", None, "no action 'explode'"),
        ("POST", "NUMBER/receive_text", {"phone": MIRA}, "'text'"),
        ("POST", "NUMBER/recategorise", {"name": "nothing", "category": "UTILITY"}, "no template named 'nothing'"),
        ("POST", "shape_webhooks", {"batch_size": 0}, "from 1 to 1,000"),
        ("PATCH", "NUMBER", {"calls": []}, "no setting 'calls'"),
        ("PATCH", "", {"latency": "slow"}, "latency takes"),
        ("PATCH", "", {"crowd": {"reads": 70}}, "from 0 to 1"),
        ("PATCH", "", [], "JSON object"),
        ("PATCH", "recipients/nobody", {}, "neither a phone number"),
        ("PATCH", f"recipients/{MIRA}", {"fail_with": [131026]}, "(code, times)"),
    ],
)
def test_a_faulty_control_names_its_cause(cloud, method, path, body, cause):
    response = control(cloud, method, path, body)
    assert response.status_code == 400
    assert cause in response.json()["error"]


def test_a_web_page_cannot_use_the_controls(cloud):
    response = control(cloud, "POST", "NUMBER/revoke_token", headers={"Origin": "https://shop.example"})
    assert (response.status_code, cloud.send().status_code) == (403, 200)
