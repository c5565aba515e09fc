from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import launching
from campaigns.recovery import restarting, widening
from contacts import consent
from contacts.models import Contact
from contacts.orders.recording import record_order
from crm.errors import Refusal
from crm.whatsapp.holds import hold_channel
from crm.whatsapp.syncing import sync_number
from crm.workspaces.changing import change_workspace
from deliveries import singles
from deliveries.incidents import taken_in, taking_in
from deliveries.incidents.models import Incident
from deliveries.reasons import reason_for
from tests.shop import phone


@pytest.fixture
def next_day(shop, clock):
    """Returns the verdict on the day that ends, and the new allowance."""

    def next_day(*, asks_meta=True):
        clock.shift(timedelta(days=1))
        if asks_meta:
            sync_number(shop.channel)
        widening.advance_restarts(timezone.now())
        widening.advance_restarts(timezone.now())
        shop.channel.refresh_from_db()
        return widening.reports_of(Incident.objects.latest("pk"))[-2].verdict, shop.channel.restart_allowance

    return next_day


def sent_by_work(shop):
    before = len(shop.sent_to)
    shop.work()
    return shop.sent_to[before:]


def test_the_keenest_go_first_and_only_a_good_day_widens_the_restart(shop, get_restricted, actor, next_day):
    incident = get_restricted()
    shop.crowd(160)
    record_order("1", phone=phone(160), total=5, currency="INR")
    older = shop.launch("new_arrivals")
    restarting.restart(incident, actor, campaign=shop.draft(), first_day=50)
    assert len(first_day := sent_by_work(shop)) == 50 and phone(160) in first_day
    assert sent_by_work(shop) == []
    assert next_day() == ("went_well", 100)
    assert len(sent_by_work(shop)) == 100
    assert next_day() == ("went_well", 200)
    assert len(sent_by_work(shop)) == 10
    assert next_day() == ("too_few", 200)
    assert next_day() == ("nothing_sent", 200)
    assert not any(row.attempted_at for row in shop.rows(older))


@pytest.mark.parametrize(
    ("behaviour", "quality", "asks_meta", "verdict"),
    [
        ("silent", "GREEN", True, "not_delivered"),
        ("capped", "GREEN", True, "too_few"),
        ("opts_out", "GREEN", True, "unwanted"),
        ("unreachable", "GREEN", True, "unwanted"),
        ("delivers", "YELLOW", True, "poor_quality"),
        ("delivers", "GREEN", False, "quality_unknown"),
    ],
)
def test_a_day_without_good_evidence_widens_nothing(
    shop, get_restricted, actor, next_day, behaviour, quality, asks_meta, verdict
):
    incident = get_restricted()
    shop.crowd(30)
    for number in range(1, 21):
        shop.sandbox.recipient(phone(number)).behaviour = behaviour
    restarting.restart(incident, actor, campaign=shop.draft(), first_day=50)
    shop.work()
    shop.number.quality_rating = quality
    assert next_day(asks_meta=asks_meta) == (verdict, 50)


def test_failed_order_updates_go_first_and_once_within_the_allowance(shop, get_restricted, actor, next_day):
    shop.crowd(60)
    Contact.objects.filter(phone__lte=phone(30)).update(tags=["ordered"])
    Contact.objects.filter(phone__gte=phone(56)).update(tags=["keen"])
    updates = shop.launch("order_update", audience={"tags": ["ordered"]})
    for number in range(31, 53):
        shop.message(number, "order_update")
    shop.message(53), shop.message(54)
    shop.number.restrict()
    shop.send()
    incident = get_restricted()
    Contact.objects.filter(phone__gt=phone(9000)).delete()
    consent.staff_opt_out(Contact.objects.get(phone=phone(54)), actor)

    keen = shop.draft(audience={"tags": ["keen"]})
    for _ in range(2):
        restarting.restart(incident, actor, campaign=keen, first_day=50, order_updates=True, offers=True)
    first_day = sent_by_work(shop)
    assert len(first_day) == 50 and max(first_day) <= phone(52)
    waiting = taken_in.waiting(shop.channel).earliest("pk")
    assert reason_for(waiting, timezone.now()).reason_code == "restart_allowance"
    next_day()
    assert sorted(first_day + sent_by_work(shop)) == [phone(number) for number in [*range(1, 54), *range(56, 61)]]
    assert [row.status for row in shop.rows(updates)] == ["delivered"] * 30


def test_taking_in_a_campaigns_failures_lets_none_of_its_queue_go(shop, workspace, get_restricted, actor):
    workspace.warm_up = {"factor": 2, "floor": 2}
    workspace.save()
    shop.crowd(3)
    culprit = shop.launch()
    incident = get_restricted()
    change_workspace(actor, warm_up=None)
    restarting.restart(incident, actor, offers=True)
    assert len(sent_by_work(shop)) == 2
    assert sorted(row.status for row in shop.rows(culprit)) == ["delivered", "delivered", "queued"]


def test_what_the_shop_sent_again_itself_and_stale_codes_are_not_taken_in(shop, get_restricted, actor):
    shop.message(1, "order_update"), shop.message(2, "order_update"), shop.message(2, "order_update")
    singles.send_message(shop.channel, phone(3), template=shop.template("login_code"), variables={"1": "123456"})
    incident = get_restricted()
    Contact.objects.filter(phone__gt=phone(9000)).delete()
    shop.delivered_message(1, "order_update")
    restarting.restart(incident, actor, order_updates=True, offers=True)
    assert sent_by_work(shop) == [phone(2)]


def test_a_new_131048_holds_the_number_again_and_the_next_restart_begins_small(shop, get_restricted, actor, next_day):
    incident = get_restricted()
    shop.crowd(60)
    restarting.restart(incident, actor, campaign=(campaign := shop.draft()), first_day=50)
    shop.work()
    assert next_day() == ("went_well", 100)
    launching.pause(campaign, actor)
    shop.sandbox.recipient(phone(61)).fail_with = 131048
    shop.message(61, "order_update")
    shop.send()
    restarting.restart(incident, actor, order_updates=True)
    shop.work()

    incident.refresh_from_db(), campaign.batch.refresh_from_db()
    assert (shop.channel.sending, shop.channel.restart_allowance) == ("held", 300)
    assert (incident.ending, campaign.batch.is_restart) == ("restricted_again", False)
    assert taking_in.failed_in(Incident.objects.get(ended_at=None)).count() == 4
    with pytest.raises(Refusal, match="is over"):
        restarting.restart(incident, actor, campaign=campaign)


def test_a_restart_that_cannot_be_leaves_the_number_held(shop, get_restricted, actor):
    incident = get_restricted()
    for words, choice in [
        ("nothing to send", {}),
        ("50 to 500", {"order_updates": True, "first_day": 5000}),
        ("PENDING", {"campaign": shop.draft("spring_preview")}),
    ]:
        with pytest.raises(Refusal, match=words):
            restarting.restart(incident, actor, **choice)
    hold_channel(shop.channel, 131042)
    with pytest.raises(Refusal, match="another fault"):
        restarting.restart(incident, actor, order_updates=True)
    assert (incident.channel.sending, incident.days.count()) == ("held", 0)
