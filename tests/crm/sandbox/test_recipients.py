import math
from collections import Counter

import pytest
import time_machine

from crm.sandbox import REALISTIC, Crowd, Sandbox
from tests.crm.sandbox.harness import (
    DAY,
    FREE_FORM,
    HELLO,
    MIRA,
    NOW,
    OFFER,
    body,
    button,
    changes_in,
    code_of,
    items_in,
    running_cloud,
    template,
    text,
)


@pytest.mark.parametrize(
    ("behaviour", "marketing", "utility"),
    [
        ("delivers", "delivered", "delivered"),
        ("reads", "read", "read"),
        ("capped", 131049, "delivered"),
        ("stopped", 131050, "delivered"),
        ("unreachable", 131026, 131026),
    ],
)
def test_a_recipient_behaves_as_told(cloud, behaviour, marketing, utility):
    cloud.sandbox.recipient(MIRA).behaviour = behaviour
    assert (cloud.outcome(OFFER), cloud.outcome(HELLO)) == (marketing, utility)


def test_a_silent_recipient_gives_no_webhook(cloud):
    cloud.sandbox.recipient(MIRA).behaviour = "silent"
    assert cloud.send().status_code == 200
    assert cloud.sandbox.take_webhooks(everything=True) == []


def test_a_misspelt_behaviour_is_refused(cloud):
    with pytest.raises(ValueError, match="must be one of delivers"):
        cloud.sandbox.recipient(MIRA).behaviour = "reeds"


def test_a_fault_lasts_for_the_number_of_times_given(cloud):
    mira = cloud.sandbox.recipient(MIRA)
    mira.fail_with = (130472, 2)
    assert [cloud.outcome() for _ in range(3)] == [130472, 130472, "delivered"]
    assert [(message.status, message.error_code) for message in cloud.number.messages[1:]] == [
        ("failed", 130472),
        ("delivered", None),
    ]
    mira.refuse_with = 131056
    assert [code_of(cloud.send()) for _ in range(3)] == [131056] * 3


def test_free_form_text_passes_for_24_hours_after_the_person_writes(cloud):
    assert cloud.outcome(FREE_FORM) == 131047
    cloud.number.receive_text(MIRA, "Hi")
    cloud.now += DAY - 1
    assert cloud.outcome(FREE_FORM) == "delivered"
    assert cloud.outcome(FREE_FORM, number=cloud.sandbox.add_number()) == 131047
    cloud.now += 1
    assert cloud.outcome(FREE_FORM) == 131047


def test_a_reply_opens_the_window_and_lifts_the_cap(cloud):
    mira = cloud.sandbox.recipient(MIRA)
    mira.behaviour, mira.reply_text = "replies", "Price?"
    cloud.send()
    assert [message["text"] for message in cloud.take("messages")] == [{"body": "Price?"}]

    mira.behaviour = "capped"
    assert (cloud.outcome(FREE_FORM), cloud.outcome(OFFER)) == ("delivered", "delivered")


def test_someone_who_stops_marketing_gets_none_from_that_business_until_they_resume(cloud):
    cloud.number.set_preference(MIRA, "stop")
    assert [(item["value"], item["timestamp"]) for item in cloud.take("user_preferences")] == [("stop", NOW)]
    assert (cloud.outcome(OFFER), cloud.outcome(HELLO)) == (131050, "delivered")
    assert cloud.outcome(OFFER, number=cloud.sandbox.add_number()) == "delivered"
    cloud.number.set_preference(MIRA, "resume")
    assert cloud.outcome(OFFER) == "delivered"


def test_people_opt_out_by_text_by_button_or_inside_whatsapp(cloud):
    mira = cloud.sandbox.recipient(MIRA)
    mira.behaviour = "opts_out"
    cloud.send()
    assert cloud.take("messages")[0]["text"] == {"body": "STOP"}

    mira.opts_out_by = "button"
    payload = button(0, "quick_reply", {"type": "payload", "payload": "stop:42"})
    cloud.send(template("weekly_offer", body(text("Mira")), payload))
    [tap] = cloud.take("messages")
    assert tap["button"] == {"payload": "stop:42", "text": "Stop offers"}
    assert tap["context"]["id"] == cloud.number.messages[-1].wamid

    mira.opts_out_by = "preference"
    assert (cloud.outcome(), cloud.outcome()) == ("read", 131050)


def test_marketing_fails_for_us_area_codes_but_not_for_the_rest_of_plus_one(cloud):
    assert cloud.outcome(OFFER, "+12125550123") == 131049
    assert cloud.outcome(HELLO, "+12125550123") == "delivered"
    assert cloud.outcome(OFFER, "+14165550123") == "delivered"
    cloud.sandbox.us_marketing_paused = False
    assert cloud.outcome(OFFER, "+12125550123") == "delivered"


def test_a_link_to_the_templates_own_sample_is_accepted_and_then_fails(cloud):
    image = {"type": "image", "image": {"link": "https://marigold.example/samples/lookbook.jpg"}}
    assert cloud.outcome(template("lookbook", {"type": "header", "parameters": [image]}, body(text("M")))) == 131053


def test_a_wa_id_can_differ_from_the_number_dialled_and_means_the_same_person(cloud):
    def wa_id(phone):
        found = cloud.send(to=phone).json()["contacts"][0]["wa_id"]
        assert cloud.sandbox.recipient(found) is cloud.sandbox.recipient(phone)
        return found

    assert wa_id("+525512345678") == "5215512345678"
    assert wa_id("+541123456789") == "5491123456789"
    assert {wa_id(f"+55319888800{n:02}")[:-2] for n in range(20)} == {"55319888800", "5531888800"}


def test_a_number_without_its_plus_may_get_the_senders_country_code(cloud):
    assert cloud.send(to="6581234567").json()["contacts"][0]["wa_id"] == "916581234567"


def test_a_user_id_reaches_its_person_from_its_own_portfolio_only(cloud):
    cloud.number.receive_text(MIRA, "Hi", user_id_only=True)
    [message] = cloud.take("messages")
    user_id = message["from_user_id"]
    rival, sister = cloud.sandbox.add_number(), cloud.sandbox.add_number(portfolio_id=cloud.number.portfolio_id)

    assert "from" not in message
    assert user_id.startswith("IN.")
    assert rival.user_id_of(MIRA) != user_id == sister.user_id_of(MIRA)
    assert cloud.outcome(FREE_FORM, to=None, recipient=user_id) == "delivered"
    assert cloud.send(to=None, recipient=user_id).json()["contacts"] == [{"input": user_id, "user_id": user_id}]
    assert code_of(cloud.send(to=None, recipient=user_id, number=rival)) == 131009


def test_a_user_id_given_as_a_phone_is_accepted_and_never_delivered(cloud):
    assert cloud.send(to=cloud.number.user_id_of(MIRA)).status_code == 200
    assert cloud.take("statuses") == []


def outcomes(cloud, phones):
    cloud.number.sends_per_second = math.inf
    for phone in phones:
        cloud.send(to=phone)
    webhooks = cloud.sandbox.take_webhooks(everything=True)
    return {message.to: message.error_code or message.status for message in cloud.number.messages}, webhooks


def test_the_realistic_crowd_keeps_to_its_shares():
    with running_cloud(crowd=REALISTIC) as cloud:
        results, webhooks = outcomes(cloud, [f"+9198000{n:05}" for n in range(1000)])

    counts = Counter(results.values())
    reached = counts["read"] + counts["delivered"]
    answers = items_in(webhooks, "messages")
    assert counts[131026] == pytest.approx(40, abs=20)
    assert counts[131049] == pytest.approx(80, abs=25)
    assert counts["read"] / reached == pytest.approx(0.7, abs=0.05)
    assert len(answers) / reached == pytest.approx(0.065, abs=0.025)
    assert len({answer["text"]["body"] for answer in answers if answer["type"] == "text"}) > 10


def test_the_seed_and_not_the_order_of_calls_decides_what_people_do():
    def results(seed, phones):
        with running_cloud(seed, REALISTIC) as cloud:
            return outcomes(cloud, phones)[0]

    phones = [f"+9198000{n:05}" for n in range(60)]
    assert results(1, phones) == results(1, phones[::-1]) != results(2, phones)


def test_the_crowds_cap_changes_from_day_to_day_and_spares_europe(cloud):
    cloud.sandbox.crowd = Crowd(capped=0.5)
    in_india, in_germany = set(), set()
    for _ in range(12):
        cloud.now += DAY
        in_india.add(cloud.outcome())
        in_germany.add(cloud.outcome(to="+4915123456789"))

    assert (in_india, in_germany) == ({131049, "delivered"}, {"delivered"})


def test_statuses_wait_for_the_clock(cloud):
    cloud.sandbox.crowd = Crowd(replies=1, delay=20)
    cloud.send()
    assert cloud.sandbox.take_webhooks() == []

    cloud.now += 20
    assert "messages" in changes_in(cloud.sandbox.take_webhooks())[-1]["value"]
    assert (cloud.number.messages[0].status, cloud.server.pending_webhooks) == ("read", 0)


def test_the_default_clock_follows_a_moved_one():
    sandbox = Sandbox()
    with time_machine.travel(NOW, tick=False):
        assert sandbox.clock() == NOW
