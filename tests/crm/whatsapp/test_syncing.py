from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from crm.errors import Refusal
from crm.events.alerts import open_alerts
from crm.whatsapp.connecting import connect_channel
from crm.whatsapp.graph import Graph
from crm.whatsapp.holds import hold_template
from crm.whatsapp.models import Channel, Template
from crm.whatsapp.notices import apply_notice
from crm.whatsapp.refreshing import refresh_due_channels
from crm.whatsapp.subscription import webhook_url
from crm.whatsapp.syncing import sync_channel, sync_everything
from crm.whatsapp.template_sync import read_templates, store_templates

BODY = [{"type": "BODY", "text": "New wording"}]


def offer():
    return Template.objects.get(name="weekly_offer")


def pause_by_webhook(channel):
    value = {"event": "PAUSED", "message_template_id": int(offer().meta_id)}
    apply_notice(channel, "message_template_status_update", value, timezone.now().replace(microsecond=0))


def sweep_after(**span):
    with time_machine.travel(timezone.now() + timedelta(**span)):
        refresh_due_channels()


def test_every_page_of_templates_is_read_and_stored_in_a_few_queries(
    connected, at_meta, actor, django_assert_max_num_queries
):
    for index in range(230):
        at_meta.add_template(f"offer_{index}", "MARKETING", BODY)
    sync_channel(connected, actor)
    assert Template.objects.count() == len(at_meta.account.templates) > 230
    listing = read_templates(Graph.of(connected), connected.account.waba_id)
    with django_assert_max_num_queries(10):
        store_templates(connected.account, listing, by_person=False)


def test_a_template_gone_from_meta_reads_deleted_and_may_come_back(connected, at_meta, actor):
    row = offer().pk
    del at_meta.account.templates["weekly_offer", "en_US"]
    sync_channel(connected, actor)
    assert offer().status == "DELETED"
    at_meta.add_template("weekly_offer", "MARKETING", BODY)
    sync_channel(connected, actor)
    assert (offer().pk, offer().status, offer().components) == (row, "APPROVED", BODY)


def test_a_list_that_breaks_off_deletes_nothing(actor, stand_in):
    template = {"id": "1", "name": "weekly_offer", "language": "en", "status": "APPROVED", "category": "MARKETING"}
    stand_in.answers["/1001/message_templates"] = {"data": [template, template | {"status": "PENDING_DELETION"}]}
    channel = connect_channel(actor, **stand_in.credentials)
    first = {"data": [], "paging": {"next": "more", "cursors": {"after": "a"}}}
    stand_in.answers["/1001/message_templates"] = lambda path: (500, b"", {}) if "after" in path else first
    with pytest.raises(Refusal, match="HTTP 500"):
        sync_channel(channel, actor)
    assert offer().status == "APPROVED" and "HTTP 500" in channel.warnings["sync"]


def test_a_sync_that_was_under_way_does_not_undo_a_webhook(connected):
    listing = read_templates(Graph.of(connected), connected.account.waba_id)
    pause_by_webhook(connected)
    store_templates(connected.account, listing, by_person=True)
    assert offer().status == "PAUSED"


def test_a_slow_sync_does_not_undo_a_later_one(connected, at_meta, actor):
    slow = read_templates(Graph.of(connected), connected.account.waba_id)
    at_meta.add_template("weekly_offer", "MARKETING", BODY)
    sync_channel(connected, actor)
    store_templates(connected.account, slow, by_person=True)
    assert offer().components == BODY


def test_a_background_sync_trusts_a_fresh_webhook_over_metas_list_but_not_for_ever(connected):
    pause_by_webhook(connected)
    sync_everything(connected, by_person=False)
    assert offer().status == "PAUSED"
    sweep_after(minutes=16)
    assert offer().status == "APPROVED" and not open_alerts()


def test_a_held_template_is_released_by_a_persons_sync_or_by_new_wording(connected, at_meta, actor):
    hold_template(offer(), 132000)
    sync_everything(connected, by_person=False)
    assert offer().hold_code == 132000
    sync_channel(connected, actor)
    assert offer().hold_code is None and not open_alerts()
    hold_template(offer(), 132000)
    at_meta.add_template("weekly_offer", "MARKETING", BODY)
    sync_everything(connected, by_person=False)
    assert offer().hold_code is None


def test_a_sync_alerts_on_a_change_whose_webhook_never_came(connected, at_meta, actor):
    at_meta.recategorise("order_update", "MARKETING")
    sync_channel(connected, actor)
    assert open_alerts().get().title == "Meta now treats the template order_update (en_US) as marketing"


def test_a_quiet_number_is_read_every_15_minutes_and_falling_quality_raises_one_alert(connected, at_meta):
    at_meta.quality_rating = "YELLOW"
    sweep_after(minutes=14)
    assert not open_alerts()
    sweep_after(minutes=16)
    assert open_alerts().get().title.endswith("is medium")
    at_meta.quality_rating = "RED"
    sweep_after(minutes=32)
    assert open_alerts().get().title.endswith("is low")
    at_meta.quality_rating = "GREEN"
    sweep_after(minutes=48)
    assert not open_alerts()


def test_a_quiet_numbers_templates_are_read_the_moment_that_it_is_due(connected, at_meta):
    at_meta.set_template_status("weekly_offer", "PAUSED")
    with time_machine.travel(connected.refresh_tried_at + timedelta(minutes=15), tick=False):
        refresh_due_channels()
    assert offer().status == "PAUSED"


def test_a_busy_number_costs_one_call_a_minute_until_meta_refuses_one(actor, stand_in):
    connect_channel(actor, **stand_in.credentials)
    Channel.objects.update(last_webhook_at=timezone.now())
    stand_in.requests.clear()
    for seconds in (30, 70, 100, 140):
        sweep_after(seconds=seconds)
    assert len(stand_in.requests) == 2
    stand_in.answers["/2002"] = (400, {"error": {"code": 80007}}, {})
    for seconds in (210, 280, 350):
        sweep_after(seconds=seconds)
    assert len(stand_in.requests) == 3


def test_an_expired_token_holds_its_number_and_the_others_are_still_read(connected, at_meta, meta, actor):
    second = meta.add_number()
    other = connect_channel(actor, **second.credentials())
    at_meta.revoke_token()
    second.quality_rating = "RED"
    sweep_after(minutes=16)
    assert Channel.objects.get(pk=connected.pk).hold_code == 190
    assert Channel.objects.get(pk=other.pk).quality_rating == "RED"


def test_a_sandbox_that_has_forgotten_the_address_is_told_it_by_the_next_sweep(actor, at_meta, settings):
    settings.SANDBOX_API_URL = settings.GRAPH_API_URL
    channel = connect_channel(actor, **at_meta.credentials(), is_sandbox=True, set_webhook=False)
    at_meta.account.subscriptions.clear()
    refresh_due_channels()
    assert at_meta.webhook_url == webhook_url(channel)
