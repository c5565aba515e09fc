"""The messaging limit and warm-up: how many go today, and what the forecast says of the rest."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date, time, timedelta

import pytest
from django.utils import timezone

from campaigns import launching
from campaigns.forecast import forecast, look_ahead
from campaigns.progress import progress_of
from contacts.models import Contact
from crm.whatsapp.models import Channel, Portfolio
from crm.workspaces.audit import PRODUCT
from crm.workspaces.changing import change_workspace
from crm.workspaces.tenancy import in_workspace
from deliveries import days, sweeps
from deliveries.models import ChannelDay
from deliveries.outcomes import latest_attempts
from deliveries.reasons import ready_to_explain, reason_for
from deliveries.sending import overtaking
from deliveries.sending.lanes import IN_TURN, LOOK_AHEAD
from deliveries.tallying import local_date
from tests.deliveries.sending.test_dispatch import as_a_worker, drain_all
from tests.shop import Shop, phone

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def limit(shop, people):
    Portfolio.objects.update(messaging_limit=people)
    shop.channel.refresh_from_db()


def tag(first, last, name):
    Contact.objects.filter(phone__range=(phone(first), phone(last))).update(tags=[name])
    return {"tags": [name]}


def why_waiting():
    return {
        reason_for(row, timezone.now()).reason_code
        for row in ready_to_explain(latest_attempts().filter(status="queued"))
    }


def sent_each_day(shop, clock, count):
    sent = []
    for _ in range(count):
        before = len(shop.sent_to)
        shop.work()
        sent.append(len(shop.sent_to) - before)
        clock.shift(DAY)
    return sent


@pytest.fixture
def warming(actor):
    change_workspace(actor, warm_up={"factor": 2, "floor": 10})


def test_limit_250_with_200_used_lets_a_campaign_of_300_go_as_room_returns(shop, clock):
    limit(shop, 250)
    shop.crowd(500)
    shop.launch(audience=tag(1, 200, "earlier"))
    shop.work()
    clock.shift(6 * HOUR)
    campaign = shop.launch(audience=tag(201, 500, "now"))
    shop.work()
    assert (len(shop.sent_to), why_waiting(), progress_of(campaign).status) == (225, {"messaging_limit"}, "sending")

    shop.number.receive_text(phone(900), "Hello")
    shop.hear()
    assert shop.delivered_message(900, text="Hi").status == "delivered"
    assert shop.delivered_message(901, "order_update").status == "delivered"

    for wait, received in [(18 * HOUR, 224), (6 * HOUR, 250), (18 * HOUR, 300)]:
        clock.shift(wait)
        shop.work()
        assert progress_of(campaign).totals.outcomes["received"] == received


def test_the_limit_counts_people_so_a_second_message_or_one_in_a_window_needs_no_room(shop):
    limit(shop, 2)
    shop.number.receive_text(phone(4), "Hello")
    shop.hear()
    statuses = [shop.delivered_message(number, "order_update").status for number in (1, 2, 3, 1, 4)]
    assert statuses == ["delivered", "delivered", "queued", "delivered", "delivered"]


def deep_in_the_queue(campaign, count):
    return list(campaign.batch.deliveries.filter(status="queued").order_by(*IN_TURN)[LOOK_AHEAD + 1 :][:count])


def sent_after_overtaking(shop):
    """The sender looks only at the head of the queue, so until then it finds nobody."""
    before = len(shop.sent_to)
    shop.work()
    assert len(shop.sent_to) == before
    sweeps.let_overtake(timezone.now())
    shop.work()
    return set(shop.sent_to[before:])


def test_room_that_appears_during_the_search_leaves_the_queue_as_it_was(shop, monkeypatch):
    limit(shop, 10)
    shop.crowd(LOOK_AHEAD + 20)
    queued = shop.launch().batch.deliveries.filter(status="queued").order_by("pk").values_list("not_before")
    shop.work()
    before = list(queued.all())
    limit(shop, 1000)
    monkeypatch.setattr(overtaking, "ready_to_move", lambda queue, now: [])
    overtaking.bring_forward(Channel.objects.get(), timezone.now())
    assert list(queued.all()) == before


def test_far_down_a_long_queue_those_who_need_no_room_in_the_limit_still_go(shop):
    limit(shop, 10)
    shop.crowd(LOOK_AHEAD + 20)
    campaign = shop.launch()
    shop.work()
    counted, writer, leaver = deep_in_the_queue(campaign, 3)
    shop.delivered_message(counted.address, "order_update")
    shop.number.receive_text(writer.address, "Hello")
    shop.number.receive_text(leaver.address, "STOP")
    shop.work()
    assert sent_after_overtaking(shop) == {counted.address, writer.address}
    assert (latest_attempts().get(pk=leaver.pk).status, why_waiting()) == ("suppressed", {"messaging_limit"})
    assert sent_after_overtaking(shop) == set()


def test_far_down_a_long_queue_only_a_test_number_goes_past_warm_up(shop, warming):
    shop.crowd(LOOK_AHEAD + 20)
    campaign = shop.launch()
    shop.work()
    colleague, writer = deep_in_the_queue(campaign, 2)
    Contact.objects.filter(pk=colleague.contact_id).update(is_test_number=True)
    shop.number.receive_text(writer.address, "Hello")
    assert (sent_after_overtaking(shop), why_waiting()) == ({colleague.address}, {"warm_up"})


def test_a_failed_message_gives_its_room_back(shop, clock):
    limit(shop, 1)
    shop.sandbox.recipient(phone(1)).behaviour = "unreachable"
    shop.delivered_message(1, "order_update")
    clock.shift(timedelta(seconds=2))
    assert shop.delivered_message(2, "order_update").status == "delivered"


@pytest.mark.django_db(transaction=True)
def test_two_workspaces_in_one_portfolio_share_its_limit_even_when_they_race(shop, other_workspace, sandbox, client):
    with in_workspace(other_workspace):
        neighbour = Shop(sandbox, client, portfolio_id=shop.number.portfolio_id)
    for each in (shop, neighbour):
        with in_workspace(each.workspace):
            limit(each, 250)
            each.crowd(200)
            each.launch()
    with ThreadPoolExecutor() as workers:
        list(workers.map(lambda each: as_a_worker(each, lambda: drain_all(each)), [shop, neighbour]))
    assert len(shop.sent_to) + len(neighbour.sent_to) == 225


def test_the_forecast_shows_the_days_that_sending_then_takes(shop, clock, warming):
    limit(shop, 50)
    shop.crowd(150)
    campaign = shop.draft()
    tally, schedule, _ = look_ahead(campaign, timezone.now())
    assert (tally.sendable, schedule.limited_by) == (150, {"warm_up": 10, "messaging_limit": 45})
    assert min(schedule.per_day) == date(2027, 3, 1)

    launching.launch(campaign, PRODUCT)
    sent = Counter()
    while progress_of(campaign).status != "done":
        before = len(shop.sent_to)
        shop.work()
        sent[local_date(timezone.now())] += len(shop.sent_to) - before
        clock.shift(12 * HOUR)
    assert +sent == schedule.per_day


def test_the_forecast_counts_beforehand_those_who_will_run_out_of_time(shop, clock):
    limit(shop, 10)
    shop.crowd(30)
    campaign = shop.draft(deadline=timezone.now() + 36 * HOUR)
    expected = forecast(campaign, timezone.now())
    assert (expected.sendable, expected.suppressed) == (18, {"expired": 12})
    launching.launch(campaign, PRODUCT)
    assert sent_each_day(shop, clock, 2) == [9, 9]
    clock.move_to(campaign.deadline)
    shop.work()
    assert forecast(campaign, timezone.now()) == expected
    assert "daily limit" in reason_for(latest_attempts().filter(status="suppressed")[0], timezone.now()).reason


def test_the_schedule_waits_through_quiet_hours(shop, clock, actor):
    change_workspace(actor, quiet_hours_start=time(11), quiet_hours_end=time(8))
    shop.contact()
    assert list(look_ahead(shop.draft(), timezone.now())[1].per_day) == [date(2027, 3, 2)]


def test_warm_up_doubles_with_each_healthy_day_and_leaves_order_updates_alone(shop, clock, warming):
    shop.crowd(80)
    shop.launch()
    shop.work()
    assert (len(shop.sent_to), why_waiting()) == (10, {"warm_up"})
    assert shop.message(99, "order_update").verdict is None
    assert sent_each_day(shop, clock, 4) == [1, 22, 44, 4]


def test_a_forecast_of_tomorrow_gives_no_room_today(shop, clock, warming):
    shop.crowd(30)
    shop.launch()
    shop.work()
    forecast(shop.draft(start_at=timezone.now() + 12 * HOUR), timezone.now())
    clock.shift(12 * HOUR - timedelta(seconds=30))
    shop.work()
    assert len(shop.sent_to) == 10


@pytest.mark.parametrize("trouble", ["quality", "spam"])
def test_an_unhealthy_day_does_not_raise_the_warm_up(shop, clock, warming, trouble):
    shop.crowd(40)
    shop.launch()
    if trouble == "spam":
        shop.sandbox.recipient(phone(99)).fail_with = 131048
        shop.message(99, "order_update")
    else:
        shop.channel.quality_rating = "YELLOW"
        days.count_days(shop.channel, timezone.now())
    assert sent_each_day(shop, clock, 2)[1] == 10
    assert not ChannelDay.objects.get(date=date(2027, 3, 1)).is_healthy


def test_a_busy_day_is_forgotten_after_a_year(shop, clock, warming):
    shop.crowd(10)
    shop.launch()
    shop.work()
    for wait, busiest in [(DAY, 10), (364 * DAY, 10), (DAY, 0)]:
        clock.shift(wait)
        assert days.busiest_healthy_day(shop.channel, timezone.now()) == busiest


def test_an_established_number_starts_from_its_usual_volume(shop, warming):
    Channel.objects.update(usual_daily_volume=15)
    shop.crowd(40)
    shop.launch()
    shop.work()
    assert len(shop.sent_to) == 30


def test_an_admin_can_lift_warm_up_but_not_the_messaging_limit(shop, actor, warming):
    limit(shop, 30)
    shop.crowd(40)
    campaign = shop.launch()
    shop.work()
    launching.lift_rules(campaign, ["warm_up", "messaging_limit"], actor)
    shop.work()
    assert (len(shop.sent_to), why_waiting()) == (27, {"messaging_limit"})
