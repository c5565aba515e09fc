"""What each of Meta's errors does, whether it comes in the response or by webhook."""

import csv
from datetime import timedelta
from importlib.resources import files

import pytest
from django.utils import timezone

from campaigns import launching
from campaigns.progress import progress_of
from contacts.erasing import erase_contacts
from contacts.models import Contact, Standing
from crm.events.alerts import open_alerts
from crm.whatsapp.holds import end_recovery, resume_channel
from deliveries.models import Delivery, Line, Status
from deliveries.reasons import reason_for
from tests.shop import phone

CODES = [int(row["code"]) for row in csv.DictReader(files("crm.whatsapp").joinpath("error_codes.csv").open())]
MINUTE = timedelta(minutes=1)
either_way = pytest.mark.parametrize("way", ["refuse_with", "fail_with"])


def fail(shop, number, way, code, times=1):
    shop.contact(number)
    setattr(shop.sandbox.recipient(phone(number)), way, (code, times))


def keep_working(shop, clock, rounds=4):
    for _ in range(rounds):
        shop.work()
        clock.shift(MINUTE)


def reason_code(delivery):
    return reason_for(Delivery.objects.get(pk=delivery.pk), timezone.now()).reason_code


def test_every_code_is_shown_with_metas_words_a_reason_and_a_next_step(shop, api):
    assert len(CODES) == 78
    codes = [*CODES, 999999]
    shop.crowd(len(codes))
    campaign = shop.launch()
    for row, code in zip(shop.rows(campaign), codes, strict=True):
        Delivery.objects.filter(pk=row.pk).update(
            status=Status.FAILED, error_code=code, meta_message=f"Words of {code}"
        )
    rows = api.ok("GET", f"deliveries/?campaign={campaign.pk}")["results"]
    assert {(row["error_code"], row["meta_message"]) for row in rows} == {(code, f"Words of {code}") for code in codes}
    assert all(len(row["reason"]) > 20 and len(row["advice"]) > 10 for row in rows)
    assert len({row["reason"] for row in rows}) > 70


@either_way
def test_an_unknown_code_fails_with_metas_words(shop, way):
    fail(shop, 1, way, 999999)
    why = reason_for(shop.delivered_message(), timezone.now())
    assert (why.label, why.error_code) == ("Failed", 999999)
    assert why.meta_message
    assert "999999" in why.reason


@either_way
def test_131049_is_capped_and_counts_against_neither_number_nor_template(shop, way):
    for number in range(1, 6):
        fail(shop, number, way, 131049)
    campaign = shop.launch()
    shop.work()
    totals = progress_of(campaign).totals
    assert (totals.outcomes["capped"], totals.outcomes["failed"], totals.counts["failed"]) == (5, 0, 5)
    assert (shop.channel.sending, shop.template().is_paused, open_alerts().count()) == ("open", False, 0)
    assert reason_code(shop.message()) == "marketing_cap"


def test_an_error_in_both_the_response_and_a_webhook_acts_once(shop):
    fail(shop, 1, "refuse_with", 131049)
    shop.report(shop.delivered_message(), "failed", 131049)
    standing = Standing.objects.get(digest=shop.contact().digest)
    assert standing.capped_until - standing.capped_at == timedelta(hours=24)


@either_way
def test_131050_opts_them_out(shop, way):
    fail(shop, 1, way, 131050)
    shop.delivered_message()
    assert (Contact.objects.get().marketing, reason_code(shop.message())) == ("opted_out", "opted_out")


def test_131050_still_opts_out_somebody_who_was_deleted_meanwhile(shop, actor):
    fail(shop, 1, "fail_with", 131050)
    shop.message()
    shop.send()
    erase_contacts(Contact.objects.all(), actor)
    shop.hear()
    assert shop.contact().marketing == "opted_out"


@either_way
def test_130472_leaves_no_mark_on_the_contact(shop, way):
    fail(shop, 1, way, 130472)
    assert shop.delivered_message().status == "failed"
    assert not Standing.objects.exists()


@either_way
@pytest.mark.parametrize("code", [130429, 4, 80007, 131057])
def test_throttling_slows_the_number_and_is_no_failure(shop, clock, way, code):
    fail(shop, 1, way, code)
    shop.message()
    keep_working(shop, clock, 2)
    assert [row.status for row in shop.rows()] == ["delivered"]
    assert Line.objects.get().slowed_to == 500


def test_throttling_without_a_message_id_slows_the_number(shop):
    shop.tell(errors=[{"code": 130429, "title": "Rate limit hit"}])
    assert Line.objects.get().slowed_to == 500


@either_way
def test_131056_puts_off_that_person_only(shop, clock, way):
    fail(shop, 1, way, 131056)
    shop.contact(2)
    shop.launch()
    shop.work()
    assert [row.status for row in shop.rows()] == ["queued", "delivered"]
    assert Line.objects.get().slowed_at is None
    keep_working(shop, clock, 2)
    assert [row.status for row in shop.rows()] == ["delivered", "delivered"]


def test_a_temporary_fault_in_the_response_gets_three_tries(shop, clock):
    fail(shop, 1, "refuse_with", 131000, times=2), fail(shop, 2, "refuse_with", 131016, times=99)
    shop.launch()
    keep_working(shop, clock)
    assert [(row.status, row.error_code) for row in shop.rows()] == [("delivered", None), ("failed", 131016)]
    assert len(shop.number.calls) == 6


def test_a_temporary_fault_after_meta_took_the_message_is_left_to_a_person(shop, clock):
    fail(shop, 1, "fail_with", 131000)
    shop.message()
    keep_working(shop, clock)
    assert ([row.status for row in shop.rows()], len(shop.number.calls)) == (["failed"], 1)


@either_way
@pytest.mark.parametrize("code", [190, 131042, 368, 131031, 131064])
def test_an_account_error_holds_everything_and_loses_nobody(shop, clock, actor, way, code):
    fail(shop, 1, way, code)
    shop.message(template="order_update")
    keep_working(shop, clock, 2)
    later = shop.delivered_message(2, "order_update")
    assert (shop.channel.sending, later.status, reason_code(later), open_alerts().count()) == (
        "held",
        "queued",
        "channel_held",
        1,
    )
    resume_channel(shop.channel, actor)
    keep_working(shop, clock, 2)
    assert (shop.channel.sending, [row.status for row in shop.rows()]) == ("open", ["delivered"] * 2)


def test_135000_holds_the_number_only_after_meta_had_held_the_message(shop):
    for number, held in [(1, False), (2, True)]:
        shop.contact(number)
        shop.sandbox.recipient(phone(number)).behaviour = "silent"
        sent = shop.delivered_message(number)
        Delivery.objects.filter(pk=sent.pk).update(held_by_meta=held)
        shop.report(sent, "failed", 135000)
        shop.channel.refresh_from_db()
        assert shop.channel.sending == ("held" if held else "open")


@either_way
def test_a_paused_template_makes_its_messages_wait_until_meta_restores_it(shop, clock, way):
    fail(shop, 1, way, 132015)
    shop.message()
    keep_working(shop, clock, 2)
    assert (reason_code(shop.rows()[0]), open_alerts().count(), len(shop.number.calls)) == ("template_paused", 1, 1)
    shop.number.set_template_status("weekly_offer", "APPROVED")
    shop.work()
    assert (shop.rows()[0].status, open_alerts().count()) == ("delivered", 0)


def test_131063_moves_marketing_to_its_own_endpoint(shop, clock):
    shop.number.account.disable_marketing_messages_on_cloud_api = True
    shop.contact()
    shop.message(), shop.message(template="order_update")
    keep_working(shop, clock, 2)
    assert [row.status for row in shop.rows()] == ["delivered"] * 2


def restrict(shop, way="fail_with"):
    for number in (101, 102, 103):
        fail(shop, number, way, 131048)
        shop.delivered_message(number)
    Contact.objects.all().delete()


@either_way
def test_three_131048_in_a_minute_hold_marketing_but_not_order_updates_or_replies(shop, way):
    restrict(shop, way)
    assert (shop.channel.sending, open_alerts().count(), Standing.objects.count()) == ("held", 1, 0)
    shop.contact()
    shop.number.receive_text(phone(1), "Where is my order?")
    utility_campaign = shop.launch("order_update")
    shop.work()
    assert [reason_code(row) for row in [shop.delivered_message(), *shop.rows(utility_campaign)]] == [
        "channel_held"
    ] * 2
    assert progress_of(utility_campaign).status == "sending"
    assert (
        shop.delivered_message(template="order_update").status
        == shop.delivered_message(text="Soon").status
        == "delivered"
    )


def test_131048_spread_over_more_than_a_minute_holds_nothing_and_is_never_retried(shop, clock):
    for number in (1, 2, 3):
        fail(shop, number, "fail_with", 131048)
        shop.delivered_message(number)
        clock.shift(timedelta(seconds=31))
    keep_working(shop, clock)
    assert (shop.channel.sending, len(shop.number.calls)) == ("open", 3)


def test_while_recovering_only_the_restart_goes_and_one_more_131048_holds_it_again(shop, actor, clock):
    restrict(shop)
    shop.contact(1, tags=["old"]), shop.contact(2, tags=["keen"]), shop.contact(3, tags=["next"])
    older = shop.launch(audience={"tags": ["old"]})
    clock.shift(60 * MINUTE)
    resume_channel(shop.channel, actor)
    launching.send_as_restart(shop.launch(audience={"tags": ["keen"]}), actor)
    shop.work()
    assert (shop.channel.sending, shop.sent_to[3:], shop.rows(older)[0].status) == ("recovering", [phone(2)], "queued")

    fail(shop, 3, "fail_with", 131048)
    launching.send_as_restart(shop.launch(audience={"tags": ["next"]}), actor)
    shop.work()
    assert shop.channel.sending == "held"

    clock.shift(MINUTE)
    resume_channel(shop.channel, actor)
    end_recovery(shop.channel, actor)
    launching.resume(older, actor)
    shop.work()
    assert shop.rows(older)[0].status == "delivered"


def test_late_news_of_the_old_restriction_does_not_hold_a_resumed_number(shop, actor, clock):
    shop.contact()
    shop.sandbox.recipient(phone(1)).behaviour = "silent"
    early = shop.delivered_message()
    restrict(shop)
    clock.shift(MINUTE)
    resume_channel(shop.channel, actor)
    shop.report(early, "failed", 131048)
    shop.channel.refresh_from_db()
    assert shop.channel.sending == "recovering"


@pytest.mark.parametrize("code", [131049, 131050, 131026])
def test_writing_start_within_the_same_second_as_a_refusal_counts_as_later(shop, clock, code):
    clock.shift(timedelta(milliseconds=300))
    fail(shop, 1, "refuse_with", code)
    shop.delivered_message()
    shop.number.receive_text(phone(1), "START")
    shop.hear()
    assert shop.message().status == "queued"
