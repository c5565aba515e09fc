import html
import io
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from campaigns.automations.sequences import enrolling, tasks
from campaigns.automations.sequences.models import Enrolment, Sequence
from campaigns.segments.saving import create_segment, delete_segment
from contacts import figures
from contacts.cleaning.referrals import IS_REFERRED
from contacts.importing.imports import ListDetails, import_now
from contacts.models import Contact, Source
from contacts.orders.recording import record_order
from crm.events.models import Event
from crm.sweeps import tasks_with_work
from crm.workspaces.audit import PRODUCT
from tests.campaigns.segments.definitions import group, when
from tests.shop import VARIABLES, phone, text_from


def joined():
    return [
        int(number[-5:]) for number in Enrolment.objects.order_by("contact").values_list("contact__phone", flat=True)
    ]


def ready_made(flows, recipe):
    chosen = {"template": flows.shop.template().pk, "variables": VARIABLES["weekly_offer"]}
    made = flows.api.ok("POST", "sequences/ready-made/", {"recipe": recipe, "channel": flows.shop.channel.pk, **chosen})
    flows.api.ok("POST", f"sequences/{made['id']}/turn-on/")
    return Sequence.objects.get(pk=made["id"])


def confirm(flows, sequence, count, start=True):
    return flows.api.call("POST", f"sequences/{sequence.pk}/confirm/", {"count": count, "start": start})


def test_a_tag_starts_a_newcomer_but_those_already_there_or_imported_wait_for_their_count(flows, shop):
    shop.contact(1, tags=["Trial"])
    sequence = flows.make(flows.note("A"), tag="Trial")
    shop.contact(2, tags=["Trial"])
    flows.work(seconds=1)
    import_now(io.BytesIO(f"Phone,Tags\n{phone(3)},Trial".encode()), "old.csv", ListDetails("Old"), PRODUCT)
    flows.work(minutes=2)
    assert (joined(), flows.report(sequence)["awaiting_confirmation"]) == ([2], 2)
    assert "now 2, not 1" in confirm(flows, sequence, 1).json()["error"]["message"]
    assert confirm(flows, sequence, 2).json()["enrolled"] == 2


def test_a_large_crowd_is_found_and_started_by_the_worker(flows, shop, signed_in, monkeypatch):
    monkeypatch.setattr(figures, "LARGE_FROM", 2)
    monkeypatch.setattr(enrolling, "MOST_WHILE_WAITING", 2)
    monkeypatch.setattr(enrolling, "PEOPLE_PER_STEP", 2)
    shop.crowd(5)
    Contact.objects.update(tags=["Trial"])
    sequence, browser = flows.make(flows.note("A", 600), tag="Trial"), signed_in("marketer")
    assert flows.report(sequence)["is_taking_stock"]
    assert "Finding who is there already" in browser.get(sequence.link).text
    flows.work()
    assert "Start 5 people" in browser.get(sequence.link).text

    assert confirm(flows, sequence, 5).json()["enrolled"] == 5
    assert "still being carried out" in confirm(flows, sequence, 5, start=False).json()["error"]["message"]
    assert (joined(), "5 to go" in browser.get(sequence.link).text) == ([], True)
    assert tasks.take_intakes in tasks_with_work(timezone.now())
    Contact.objects.filter(phone=phone(4)).update(tags=[])
    tasks.take_intakes()
    report = flows.report(sequence)
    assert (joined(), report["awaiting_confirmation"], report["still_to_take"]) == ([1, 2, 3, 5], 0, 0)

    other = flows.make(flows.note("B", 600))
    segment = create_segment(PRODUCT, name="On trial", definition=group("all", when("tag", "has", "Trial")))
    flows.api.ok("POST", f"sequences/{other.pk}/enrol/", {"segment": segment.pk, "count": 4})
    assert flows.report(other)["still_to_take"] == 4
    tasks.take_intakes()
    assert flows.report(other)["people"]["joined"] == 4


def test_a_broken_segment_is_named_with_its_fix_in_place_of_the_search_for_its_people(flows, signed_in, monkeypatch):
    monkeypatch.setattr(figures, "LARGE_FROM", 0)
    flows.shop.contact(1)
    fair = Source.objects.create(name="Fair")
    segment = create_segment(PRODUCT, name="Visitors", definition=group("all", when("list", "on", "Fair")))
    sequence, browser = flows.make(flows.note("A"), segment=segment.pk), signed_in("marketer")
    assert (flows.report(sequence)["is_taking_stock"], flows.report(sequence)["problem"]) == (True, None)

    for break_it, words in [(fair.delete, "needs editing"), (lambda: delete_segment(segment, PRODUCT), "deleted")]:
        break_it()
        flows.work(minutes=2)
        report, page = flows.report(sequence), browser.get(sequence.link).text
        assert (report["is_taking_stock"], words in report["problem"]) == (False, True)
        assert report["problem"] in html.unescape(page) and "Choose another segment" in page
        assert "Finding who is there already" not in page


def test_a_tag_heard_of_days_late_starts_nobody(flows, shop):
    sequence = flows.make(flows.note("A"), tag="Trial")
    shop.contact(1, tags=["Trial"])
    flows.work(days=3)
    assert (joined(), flows.report(sequence)["awaiting_confirmation"]) == ([], 1)
    confirm(flows, sequence, 1, start=False)
    flows.work(minutes=2)
    assert (joined(), flows.report(sequence)["awaiting_confirmation"]) == ([], 0)


def test_a_chat_links_tag_starts_somebody_unless_their_message_is_days_old(flows, shop):
    link = flows.api.ok("POST", "chat-links/", {"name": "Ad", "channel": shop.channel.pk, "text": "Hi", "tag": "Trial"})
    sequence = flows.make(flows.note("A", 600), tag="Trial")
    days_ago = str(int(timezone.now().timestamp()) - 3 * 86400)
    shop.tell(messages=[text_from(1, link["prefilled"]), text_from(2, link["prefilled"], timestamp=days_ago)])
    flows.work(minutes=2)
    assert (joined(), flows.report(sequence)["awaiting_confirmation"]) == ([1], 1)


def test_a_new_order_brings_somebody_into_a_segment_and_a_backfill_does_not(flows):
    buyers = create_segment(PRODUCT, name="Buyers", definition=group("all", when("ordered", "within", 30)))
    sequence = flows.make(flows.note("A"), segment=buyers.pk)
    money = {"total": Decimal(5), "currency": "INR"}
    record_order("new", phone=phone(1), **money)
    record_order("old", phone=phone(2), placed_at=timezone.now() - timedelta(days=9), **money)
    flows.work()
    assert flows.got(1) == ["A"]
    flows.work(minutes=2)
    assert (joined(), flows.report(sequence)["awaiting_confirmation"]) == ([1], 1)


def test_the_welcome_greets_a_new_opt_in_at_once_and_not_an_old_one_being_loaded(flows, shop):
    sequence = ready_made(flows, "welcome")
    shop.contact(1)
    shop.contact(2, opted_in=False)
    flows.api.ok("POST", "contacts/", {"phone": phone(3), "opt_in": {"source": "Till", "at": "2025-01-01T00:00:00Z"}})
    flows.work()
    assert (joined(), flows.got(1), flows.report(sequence)["awaiting_confirmation"]) == ([1], ["weekly_offer"], 1)


def test_win_back_sends_to_cleaning_only_those_who_got_it_and_stayed_quiet(flows, shop, sandbox):
    shop.crowd(3)
    long_ago = timezone.now() - timedelta(days=200)
    Contact.objects.update(
        created_at=long_ago, first_delivered_at=long_ago, last_read_at=long_ago, last_delivered_at=timezone.now()
    )
    for number in (1, 2):
        sandbox.recipient(phone(number)).behaviour = "delivers"
    sandbox.recipient(phone(3)).fail_with = 131026
    assert confirm(flows, ready_made(flows, "win_back"), 3).status_code == 200
    flows.work()
    shop.number.receive_text(phone(2), "Still here")
    flows.work(days=14)
    assert [contact.phone for contact in Contact.objects.filter(IS_REFERRED)] == [phone(1)]


def test_a_segment_is_enrolled_only_with_its_count(flows, shop):
    shop.crowd(3)
    sequence = flows.make(flows.note("A"), people=[1])
    segment = create_segment(PRODUCT, name="All", definition=group("all", when("consent", "is", "opted_in")))
    route = f"sequences/{sequence.pk}/enrol/"
    assert "2 people would join" in flows.api.call("POST", route, {"segment": segment.pk}).json()["error"]["message"]
    assert flows.api.ok("POST", route, {"segment": segment.pk, "count": 2}) == {"id": str(sequence.pk), "enrolled": 2}
    listed = flows.api.ok("GET", f"enrolments/?sequence={sequence.pk}&state=under_way")["results"]
    assert flows.api.ok("POST", f"enrolments/{listed[0]['id']}/remove/")["exit"] == "removed"


def test_bad_input_names_its_field_and_makes_nothing(flows, shop):
    body = {"name": "Follow up", "channel": shop.channel.pk}
    for steps, field in [
        ([], "steps"),
        ([flows.note("A"), flows.note("B", -1)], "steps.1.wait_seconds"),
        ([flows.note("A", 10**30)], "steps.0.wait_seconds"),
        ([flows.note("A"), flows.step(variables={})], "steps.1.variables.1"),
        ([{"wait_seconds": 1}], "steps.0.template"),
        ([flows.note("A", condition={"match": "some"})], "steps.0.condition"),
    ]:
        refused = flows.api.call("POST", "sequences/", body | {"steps": steps})
        assert (refused.status_code, list(refused.json()["error"]["fields"])) == (400, [field])
    assert flows.api.ok("GET", "sequences/")["results"] == []
    sequence = flows.make(flows.step())
    refused = flows.api.call("POST", f"sequences/{sequence.pk}/enrol/", {"phones": [phone(1), "12"]})
    assert ("“12”" in refused.json()["error"]["message"], joined()) == (True, [])

    assert flows.enrol(sequence, 1, 1) == 1
    flows.work()
    assert (flows.got(), shop.rows()[0].verdict["code"]) == ([], "no_opt_in")


def test_the_sweep_wakes_a_worker_only_when_a_step_is_due(flows, shop):
    shop.contact(1, tags=["VIP"])
    assert not Event.objects.filter(subscriber__contains="sequences").exists()
    flows.make(flows.note("A", 60), people=[1])
    assert tasks.advance_sequences not in tasks_with_work(timezone.now())
    flows.clock.shift(60)
    assert tasks.advance_sequences in tasks_with_work(timezone.now())
