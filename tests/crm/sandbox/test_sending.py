import threading
from types import SimpleNamespace

import httpx
import pytest

from tests.crm.sandbox.harness import (
    FREE_FORM,
    HELLO,
    MIRA,
    OFFER,
    PATIENCE,
    body,
    button,
    code_of,
    running_cloud,
    template,
    text,
)

SALE_BODY = body(text("20%", "discount"), text("Mira", "first_name"))
SALE_LINK = button("0", "url", text("diwali"))
LOGIN = template("login_code", body(text("123456")), button(0, "url", text("123456")))


def offer_to(value):
    return template("weekly_offer", body(text(value)))


def lookbook(parameter):
    return template("lookbook", {"type": "header", "parameters": [parameter]}, body(text("Mira")))


def stop_button(payload, index=0):
    return button(index, "quick_reply", {"type": "payload", "payload": payload})


def test_an_accepted_send_is_answered_as_meta_does_and_recorded(cloud):
    response = cloud.send(biz_opaque_callback_data="dlv_42")

    [message], [call] = cloud.number.messages, cloud.number.calls
    assert response.json() == {
        "messaging_product": "whatsapp",
        "contacts": [{"input": MIRA, "wa_id": "919800000001"}],
        "messages": [{"id": message.wamid, "message_status": "accepted"}],
    }
    assert (message.to, message.template, message.callback_data) == (MIRA, "weekly_offer", "dlv_42")
    assert (call.to, call.at, call.error_code, message.status) == (MIRA, cloud.now, None, "accepted")
    assert [status["biz_opaque_callback_data"] for status in cloud.take("statuses")] == ["dlv_42", "dlv_42"]
    assert message.status == "delivered"


@pytest.mark.parametrize(
    "content",
    [
        HELLO,
        LOGIN,
        offer_to("four    spaces"),
        template("order_update", body(text("Mira"), text("MC-1"))),
        template("new_arrivals", body(text("Mira", "first_name"))),
        template("festive_sale", SALE_BODY, SALE_LINK, stop_button("x" * 256, index=1)),
        lookbook({"type": "image", "image": {"link": "https://shop.example/a.jpg"}}),
        OFFER | {"biz_opaque_callback_data": "x" * 512},
    ],
)
def test_a_well_formed_send_is_delivered(cloud, content):
    assert cloud.outcome(content) == "delivered"


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (OFFER | {"messaging_product": None}, 100),
        (OFFER | {"to": None}, 100),
        (OFFER | {"to": "ask reception"}, 131009),
        (OFFER | {"to": "+915550010000"}, 131021),
        (OFFER | {"to": None, "recipient": MIRA}, 131009),
        (OFFER | {"biz_opaque_callback_data": "x" * 513}, 100),
        (LOGIN | {"to": None, "recipient": "IN.9001"}, 131062),
        ({"type": "template", "template": "weekly_offer"}, 100),
        ({"type": "text", "text": {"body": "x" * 4097}}, 100),
        ({"type": "text", "text": {"body": ""}}, 100),
        ({"type": "hologram"}, 100),
        (template("no_such_template"), 132001),
        (template("hello_world", language="hi"), 132001),
        (template("spring_preview", body(text("Mira"))), 132001),
        (template("hello_world", "body"), 100),
        (template("hello_world", body(text("Mira"))), 132000),
        (template("order_update", body(text("Mira"))), 132000),
        (template("weekly_offer", body(text("Mira", "first_name"))), 100),
        (template("new_arrivals", body(text("Mira"))), 100),
        (template("new_arrivals", body(text("Mira", "name"))), 100),
        (template("new_arrivals", body(text("Mira", "first_name")), SALE_LINK), 132018),
        (offer_to("two\nlines"), 132018),
        (offer_to("a\ttab"), 132018),
        (offer_to("five     spaces"), 132018),
        (offer_to(""), 131008),
        (offer_to(7), 100),
        (offer_to("x" * 1000), 132005),
        (template("lookbook", body(text("Mira"))), 132012),
        (lookbook({"type": "video", "video": {"id": "7001"}}), 132012),
        (lookbook({"type": "image", "image": {}}), 100),
        (lookbook({"type": "image", "image": {"id": "7001"}}), 100),
        (template("festive_sale", SALE_BODY), 131008),
        (template("festive_sale", SALE_BODY, stop_button("stop")), 132018),
        (template("festive_sale", SALE_BODY, SALE_LINK, stop_button("stop", index=2)), 132018),
        (template("festive_sale", SALE_BODY, SALE_LINK, stop_button("x" * 257, index=1)), 100),
        (template("login_code", body(text("123456"))), 131008),
        (template("login_code", body(text("1" * 16)), button(0, "url", text("1" * 16))), 132018),
    ],
)
def test_a_faulty_send_is_refused_and_goes_nowhere(cloud, content, code):
    assert code_of(cloud.send(content)) == code
    assert [call.error_code for call in cloud.number.calls] == [code]
    assert cloud.number.messages == []
    assert cloud.take("statuses") == []


@pytest.mark.parametrize("content", [b"{", b"[]", b"\xff", b"[" * 100_000], ids=["cut", "list", "bytes", "deep"])
def test_a_body_that_is_no_json_object_is_refused(cloud, content):
    cloud.http.headers["Content-Type"] = "application/json"
    assert code_of(cloud.call("POST", f"{cloud.number.phone_number_id}/messages", content=content)) == 100


@pytest.mark.parametrize(("code", "status"), [(130429, 400), (190, 401), (368, 403), (131000, 500), (987654, 400)])
def test_chosen_calls_are_refused_with_metas_error_body(cloud, code, status):
    cloud.number.refuse_calls(code, 2, 3)

    responses = [cloud.send() for _ in range(4)]

    assert [response.status_code for response in responses] == [200, status, status, 200]
    error = responses[1].json()["error"]
    assert error["message"].startswith(f"(#{code}) ")
    assert error.keys() == {"message", "type", "code", "error_data", "fbtrace_id"}


@pytest.mark.parametrize(("status", "code"), [("PAUSED", 132015), ("DISABLED", 132016), ("REJECTED", 132001)])
def test_a_template_that_loses_its_approval_cannot_be_sent(cloud, status, code):
    cloud.number.set_template_status("weekly_offer", status)
    assert code_of(cloud.send()) == code
    cloud.number.set_template_status("weekly_offer", "REINSTATED")
    assert cloud.outcome() == "delivered"


def test_marketing_can_be_forced_onto_its_own_endpoint(cloud):
    cloud.number.account.disable_marketing_messages_on_cloud_api = True

    assert code_of(cloud.send(OFFER)) == 131063
    assert code_of(cloud.send(HELLO, endpoint="marketing_messages")) == 134100
    assert code_of(cloud.send(FREE_FORM, endpoint="marketing_messages")) == 131055
    cloud.send(HELLO)
    cloud.send(OFFER, endpoint="marketing_messages")
    assert {status["pricing"]["category"] for status in cloud.take("statuses")} == {"utility", "marketing_lite"}


@pytest.mark.parametrize("clock", ["the sandbox's", "real"])
def test_sends_past_80_a_second_are_refused_until_either_clock_moves(cloud, monkeypatch, clock):
    real_time = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr("crm.sandbox.throughput.time", real_time)
    cloud.number.throughput = "STANDARD"
    assert [code_of(cloud.send()) for _ in range(81)] == [None] * 80 + [130429]

    if clock == "real":
        real_time.monotonic = lambda: 0.25
    else:
        cloud.now += 0.25
    assert [code_of(cloud.send()) for _ in range(21)] == [None] * 20 + [130429]


def test_a_restricted_number_fails_by_webhook_or_in_the_response_until_lifted(cloud):
    cloud.number.restrict()
    assert cloud.outcome() == 131048
    cloud.number.restrict(by="response")
    assert code_of(cloud.send()) == 131048
    cloud.number.lift_restriction()
    assert cloud.outcome() == "delivered"


def test_a_dropped_connection_still_delivers_its_message(cloud):
    cloud.number.drop_connections(1)

    with pytest.raises(httpx.TransportError):
        cloud.send()

    assert [status["status"] for status in cloud.take("statuses")] == ["sent", "delivered"]
    assert cloud.send().status_code == 200


def test_a_slow_answer_outlasts_a_timeout(cloud):
    cloud.sandbox.latency = PATIENCE
    cloud.http.timeout = 0.2
    with pytest.raises(httpx.ReadTimeout):
        cloud.send()


def test_the_hook_may_block_one_call_and_decide_its_outcome(cloud):
    arrived, release = threading.Event(), threading.Event()

    def hold_the_first(call):
        if call.ordinal == 1:
            arrived.set()
            release.wait(PATIENCE)
            cloud.number.restrict(by="response")

    cloud.sandbox.on_call = hold_the_first
    first = threading.Thread(target=cloud.send)
    first.start()
    arrived.wait(PATIENCE)
    cloud.send()
    release.set()
    first.join()

    assert [call.error_code for call in cloud.number.calls] == [131048, None]


def test_a_hook_that_breaks_fails_the_test_that_set_it():
    with pytest.raises(ZeroDivisionError), running_cloud() as cloud:
        cloud.sandbox.on_call = lambda call: 1 / 0
        cloud.send()


def test_only_an_inbound_message_can_be_marked_read(cloud):
    wamid = cloud.number.receive_text(MIRA, "Hi")

    assert cloud.send({"status": "read", "message_id": wamid}, to=None).json() == {"success": True}
    assert code_of(cloud.send({"status": "read", "message_id": "wamid.other"}, to=None)) == 131009
    assert (cloud.number.marked_read, cloud.number.calls) == ([wamid], [])


def test_a_restart_keeps_the_credentials_and_never_repeats_a_wamid():
    with running_cloud() as first, running_cloud() as second, running_cloud(seed=1) as other:
        assert first.number.credentials() == second.number.credentials()
        assert not first.number.credentials().items() & other.number.credentials().items()
        assert first.send().json()["messages"] != second.send().json()["messages"]
