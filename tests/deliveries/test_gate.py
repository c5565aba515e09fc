from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from contacts import consent
from contacts.erasing import erase_contacts
from contacts.models import Contact
from crm.workspaces.changing import change_workspace
from deliveries.quiet_hours import quiet_until
from deliveries.reasons import reason_for
from tests.shop import Shop, phone

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def why(delivery):
    return reason_for(delivery, timezone.now())


def verdict(delivery):
    return delivery.status, why(delivery).reason_code


def cap(shop, number=1):
    shop.contact(number)
    shop.sandbox.recipient(phone(number)).fail_with = (131049, 1)
    assert shop.delivered_message(number).error_code == 131049


@pytest.fixture
def no_frequency_cap(actor):
    change_workspace(actor, frequency_cap_messages=None, frequency_cap_days=None)


@pytest.fixture
def quiet_hours(actor):
    change_workspace(actor, quiet_hours_start=time(21), quiet_hours_end=time(8))


def test_a_blocked_contact_gets_nothing_at_all(shop, actor):
    consent.set_blocked(shop.contact(), actor, blocked=True)
    shop.number.receive_text(phone(1), "Hello")
    shop.hear()
    attempts = [shop.message(), shop.message(template="order_update"), shop.message(text="Hi")]
    shop.work()
    assert [verdict(each) for each in attempts] == [("suppressed", "blocked")] * 3
    assert shop.number.calls == []


def test_an_opted_out_contact_gets_order_updates_but_no_marketing(shop, actor):
    consent.staff_opt_out(shop.contact(), actor)
    assert verdict(shop.delivered_message()) == ("suppressed", "opted_out")
    assert shop.delivered_message(template="order_update").status == "delivered"


def test_marketing_and_campaigns_need_an_opt_in_but_a_single_order_update_does_not(shop):
    shop.contact(opted_in=False)
    assert verdict(shop.delivered_message()) == ("suppressed", "no_opt_in")
    assert verdict(shop.rows(shop.launch("order_update"))[0]) == ("suppressed", "no_opt_in")
    assert shop.delivered_message(template="order_update").status == "delivered"


def test_writing_in_is_not_consent(shop):
    shop.number.receive_text(phone(1), "What is the price?")
    shop.hear()
    assert verdict(shop.delivered_message()) == ("suppressed", "no_opt_in")


def test_the_first_rule_in_the_table_gives_the_reason(shop, actor):
    contact = shop.contact(opted_in=False)
    consent.staff_opt_out(contact, actor)
    assert verdict(shop.message()) == ("suppressed", "opted_out")
    consent.set_blocked(contact, actor, blocked=True)
    assert verdict(shop.message()) == ("suppressed", "blocked")


def test_a_doubtful_reply_pauses_marketing_until_a_person_clears_it(shop, actor):
    contact = shop.contact()
    shop.number.receive_text(phone(1), "Not interested")
    shop.hear()
    assert verdict(shop.delivered_message()) == ("suppressed", "opt_out_review")
    consent.clear_doubt(contact, actor)
    assert shop.delivered_message().status == "delivered"


def test_us_numbers_get_no_marketing_but_canadian_ones_do(shop, settings):
    shop.contact("+12025550143"), shop.contact("+14165550143")
    assert verdict(shop.message("+12025550143")) == ("suppressed", "us_marketing")
    assert shop.message("+14165550143").status == "queued"
    settings.US_MARKETING_PAUSED = False
    assert shop.message("+12025550143").status == "queued"


def test_an_unreachable_number_gets_no_marketing_until_they_write_in(shop, clock):
    shop.contact()
    shop.sandbox.recipient(phone(1)).fail_with = (131026, 1)
    shop.delivered_message()
    assert verdict(shop.delivered_message()) == ("suppressed", "unreachable")
    clock.shift(HOUR)
    shop.number.receive_text(phone(1), "Hello")
    shop.hear()
    assert shop.delivered_message().status == "delivered"


def test_a_delivered_order_update_shows_that_a_number_is_reachable_again(shop, clock):
    shop.contact()
    shop.sandbox.recipient(phone(1)).fail_with = (131026, 1)
    shop.delivered_message()
    clock.shift(HOUR)
    shop.delivered_message(template="order_update")
    assert shop.delivered_message().status == "delivered"


def test_a_capped_contact_is_rested_for_a_day_and_the_reason_says_so(shop, clock):
    cap(shop)
    assert "less than 1 hour ago" in why(shop.delivered_message()).reason
    clock.shift(3 * HOUR)
    held = shop.delivered_message()
    assert verdict(held) == ("suppressed", "marketing_cap")
    for part in ["131049", "3 hours ago", "2 Mar 2027, 12:00 IST", "Utility messages still go"]:
        assert part in why(held).reason
    clock.shift(21 * HOUR)
    assert shop.delivered_message().status == "delivered"


def test_a_capped_contact_still_gets_order_updates(shop):
    cap(shop)
    assert shop.delivered_message(template="order_update").status == "delivered"


def test_the_operator_can_lengthen_the_hold(shop, clock, settings):
    settings.MARKETING_CAP_SUPPRESSION_HOURS = 48
    cap(shop)
    clock.shift(47 * HOUR)
    assert verdict(shop.message()) == ("suppressed", "marketing_cap")


def test_a_second_cap_within_a_week_rests_them_for_a_week(shop, clock):
    cap(shop)
    clock.shift(2 * DAY)
    cap(shop)
    clock.shift(7 * DAY - HOUR)
    assert verdict(shop.message()) == ("suppressed", "marketing_cap")
    clock.shift(HOUR)
    assert shop.message().status == "queued"


def test_writing_in_lifts_the_hold_but_only_if_it_came_after_the_cap(shop, clock):
    shop.number.receive_text(phone(1), "Hello")
    clock.shift(HOUR)
    cap(shop)
    assert verdict(shop.message()) == ("suppressed", "marketing_cap")
    clock.shift(HOUR)
    shop.number.receive_text(phone(1), "Any offers?")
    shop.hear()
    assert shop.delivered_message().status == "delivered"


def test_a_hold_and_the_frequency_cap_outlive_deleting_the_contact(shop, actor):
    cap(shop, 1)
    shop.contact(2)
    shop.delivered_message(2)
    erase_contacts(Contact.objects.all(), actor)
    shop.contact(1), shop.contact(2)
    assert [why(shop.message(number)).reason_code for number in (1, 2)] == ["marketing_cap", "frequency_cap"]


def test_a_second_marketing_message_in_a_week_is_suppressed_across_numbers(shop, sandbox, client):
    shop.contact()
    shop.delivered_message()
    assert verdict(Shop(sandbox, client).delivered_message()) == ("suppressed", "frequency_cap")


def test_a_weekly_send_that_comes_a_day_early_waits_instead_of_losing_them(shop, clock):
    shop.contact()
    shop.delivered_message()
    clock.shift(6 * DAY)
    campaign = shop.launch()
    shop.work()
    assert verdict(shop.rows(campaign)[0]) == ("queued", "frequency_cap")
    clock.shift(DAY)
    shop.work()
    assert shop.rows(campaign)[0].status == "delivered"


def test_the_frequency_cap_does_not_wait_past_the_deadline(shop, clock):
    shop.contact()
    shop.delivered_message()
    clock.shift(6 * DAY)
    assert verdict(shop.rows(shop.launch(deadline=timezone.now() + DAY))[0]) == ("suppressed", "frequency_cap")


def test_the_frequency_cap_can_allow_several(shop, actor):
    change_workspace(actor, frequency_cap_messages=2, frequency_cap_days=7)
    shop.contact()
    assert [shop.delivered_message().status for _ in range(3)] == ["delivered", "delivered", "suppressed"]


def test_failed_and_utility_messages_do_not_count_toward_the_frequency_cap(shop):
    shop.contact()
    shop.delivered_message(template="order_update")
    shop.sandbox.recipient(phone(1)).fail_with = (130472, 1)
    assert [shop.delivered_message().status for _ in range(2)] == ["failed", "delivered"]


def test_a_message_in_doubt_counts_toward_the_frequency_cap(shop):
    shop.contact()
    shop.sandbox.recipient(phone(1)).behaviour = "silent"
    shop.number.drop_connections()
    assert [shop.delivered_message().status for _ in range(2)] == ["unknown", "suppressed"]


def test_marketing_inside_a_service_window_does_not_count(shop, clock):
    shop.contact()
    shop.number.receive_text(phone(1), "Any offers?")
    shop.hear()
    assert [shop.delivered_message().status for _ in range(2)] == ["delivered"] * 2
    clock.shift(25 * HOUR)
    assert shop.delivered_message().status == "delivered"


def test_of_two_queued_messages_to_one_person_exactly_one_goes(shop):
    shop.contact()
    shop.message(), shop.message(), shop.launch(), shop.launch("new_arrivals")
    shop.work()
    assert shop.sent_to == [phone(1)]
    assert sorted(row.status for row in shop.rows()) == ["delivered", *["suppressed"] * 3]


def test_free_text_goes_only_within_a_day_of_their_last_message_to_that_number(shop, clock, sandbox, client):
    assert verdict(shop.message(text="Hi")) == ("suppressed", "window_closed")
    shop.number.receive_text(phone(1), "Hello")
    shop.hear()
    clock.shift(23 * HOUR)
    assert shop.delivered_message(text="Hi").status == "delivered"
    assert verdict(Shop(sandbox, client).message(text="Hi")) == ("suppressed", "window_closed")
    late = shop.message(text="Anything else?")
    clock.shift(HOUR)
    shop.work()
    late.refresh_from_db()
    assert verdict(late) == ("suppressed", "window_closed")
    assert "template" in why(late).advice


def test_a_first_name_is_the_first_word_or_the_fallback_or_the_reason(shop, no_frequency_cap):
    shop.contact(1, name="Mira Shah"), shop.contact(2, name="Wulan"), shop.contact(3)
    assert [row.variables["1"] for row in shop.rows(shop.launch())] == ["Mira", "Wulan", "there"]
    nameless = shop.rows(shop.launch(variables={"1": {"field": "first_name"}}))[2]
    assert verdict(nameless) == ("suppressed", "missing_variable")
    assert "{{1}}" in why(nameless).reason


def test_a_template_that_gains_a_variable_while_queued_is_not_sent_half_filled(shop):
    shop.contact()
    campaign = shop.launch()
    template = shop.template()
    template.components = [{"type": "BODY", "text": "Hi {{1}}, take {{2}} off."}]
    template.save()
    shop.work()
    assert verdict(shop.rows(campaign)[0]) == ("suppressed", "missing_variable")


def test_an_unapproved_template_is_suppressed_with_its_status(shop):
    shop.contact()
    shop.number.set_template_status("weekly_offer", "REJECTED")
    shop.hear()
    assert verdict(refused := shop.message()) == ("suppressed", "template_unavailable")
    assert "REJECTED" in why(refused).reason


def test_the_category_that_meta_has_now_is_the_one_that_counts(shop, actor):
    consent.staff_opt_out(shop.contact(), actor)
    campaign = shop.launch("order_update")
    shop.number.recategorise("order_update", "MARKETING")
    shop.work()
    assert verdict(shop.rows(campaign)[0]) == ("suppressed", "opted_out")


def test_marketing_waits_through_the_night_where_each_person_lives(shop, clock, quiet_hours):
    clock.move_to(datetime(2027, 3, 1, 17, 0, tzinfo=UTC))  # 22:30 in India, 14:00 in São Paulo.
    shop.contact(1), shop.contact("+5511974528163")
    campaign = shop.launch()
    shop.work()
    indian, brazilian = shop.rows(campaign)
    assert (verdict(indian), brazilian.status) == (("queued", "quiet_hours"), "delivered")
    assert "2 Mar 2027, 08:00 IST" in why(indian).reason
    assert shop.delivered_message(template="order_update").status == "delivered"
    clock.move_to(datetime(2027, 3, 2, 2, 30, tzinfo=UTC))
    shop.work()
    assert shop.rows(campaign)[0].status == "delivered"


def test_a_number_that_spans_zones_keeps_the_workspaces_quiet_hours(shop, clock, quiet_hours):
    clock.move_to(datetime(2027, 3, 1, 1, 30, tzinfo=UTC))  # 07:00 in India, and daytime all over Australia.
    assert shop.contact("+61412345678").timezone == ""
    assert verdict(shop.message("+61412345678")) == ("queued", "quiet_hours")


@pytest.mark.parametrize("change", ["they write in", "quiet hours are turned off"])
def test_a_waiting_message_goes_as_soon_as_its_reason_has_gone(shop, clock, actor, quiet_hours, change):
    clock.move_to(datetime(2027, 3, 1, 17, 0, tzinfo=UTC))
    shop.contact()
    assert shop.delivered_message().status == "queued"
    if change == "they write in":
        shop.number.receive_text(phone(1), "Are you open?")
    else:
        change_workspace(actor, quiet_hours_start=None, quiet_hours_end=None)
    shop.work()
    assert shop.rows()[0].status == "delivered"


def test_a_wait_past_the_deadline_expires_and_names_its_cause(shop, clock, quiet_hours):
    clock.move_to(datetime(2027, 3, 1, 17, 0, tzinfo=UTC))
    shop.contact()
    [row] = shop.rows(shop.launch(deadline=timezone.now() + 2 * HOUR))
    assert verdict(row) == ("suppressed", "expired")
    assert "quiet hours" in why(row).reason


def test_every_delivery_expires_even_on_a_held_number(shop, clock):
    shop.contact(1), shop.contact(2)
    shop.number.revoke_token()
    shop.message(1, "order_update"), shop.launch()
    shop.work()
    clock.shift(DAY)
    shop.work()
    assert sorted(row.status for row in shop.rows()) == ["queued", "queued", "suppressed"]
    clock.shift(13 * DAY)
    shop.work()
    assert {(*verdict(row), "number on hold" in why(row).reason) for row in shop.rows()} == {
        ("suppressed", "expired", True)
    }


@pytest.mark.parametrize(
    ("now", "start", "end", "until"),
    [
        ("2027-03-01T20:59", 21, 8, None),
        ("2027-03-01T21:00", 21, 8, "2027-03-02T08:00"),
        ("2027-03-02T07:59", 21, 8, "2027-03-02T08:00"),
        ("2027-03-02T08:00", 21, 8, None),
        ("2027-03-01T13:30", 13, 15, "2027-03-01T15:00"),
        ("2027-03-01T22:00", 13, 15, None),
        ("2027-03-27T22:00", 21, 8, "2027-03-28T07:00"),  # The clocks go forward that night.
    ],
)
def test_when_quiet_hours_end_in_london(now, start, end, until):
    ends = quiet_until(datetime.fromisoformat(f"{now}Z"), "Europe/London", time(start), time(end))
    assert ends == (until and datetime.fromisoformat(f"{until}Z"))


def test_a_message_that_waits_for_the_frequency_cap_goes_when_the_earlier_one_fails(shop, actor):
    change_workspace(actor, frequency_cap_days=1)
    shop.contact()
    shop.sandbox.recipient(phone(1)).fail_with = (131000, 1)
    shop.message()
    shop.send()
    campaign = shop.launch()
    assert verdict(shop.rows(campaign)[0]) == ("queued", "frequency_cap")
    shop.work()
    assert shop.rows(campaign)[0].status == "delivered"
