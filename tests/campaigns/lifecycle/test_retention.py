from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaigns.automations.rules.models import Firing
from campaigns.lifecycle import retention
from campaigns.lifecycle.models import RetentionMark
from contacts.merging import merge_contacts
from contacts.models import ConsentRecord, Contact
from crm.media.models import File
from crm.workspaces.audit import PRODUCT
from crm.workspaces.tenancy import in_workspace
from deliveries import requeueing, tracked_links
from deliveries.inbox import attachments
from deliveries.models import Conversation, Delivery, InboundMessage, WebhookItem
from deliveries.own_buttons import labels_of
from deliveries.singles import send_message
from deliveries.webhooks.pruning import prune_webhook_items
from tests.conftest import OutsideClient
from tests.crm.media.examples import PNG
from tests.shop import Shop, phone, text_from


def keep_for(api, **days):
    api.ok("PATCH", "workspace/", {f"{kind}_retention_days": number for kind, number in days.items()})


def test_old_messages_lose_their_words_and_files_and_nothing_else_changes(shop, api, clock, signed_in, monkeypatch):
    monkeypatch.setattr(retention, "ROWS_PER_STEP", 2)
    api.ok("PATCH", "workspace/", {"frequency_cap": {"messages": 1, "days": 30}})
    rule = {"name": "Tag", "when": {"type": "keyword", "keywords": ["private"]}, "then": [{"type": "tag", "tag": "x"}]}
    api.ok("POST", "rules/", rule)
    for person in (1, 2, 3):
        shop.contact(person)
    campaign = shop.launch(variables={"1": "private name"})
    shop.work()
    question = text_from(1, "private")
    shop.tell(messages=[question, text_from(2, "STOP")])
    shop.handset(1).file(PNG, "image/png")
    shop.work()
    attachments.fetch_next(timezone.now())
    upload = api.post("/api/v1/files/", {"file": File.objects.get().content.open()}).json()
    send_message(shop.channel, phone(1), file=File.objects.get(pk=upload["id"]), text="private invoice")
    reply = {"channel": str(shop.channel.pk), "to": phone(1), "text": "private answer"}
    answer = api.ok("POST", "messages/", reply, **{"Idempotency-Key": "once"})
    shop.work()
    clock.shift(timedelta(days=8))
    shop.tell(messages=[text_from(3, "recent")])

    def facts():
        routes = (f"campaigns/{campaign.pk}/", "report/?first_day=2027-03-01&last_day=2027-03-31")
        reports = [api.ok("GET", route) for route in routes]
        return reports, list(Contact.objects.order_by("pk").values()), list(ConsentRecord.objects.values())

    def words():
        return str([list(table.objects.values()) for table in (Delivery, InboundMessage, Firing)])

    before, sent = facts(), len(shop.sent_to)
    retention.remove_old_content(timezone.now())
    assert (words().count("private") > 8, File.objects.count()) == (True, 2)
    keep_for(api, message=7)
    retention.remove_old_content(timezone.now())

    assert ("private" in words(), "recent" in words(), File.objects.count()) == (False, True, 0)
    assert facts() == before
    assert [shop.message(person).verdict["code"] for person in (1, 2)] == ["frequency_cap", "opted_out"]
    assert api.ok("POST", "messages/", reply, **{"Idempotency-Key": "once"})["id"] == answer["id"]
    shop.tell(messages=[question])
    shop.work()
    assert (len(shop.sent_to), "private" in words()) == (sent, False)

    browser, conversation = signed_in(), Conversation.objects.get(contact__phone=phone(1))
    for page in (f"inbox/{conversation.pk}/", f"messages/{answer['id']}/"):
        assert "does not keep old messages" in browser.get(f"/w/shop/{page}").text
    assert "'removed'" in str(api.ok("GET", f"conversations/{conversation.pk}/thread/"))


def test_a_waiting_message_keeps_its_words_and_an_emptied_one_is_never_tried_again(shop, api, clock, sandbox):
    keep_for(api, message=7)
    shop.contact(1, tags=["late"]), shop.contact(2, tags=["failing"])
    waiting = shop.launch(audience={"tags": ["late"]}, variables={"1": "kept"})
    api.ok("POST", f"campaigns/{waiting.pk}/pause/")
    sandbox.recipient(phone(2)).fail_with = 131049
    failed = shop.launch(audience={"tags": ["failing"]})
    shop.work()
    clock.shift(timedelta(days=8))
    retention.remove_old_content(timezone.now())

    assert (shop.rows(waiting)[0].variables, RetentionMark.objects.get().delivery_id) == ({"1": "kept"}, 0)
    api.ok("POST", f"campaigns/{failed.pk}/retry-failed/")
    assert requeueing.supersede(shop.rows(failed), timezone.now(), afresh=True) == 0
    assert [row.status for row in shop.rows(failed)] == ["failed"]

    api.ok("POST", f"campaigns/{waiting.pk}/resume/")
    shop.work()
    retention.remove_old_content(timezone.now())
    assert (shop.sent_to[-1].lstrip("+"), shop.rows(waiting)[0].variables) == (phone(1)[1:], {"1": "kept"})
    clock.shift(timedelta(days=8))
    retention.remove_old_content(timezone.now())
    assert shop.rows(waiting)[0].variables == {}
    assert RetentionMark.objects.get().delivery_id == Delivery.objects.latest("pk").pk


def test_a_persons_file_goes_with_its_message_after_they_were_merged(shop, api, clock):
    keep_for(api, message=7)
    keep, drop = shop.contact(1), shop.contact(2)
    shop.tell(messages=[text_from(2, "Hello")])
    upload = api.post("/api/v1/files/", {"file": SimpleUploadedFile("invoice.png", PNG)}).json()
    send_message(shop.channel, phone(2), file=File.objects.get(pk=upload["id"]))
    shop.work()
    merge_contacts(keep.pk, drop.pk, PRODUCT)
    clock.shift(timedelta(days=8))
    retention.remove_old_content(timezone.now())
    assert not File.objects.exists()


def test_an_emptied_message_keeps_its_tracked_link_and_its_buttons(shop, api, clock):
    keep_for(api, message=7)
    shop.tell(messages=[text_from(1, "Hello")])
    buttons = [{"type": "reply", "reply": {"id": "1", "title": "No more"}}]
    offer = {"type": "button", "body": {"text": "private"}, "action": {"buttons": buttons}}
    asking = send_message(shop.channel, phone(1), content={"type": "interactive", "interactive": offer})
    variables = {"1": "private", "2": {"link": "https://shop.example/7"}}
    linking = send_message(shop.channel, phone(1), template=shop.template("order_update"), variables=variables)
    shop.work()
    clock.shift(timedelta(days=8))
    retention.remove_old_content(timezone.now())

    asking.refresh_from_db(), linking.refresh_from_db()
    assert "private" not in str([asking.content, linking.variables])
    assert labels_of(asking) == ["No more"]
    assert tracked_links.find(tracked_links.token_of(linking, "2")) == (linking, "https://shop.example/7")


def test_each_workspace_keeps_raw_webhooks_for_its_own_time(shop, api, clock, sandbox, other_workspace):
    with in_workspace(other_workspace):
        Shop(sandbox, OutsideClient()).tell(messages=[text_from(1, "Hello")])
    shop.delivered_message(1, "order_update")
    shop.tell(messages=[text_from(1, "Hello"), {"from": "no id"}])
    keep_for(api, webhook=1)

    def left_after(days):
        clock.shift(timedelta(days=days))
        prune_webhook_items(timezone.now())
        return set(WebhookItem.unscoped.values_list("workspace__slug", "kind", "state"))

    reply, unread, theirs = (
        ("shop", "message", "applied"),
        ("shop", "message", "set_aside"),
        ("rival", "message", "applied"),
    )
    assert left_after(0) == {("shop", "status", "applied"), reply, unread, theirs}
    assert left_after(2) == {reply, unread, theirs}
    assert left_after(6) == {unread, theirs}
    assert left_after(23) == {unread}


def test_the_settings_are_changed_on_a_page_and_refuse_too_short_a_time(api, signed_in):
    admin, page = signed_in("admin"), "/w/shop/settings/data/"
    assert admin.post(page, {"webhook_retention_days": 3, "message_retention_days": 90}).status_code == 302
    assert admin.post(page, {"webhook_retention_days": 3, "message_retention_days": 6}).status_code == 200
    for wrong in ({"message_retention_days": 6}, {"webhook_retention_days": None}):
        assert api.call("PATCH", "workspace/", wrong).status_code == 400
    settings = api.ok("GET", "workspace/")
    assert (settings["webhook_retention_days"], settings["message_retention_days"]) == (3, 90)
