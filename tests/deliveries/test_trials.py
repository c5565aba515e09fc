from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import launching
from campaigns.forecast import forecast
from campaigns.progress import progress_of
from contacts import consent, figures, identity
from contacts.models import Contact, Source, SourceMember
from crm.errors import Refusal
from crm.events.alerts import open_alerts
from crm.workspaces.changing import change_workspace
from crm.workspaces.models import default_trial_waves
from deliveries import batches
from deliveries.models import Delivery, Trial
from deliveries.reasons import reason_for
from deliveries.sending.claiming import claim
from deliveries.trials import deciding
from deliveries.trials.evidence import Evidence
from tests.shop import phone

MINUTE, WEEK = timedelta(minutes=1), timedelta(days=7)
SMALL_WAVES = {"min_recipients": 20, "waves": [{"size": 20, "wait_seconds": 900}, {"size": 30, "wait_seconds": 3600}]}


@pytest.fixture(autouse=True)
def on_trial(actor):
    change_workspace(actor, trial_waves=SMALL_WAVES)


def make_list(shop, name, first, count, behaviour=None, **details):
    numbers = [phone(number) for number in range(first, first + count)]
    same = {"workspace": shop.workspace, "opt_in_source": "Their word", **details}
    contacts = Contact.objects.bulk_create(
        Contact(phone=each, digest=identity.digest_of(each), **same) for each in numbers
    )
    source, _ = Source.objects.get_or_create(name=name)
    SourceMember.objects.bulk_create(
        SourceMember(workspace=shop.workspace, source=source, contact=each) for each in contacts
    )
    for each in numbers if behaviour else ():
        shop.sandbox.recipient(each).behaviour = behaviour
    return set(numbers)


def after(shop, clock, *minutes):
    """How many have been sent after each wait."""
    totals = []
    for wait in minutes:
        clock.shift(wait * MINUTE)
        shop.work()
        totals.append(sum(bool(message.template) for message in shop.number.messages))
    return totals


def held(api, campaign):
    return api.ok("GET", f"campaigns/{campaign.pk}/")["held_sources"]


def waiting_reasons():
    return {reason_for(row, timezone.now()).reason_code for row in Delivery.objects.filter(status="queued")}


def test_a_list_goes_in_waves_of_100_200_and_400_and_then_in_full(shop, clock, actor):
    change_workspace(actor, trial_waves=default_trial_waves())
    make_list(shop, "Fair", 1, 800)
    campaign = shop.launch()
    assert after(shop, clock, 0, 14) == [100, 100]
    assert (waiting_reasons(), progress_of(campaign).status) == ({"trial_wave"}, "sending")
    assert after(shop, clock, 1, 59, 1, 59, 1) == [300, 300, 700, 700, 800]


def test_a_long_lists_first_wave_is_drawn_from_all_of_it_and_goes_before_the_rest_is_queued(shop, clock, monkeypatch):
    monkeypatch.setattr(figures, "LARGE_FROM", 100)
    monkeypatch.setattr(launching, "SAMPLE_SIZE", 60)
    make_list(shop, "Fair", 1, 200)
    campaign = shop.launch()
    shop.send()
    assert (campaign.is_fully_queued, len(shop.sent_to)) == (False, 20)
    assert max(shop.sent_to) > phone(100)
    assert after(shop, clock, 0, 15, 60) == [20, 50, 200]
    assert Trial.objects.get().recipients == 200


def test_a_wave_is_a_random_sample_not_the_top_of_the_file(shop, clock, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_PER_STEP", 50)
    make_list(shop, "Fair", 1, 200)
    shop.launch()
    assert after(shop, clock, 0) == [20]
    assert min(shop.sent_to) < phone(70) < phone(130) < max(shop.sent_to)


def test_the_engaged_go_first_most_engaged_first_and_wait_for_no_wave(shop):
    now = timezone.now()
    make_list(shop, "Shop", 100, 50)
    for number, signs in [
        (1, {"last_read_at": now - WEEK}),
        (2, {"last_read_at": now}),
        (3, {"last_replied_at": now - WEEK}),
        (4, {"last_order_at": now - 9 * WEEK}),
    ]:
        make_list(shop, "Shop", number, 1, **signs)
    shop.launch()
    calls = claim(shop.channel, 100, now)
    assert ([call.body["to"] for call in calls[:4]], len(calls)) == ([phone(number) for number in (4, 3, 2, 1)], 24)


def test_a_bad_list_is_held_while_its_engaged_people_and_the_other_lists_go_on(shop, clock, api):
    bought = make_list(shop, "Bought", 1, 100, "unreachable")
    buyers = make_list(shop, "Bought", 201, 30, last_order_at=timezone.now())
    fair = make_list(shop, "Fair", 301, 60)
    campaign = shop.launch()
    after(shop, clock, 0, 15, 60, 600)
    assert (len(bought & set(shop.sent_to)), (buyers | fair) <= set(shop.sent_to)) == (20, True)
    assert (held(api, campaign), waiting_reasons(), progress_of(campaign).status) == (
        ["Bought"],
        {"source_held"},
        "sending",
    )
    assert "20 of the 20 tried could not be reached" in open_alerts().get().title


@pytest.mark.parametrize(
    ("behaviour", "is_held"), [("opts_out", True), ("stopped", True), ("capped", False), ("delivers", False)]
)
def test_opt_outs_count_against_a_list_but_caps_and_missing_reads_never_do(shop, clock, api, behaviour, is_held):
    make_list(shop, "Fair", 1, 60, behaviour)
    campaign = shop.launch()
    assert after(shop, clock, 0, 15, 60)[-1] == (20 if is_held else 60)
    assert held(api, campaign) == ["Fair"] * is_held


@pytest.mark.parametrize(
    ("seen", "fault"),
    [
        (Evidence(sent=100, unreachable=24), ""),
        (Evidence(sent=100, unreachable=25), "unreachable"),
        (Evidence(sent=300, delivered=200, opted_out=11), ""),
        (Evidence(sent=300, delivered=200, opted_out=12), "opt_outs"),
    ],
)
def test_the_lines_are_10_plus_15_percent_and_5_plus_3_and_a_half(workspace, seen, fault):
    assert seen.fault == fault


def test_a_list_that_turns_bad_after_its_waves_is_still_held(shop, clock, api):
    numbers = make_list(shop, "Fair", 1, 200)
    campaign = shop.launch()
    after(shop, clock, 0, 15)
    for each in numbers - set(shop.sent_to):
        shop.sandbox.recipient(each).behaviour = "unreachable"
    clock.shift(60 * MINUTE)
    shop.try_lists()
    for call in claim(shop.channel, 40, timezone.now()):
        shop.report(Delivery.objects.get(pk=call.delivery_id), "failed", 131026)
    assert (after(shop, clock, 0), held(api, campaign)) == ([50], ["Fair"])


@pytest.mark.parametrize(
    ("decide", "sent", "status"), [(deciding.release, 60, "failed"), (deciding.drop, 20, "cancelled")]
)
def test_a_person_releases_or_drops_a_held_list(shop, clock, actor, decide, sent, status):
    make_list(shop, "Bought", 1, 60, "unreachable")
    campaign = shop.launch()
    with pytest.raises(Refusal, match="not being held"):
        decide(Trial.objects.get(), actor)
    after(shop, clock, 0, 1)
    decide(Trial.objects.get(), actor)
    assert after(shop, clock, 1) == [sent]
    assert (progress_of(campaign).status, open_alerts().count()) == ("done", 0)
    assert Delivery.objects.filter(status=status).count() >= 40


def test_evidence_counts_across_campaigns_so_a_dropped_list_is_held_before_any_send(shop, clock, actor, api):
    make_list(shop, "Bought", 1, 60, "unreachable")
    shop.launch()
    after(shop, clock, 0)
    deciding.drop(Trial.objects.get(), actor)
    again = shop.launch()
    assert (after(shop, clock, 0, 600), held(api, again)) == ([20, 20], ["Bought"])


def test_small_lists_are_pooled_and_a_small_pool_skips_the_waits(shop, clock):
    make_list(shop, "A", 1, 10), make_list(shop, "B", 11, 10)
    shop.launch()
    assert after(shop, clock, 0) == [20]
    for index, name in enumerate("CDEF"):
        make_list(shop, name, 100 + 10 * index, 10)
    shop.launch(audience={"sources": list("CDEF")})
    assert after(shop, clock, 0, 15) == [40, 60]


def test_a_bad_list_cut_into_small_pieces_is_held_as_a_pool(shop, clock, api):
    for index in range(10):
        make_list(shop, f"Piece {index}", 1 + 10 * index, 10, "unreachable")
    campaign = shop.launch()
    assert (after(shop, clock, 0, 600), len(held(api, campaign))) == ([20, 20], 10)


def test_people_on_no_list_are_tried_too(shop, clock):
    shop.crowd(60)
    shop.launch()
    assert after(shop, clock, 0, 15, 60) == [20, 50, 60]


def test_a_proven_list_skips_the_waits_except_for_those_who_joined_later(shop, clock):
    make_list(shop, "Fair", 1, 60)
    shop.launch()
    assert after(shop, clock, 0, 15, 60) == [20, 50, 60]
    clock.shift(WEEK)
    make_list(shop, "Fair", 101, 40)
    shop.launch()
    assert after(shop, clock, 0, 15) == [60 + 60 + 20, 60 + 100]


def test_no_wave_follows_while_meta_holds_the_last_for_its_own_checks(shop, clock):
    make_list(shop, "Fair", 1, 60, "silent")
    shop.launch()
    after(shop, clock, 0)
    Delivery.objects.filter(status="accepted").update(held_by_meta=True)
    assert after(shop, clock, 120) == [20]
    Delivery.objects.update(held_by_meta=False)
    assert after(shop, clock, 14, 1) == [20, 50]


def test_nothing_but_its_wave_lets_a_waiting_person_go(shop, clock, actor):
    make_list(shop, "Fair", 1, 60)
    shop.launch()
    after(shop, clock, 0)
    shop.number.receive_text(Delivery.objects.filter(parked=True)[0].address, "Hello")
    change_workspace(actor, frequency_cap_days=3)
    assert after(shop, clock, 1) == [20]


@pytest.mark.parametrize("how", ["for the campaign", "for the workspace"])
def test_lifting_trial_waves_lets_the_rest_go(shop, clock, actor, how):
    make_list(shop, "Fair", 1, 60)
    campaign = shop.launch()
    after(shop, clock, 0)
    if how == "for the campaign":
        launching.lift_rules(campaign, ["trial_waves"], actor)
    else:
        change_workspace(actor, trial_waves=None)
    assert after(shop, clock, 0) == [60]


def test_a_proven_list_neither_hides_a_bad_pool_nor_is_held_with_it(shop, clock, api):
    proven = make_list(shop, "Fair", 1, 200)
    Source.objects.update(proven_through=SourceMember.objects.latest("pk").pk)
    make_list(shop, "Fair", 201, 1)
    for index in range(4):
        make_list(shop, f"Piece {index}", 301 + 10 * index, 10, "unreachable")
    campaign = shop.launch()
    assert after(shop, clock, 0, 600) == [220, 220]
    assert proven <= set(shop.sent_to)
    assert {f"Piece {index}" for index in range(4)} <= set(held(api, campaign))


@pytest.mark.parametrize("how", ["after our reply", "as staff read it"])
def test_an_opt_out_counts_against_the_list_however_it_came(shop, clock, api, actor, how):
    make_list(shop, "Bought", 1, 60)
    campaign = shop.launch()
    after(shop, clock, 0)
    for number in shop.sent_to[:6]:
        shop.number.receive_text(number, "Wrong number")
        shop.hear()
        clock.shift(1)
        if how == "after our reply":
            shop.delivered_message(number, text="Sorry, this is Marigold")
            shop.number.receive_text(number, "STOP")
        else:
            consent.staff_opt_out(Contact.objects.get(phone=number), actor)
    assert (after(shop, clock, 15), held(api, campaign)) == ([20], ["Bought"])


def test_somebody_who_opts_out_while_waiting_reads_as_left_out_at_once(shop, clock):
    make_list(shop, "Fair", 1, 60)
    shop.launch()
    waiting = Delivery.objects.filter(parked=True)[0]
    shop.number.set_preference(waiting.address, "stop")
    shop.hear()
    waiting.refresh_from_db()
    assert (waiting.status, waiting.verdict["code"]) == ("suppressed", "opted_out")


@pytest.mark.parametrize(("minutes", "sendable"), [(10, 20), (20, 50), (80, 60)])
def test_the_forecast_counts_the_waves_that_come_after_the_deadline(shop, clock, minutes, sendable):
    make_list(shop, "Fair", 1, 60)
    deadline = timezone.now() + minutes * MINUTE
    assert forecast(shop.draft(deadline=deadline), timezone.now()).sendable == sendable
    shop.launch(deadline=deadline)
    assert after(shop, clock, 0, 15, 60)[-1] == sendable
