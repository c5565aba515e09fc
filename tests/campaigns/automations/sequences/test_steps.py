from decimal import Decimal

from django.utils import timezone

from campaigns.automations.sequences import advancing
from contacts import identity
from contacts.erasing import erase_contacts
from contacts.models import Contact
from contacts.orders.recording import record_order
from crm.workspaces.audit import PRODUCT
from deliveries.models import Delivery
from tests.campaigns.automations.sequences.conftest import DAY, HOUR
from tests.campaigns.segments.definitions import group, when
from tests.shop import phone, text_from


def test_each_step_follows_its_wait_and_a_person_goes_through_once(flows):
    sequence = flows.make(flows.note("A", 60), flows.note("B", DAY), people=[1])
    flows.work(seconds=59)
    assert flows.got() == []
    flows.work(seconds=1)
    assert (flows.got(), flows.enrol(sequence, 1)) == (["A"], 0)
    flows.work(hours=23, minutes=59)
    assert flows.got() == ["A"]
    flows.work(minutes=1)
    assert (flows.got(), flows.place(), flows.enrol(sequence, 1)) == (["A", "B"], "finished", 0)
    assert [step["outcomes"]["received"] for step in flows.report(sequence)["steps"]] == [1, 1]
    assert not advancing.steps_with_work(timezone.now()).exists()

    flows.api.ok("PATCH", f"sequences/{sequence.pk}/", {"repeats": True})
    assert flows.enrol(sequence, 1) == 1
    flows.work(minutes=1)
    assert flows.got() == ["A", "B", "A"]


def test_a_step_held_by_a_131049_is_skipped_by_default(flows, shop, sandbox):
    sandbox.recipient(phone(1)).fail_with = (131049, 1)
    sequence = flows.make(flows.step(), flows.step(HOUR, "new_arrivals"), flows.note("C", HOUR), people=[1])
    for _ in range(3):
        flows.work(hours=1)
    flows.work(days=2)
    assert (flows.got(), flows.place()) == (["weekly_offer", "C"], "finished")
    capped, held, _ = flows.api.ok("GET", "deliveries/")["results"][::-1]
    assert (capped["error_code"], held["status"], held["reason_code"]) == (131049, "suppressed", "marketing_cap")
    assert [step["outcomes"]["left_out"] for step in flows.report(sequence)["steps"]] == [0, 1, 0]


def test_a_step_may_wait_for_a_131049_hold_to_end_but_not_past_its_deadline(flows, shop, sandbox):
    for number in (1, 2):
        shop.contact(number)
        sandbox.recipient(phone(number)).fail_with = (131049, 1)
        shop.delivered_message(number, "new_arrivals")
    patient = flows.make(flows.step(if_suppressed="wait", deadline_seconds=2 * DAY), flows.note("B", HOUR), people=[1])
    flows.make(flows.step(if_suppressed="wait", deadline_seconds=6 * HOUR), flows.note("B", HOUR), people=[2])
    flows.work()
    flows.work(hours=23, minutes=59)
    assert (flows.got(1), flows.place(1)) == (["new_arrivals"], "held")
    assert (flows.got(2), flows.place(2)) == (["new_arrivals", "B"], "finished")
    flows.work(minutes=2)
    assert flows.got(1) == ["new_arrivals", "weekly_offer"]
    flows.work(hours=1)
    assert flows.got(1) == ["new_arrivals", "weekly_offer", "B"]
    assert flows.report(patient)["steps"][0]["counts"]["total"] == 1


def test_a_waiting_step_that_is_capped_itself_gets_one_more_try(flows, sandbox):
    sandbox.recipient(phone(1)).fail_with = 131049
    flows.make(flows.step(if_suppressed="wait", deadline_seconds=30 * DAY), people=[1])
    flows.work()
    assert flows.place() == "held"
    flows.work(hours=25)
    flows.work(days=8)
    assert (flows.got(), flows.place()) == (["weekly_offer"] * 2, "finished")


def test_a_reply_an_order_and_an_opt_out_end_it_but_an_old_order_does_not(flows, shop):
    sequence = flows.make(flows.note("A", HOUR), people=[1, 2, 3, 4], exit_on_reply=True, exit_on_order=True)
    money = {"total": Decimal(5), "currency": "INR"}
    shop.number.receive_text(phone(1), "Thanks")
    record_order("new", phone=phone(2), **money)
    shop.number.receive_text(phone(3), "STOP")
    record_order("old", phone=phone(4), placed_at=timezone.now().replace(year=2025), **money)
    flows.work(hours=1)
    assert [flows.place(number) for number in (1, 2, 3, 4)] == ["replied", "ordered", "opted_out", "finished"]
    assert flows.report(sequence)["steps"][0]["counts"]["total"] == 1


def test_a_reply_withdraws_a_queued_message_before_any_event_is_handled(flows, shop):
    sequence = flows.make(flows.note("A"), people=[1, 2], exit_on_reply=True)
    flows.advance()
    shop.post({"entry": [shop.entry(messages=[text_from(1, "No need, I found it")])]})
    shop.send()
    assert (flows.got(1), flows.got(2), flows.place(1)) == ([], ["A"], "replied")
    assert flows.report(sequence)["steps"][0]["counts"]["cancelled"] == 1


def test_conditions_skip_a_step_or_end_the_sequence(flows, shop, sandbox):
    shop.contact(1, tags=["VIP"])
    sandbox.recipient(phone(3)).fail_with = 131026
    flows.make(
        flows.note("A"),
        flows.note("VIP", HOUR, condition=group("all", when("tag", "has", "VIP"))),
        {"action": "tag", "tag": "Reached", "wait_seconds": HOUR, "previous": "delivered", "otherwise": "leave"},
        people=[1, 2, 3],
    )
    for _ in range(3):
        flows.work(hours=1)
    assert [flows.got(number) for number in (1, 2, 3)] == [["A", "VIP"], ["A"], ["A"]]
    assert [identity.find(phone(number)).tags for number in (2, 3)] == [["Reached"], []]
    assert flows.place(3) == "condition"


def test_after_downtime_what_is_stale_is_dropped_and_the_rest_keeps_its_pace(flows):
    sequence = flows.make(*(flows.note(label, 0 if label == "b" else HOUR) for label in "ABbCD"), people=[1])
    flows.work(hours=10)
    assert flows.got() == ["A"]
    flows.work(days=5)
    assert flows.got() == ["A"]
    flows.work(hours=1)
    assert flows.got() == ["A", "C"]
    assert [step["results"]["stale"] for step in flows.report(sequence)["steps"]] == [0, 1, 1, 0, 0]


def test_editing_a_live_sequence_repeats_nothing_and_loses_nothing(flows):
    sequence = flows.make(*(flows.note(label, HOUR) for label in "ABCD"), people=[1])
    a, b, c, d = (f"sequence-steps/{step.pk}/" for step in sequence.current_steps())
    flows.work(hours=1)
    flows.api.ok("POST", f"sequences/{sequence.pk}/steps/", flows.note("Behind", HOUR, number=1))
    flows.api.ok("POST", f"sequences/{sequence.pk}/steps/", flows.note("Ahead", HOUR))
    flows.api.ok("DELETE", b)
    flows.api.ok("PATCH", d, {"number": 2})
    flows.api.ok("PATCH", a, {"number": 9})
    flows.api.ok("PATCH", c, {"variables": {"1": "there", "2": "C2"}})
    flows.shop.contact(2)
    flows.enrol(sequence, 2)
    for _ in range(5):
        flows.work(hours=1)
    assert flows.got(2) == ["Behind", "D", "C2", "Ahead", "A"]
    assert (flows.got(1), flows.place(1)) == (["A", "D", "C2", "Ahead"], "finished")


def test_a_queued_message_goes_as_it_was_when_its_step_gets_another_template(flows):
    sequence = flows.make(flows.note("A"), people=[1])
    flows.advance()
    flows.api.ok("PATCH", f"sequence-steps/{sequence.steps.get().pk}/", flows.step())
    flows.shop.contact(2)
    flows.enrol(sequence, 2)
    flows.work()
    assert (flows.got(1), flows.got(2)) == (["A"], ["weekly_offer"])


def test_pausing_keeps_places_and_stopping_cancels_what_is_queued(flows):
    sequence = flows.make(flows.note("A"), flows.note("B", HOUR), people=[1])
    flows.advance()
    flows.api.ok("POST", f"sequences/{sequence.pk}/pause/")
    flows.work(hours=2)
    assert flows.got() == []
    flows.api.ok("POST", f"sequences/{sequence.pk}/turn-on/")
    flows.work()
    flows.clock.shift(HOUR)
    flows.advance()
    flows.api.ok("POST", f"sequences/{sequence.pk}/stop/")
    flows.work()
    assert (flows.got(), flows.place(), Delivery.objects.latest("pk").status) == (["A"], "stopped", "cancelled")


def test_neither_merging_nor_erasing_starts_somebody_again(flows, shop):
    sequence = flows.make(flows.note("A"), flows.note("B", HOUR), people=[1, 3])
    flows.work()
    keep = shop.contact(2)
    flows.enrol(sequence, 2)
    identity.merge(keep, identity.find(phone(1)))
    erase_contacts(Contact.objects.filter(phone=phone(3)), PRODUCT)
    assert flows.enrol(sequence, 3) == 0
    flows.work(hours=1)
    assert [flows.got(number) for number in (1, 2, 3)] == [["A"], ["B"], ["A"]]
    assert flows.report(sequence)["people"]["exits"] == {"merged": 1, "deleted": 1}
