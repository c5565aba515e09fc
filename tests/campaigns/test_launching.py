from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from campaigns import drafts, launching
from campaigns.models import Campaign
from campaigns.progress import progress_of
from contacts.erasing import erase_contacts
from contacts.merging import merge_contacts
from contacts.models import Contact
from crm.errors import Refusal
from crm.whatsapp.models import Template
from crm.workspaces.models import AuditEntry
from deliveries import batches
from deliveries.models import Delivery
from tests.shop import phone

HOUR = timedelta(hours=1)


def status(campaign):
    return progress_of(Campaign.objects.get(pk=campaign.pk)).status


def test_launching_twice_sends_once(shop, actor):
    shop.crowd(3)
    campaign = shop.launch()
    launching.launch(campaign, actor)
    shop.work()
    launching.launch(campaign, actor)
    shop.work()
    assert (len(shop.number.calls), status(campaign)) == (3, "done")
    assert AuditEntry.objects.filter(action="campaign.launched").count() == 1


def test_a_kolkata_workspace_launches_at_ten_its_own_time_wherever_its_user_is(shop, clock, signed_in):
    shop.contact()
    campaign, browser = shop.draft(), signed_in("marketer")
    with timezone.override("Asia/Dubai"):
        assert "Asia/Kolkata time" in browser.get(f"/w/shop/campaigns/{campaign.pk}/").text
        timing = {"when": "later", "start_at": "2027-03-02T10:00"}
        page = browser.post(f"/w/shop/campaigns/{campaign.pk}/launch/", timing, follow=True).text
    campaign.refresh_from_db()
    assert campaign.start_at == datetime(2027, 3, 2, 4, 30, tzinfo=UTC)
    assert "2 Mar 2027, 10:00 IST" in page

    clock.move_to(campaign.start_at - timedelta(seconds=1))
    shop.work()
    assert (status(campaign), shop.sent_to) == ("scheduled", [])
    clock.move_to(campaign.start_at)
    shop.work()
    assert (status(campaign), shop.sent_to) == ("done", [phone(1)])


def test_the_audience_is_fixed_when_sending_starts(shop, clock):
    shop.contact(1)
    shop.launch(start_at=timezone.now() + HOUR)
    shop.contact(2)
    clock.shift(HOUR)
    launching.queue_due_campaigns(timezone.now())
    shop.contact(3)
    shop.work()
    assert sorted(shop.sent_to) == [phone(1), phone(2)]


def test_a_large_audience_is_queued_in_steps_that_may_be_repeated(shop, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_PER_STEP", 4)
    shop.crowd(10)
    campaign = shop.launch()
    shop.send()
    assert (len(shop.sent_to), status(campaign)) == (4, "sending")
    Campaign.objects.update(queued_through=0)
    shop.contact(11)
    shop.work()
    assert (sorted(shop.sent_to), status(campaign)) == ([phone(number) for number in range(1, 11)], "done")


def test_somebody_merged_into_a_contact_that_is_yet_to_be_queued_gets_the_campaign_once(shop, actor, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_PER_STEP", 1)
    first, _, last = (shop.contact(number) for number in (1, 2, 3))
    campaign = shop.launch("order_update")
    shop.send()
    merge_contacts(last.pk, first.pk, actor)
    shop.work()
    assert (shop.sent_to, status(campaign)) == ([phone(1), phone(2)], "done")


def test_pausing_rewrites_no_delivery_and_resuming_sends_the_rest(shop, actor):
    shop.crowd(3)
    campaign = shop.launch()
    before = list(Delivery.objects.order_by("pk").values())
    launching.pause(campaign, actor)
    shop.work()
    assert (status(campaign), list(Delivery.objects.order_by("pk").values())) == ("paused", before)
    launching.resume(campaign, actor)
    shop.work()
    assert (status(campaign), len(shop.sent_to)) == ("done", 3)


@pytest.mark.parametrize(("stop", "result"), [(launching.pause, "paused"), (launching.cancel, "cancelled")])
def test_a_scheduled_campaign_that_was_stopped_does_not_start(shop, actor, clock, stop, result):
    shop.contact()
    campaign = shop.launch(start_at=timezone.now() + HOUR)
    stop(campaign, actor)
    clock.shift(2 * HOUR)
    shop.work()
    assert (status(campaign), shop.rows()) == (result, [])


def test_cancelling_a_large_campaign_reaches_every_row_and_is_final(shop, actor, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_PER_STEP", 4)
    shop.crowd(10)
    campaign = shop.launch()
    launching.cancel(campaign, actor)
    shop.work()
    assert ([row.status for row in shop.rows()], shop.sent_to) == (["cancelled"] * 10, [])
    for action in (launching.launch, launching.resume, launching.retry_failed):
        with pytest.raises(Refusal, match="was cancelled"):
            action(campaign, actor)


@pytest.mark.parametrize(
    ("template", "details", "problem"),
    [
        ("lookbook", {"variables": {"1": "Mira"}}, "image at the top has no value"),
        ("lookbook", {"variables": {"1": "Mira", "header.1": "photo.jpg"}}, "needs a public link"),
        ("weekly_offer", {"variables": {}}, "has no value"),
        ("weekly_offer", {"variables": {"1": "Mira", "2": "extra"}}, "has no variable “2”. It has: 1"),
        ("spring_preview", {}, "as PENDING"),
        ("weekly_offer", {"deadline": datetime(2027, 1, 1, tzinfo=UTC)}, "deadline would have passed"),
        ("weekly_offer", {"audience": {"sources": ["Tpyo"]}}, "no list called “Tpyo”"),
        ("weekly_offer", {"audience": {"tags": []}}, "names no list or tag"),
    ],
)
def test_a_campaign_that_cannot_work_is_refused_before_any_call(shop, template, details, problem):
    shop.contact()
    with pytest.raises(Refusal, match=problem):
        shop.launch(template, **details)
    shop.work()
    assert (shop.rows(), shop.number.calls) == ([], [])


def test_a_launched_campaign_cannot_be_changed_or_deleted(shop, actor):
    campaign = shop.launch()
    with pytest.raises(Refusal, match="has been launched"):
        drafts.change_draft(campaign, name="Other")
    with pytest.raises(Refusal, match="has been launched"):
        drafts.delete_draft(campaign, actor)


def test_the_audience_is_a_union_and_each_row_records_the_matching_list_joined_first(shop):
    for number, source in [(1, "Old"), (1, "Fair"), (1, "Web"), (2, "Web"), (2, "Fair"), (3, "Old"), (4, "Old")]:
        shop.contact(number, source=source, tags=["vip"] if number == 3 else [])
    rows = shop.rows(shop.launch(audience={"sources": ["Web", "Fair"], "tags": ["vip"]}))
    assert [(row.address, row.source.name) for row in rows] == [
        (phone(1), "Fair"),
        (phone(2), "Web"),
        (phone(3), "Old"),
    ]


def test_deleting_a_contact_blanks_their_deliveries_and_keeps_the_counts(shop, actor):
    shop.contact(1, name="Mira")
    sent = shop.launch()
    shop.work()
    queued = shop.launch("order_update")
    erase_contacts(Contact.objects.all(), actor)
    shop.work()
    assert [progress_of(each).totals.outcomes[name] for each, name in [(sent, "received"), (queued, "left_out")]] == [
        1,
        1,
    ]
    assert {(row.address, str(row.variables), row.wamid) for row in shop.rows()} == {("", "{}", "")}


def test_one_campaigns_fault_does_not_stop_the_others_from_starting(shop, clock):
    shop.contact()
    broken, sound = (shop.launch(start_at=timezone.now() + HOUR) for _ in range(2))
    Campaign.objects.filter(pk=broken.pk).update(variables={"1": {"no": "field"}})
    clock.shift(HOUR)
    shop.work()
    assert (shop.rows(broken), status(sound)) == ([], "done")


def test_a_template_may_have_more_variables_than_a_sql_function_takes_arguments(shop):
    keys = [str(number) for number in range(1, 61)]
    Template.objects.update(components=[{"type": "BODY", "text": " ".join("{{" + key + "}}" for key in keys)}])
    shop.contact()
    assert shop.rows(shop.launch(variables=dict.fromkeys(keys, "x")))[0].variables == dict.fromkeys(keys, "x")
