"""Signed webhooks that are not what Meta or Shopify describe: each is applied, skipped or refused, and can be shown."""

import json
import time
from itertools import cycle

from django.urls import reverse

from contacts.models import Contact
from contacts.shopify.models import Outcome, Webhook
from crm.events.outbox import handle_due_events
from deliveries.inbox.models import Conversation
from deliveries.models import InboundMessage, ItemState, WebhookItem
from tests.contacts.shopify import storefront as shopify
from tests.security.fuzzing.mutating import as_json
from tests.shop import phone, status_of, text_from

# Such an item is set aside on purpose, for a person to look at.
UNIDENTIFIED = "names neither a phone number nor a user id|has no id"


def what_meta_says(shop):
    """One change of each kind, mostly in the sandbox's words."""
    shop.contact(1)
    delivery, handset, number = shop.message(1), shop.handset(1), shop.number
    shop.send()
    delivery.refresh_from_db()
    first = handset.text("Hello", quoting=delivery.wamid, referral={})
    handset.location(18.5, 73.8, "Shop", "Pune")
    handset.contact("Ravi", phone(2))
    handset.react(delivery.wamid, "👍")
    handset.edit(first, "STOP")
    handset.delete(first)
    handset.unsupported()
    handset.send("image", {"id": "7", "mime_type": "image/png", "sha256": "AA==", "caption": "This one"})
    handset.send("button", {"text": "Yes", "payload": "yes"})
    handset.send("interactive", {"type": "list_reply", "list_reply": {"id": "1", "title": "Blue"}})
    handset.send("interactive", {"type": "nfm_reply", "nfm_reply": {"response_json": '{"size": "M"}'}})
    item = {"product_retailer_id": "kurta", "quantity": 2, "item_price": 17.9, "currency": "INR"}
    handset.send("order", {"catalog_id": "7", "product_items": [item]})
    number.set_preference(phone(1), "stop")
    number.reject("new_arrivals", advice="Shorten it.")
    number.recategorise("order_update", "MARKETING")
    number.set_template_quality("weekly_offer", "RED")
    number.set_messaging_limit("TIER_10K")
    number.restrict()
    moved = {"type": "user_changed_number", "wa_id": phone(3)[1:], "user_id": "IN.3", "body": "New number"}
    entries = [json.loads(each.body)["entry"][0] for each in shop.sandbox.take_webhooks(everything=True)]
    return [
        *(entry | {"changes": [change]} for entry in entries for change in entry["changes"]),
        *(shop.entry(statuses=[status_of(delivery, "failed", code)]) for code in (131049, 131050)),
        shop.entry(messages=[text_from(4, "", type="system", system=moved)]),
        shop.entry(errors=[{"code": 130429, "title": "Too fast"}]),
    ]


def test_spoilt_webhooks_from_meta_are_never_a_fault(shop, api, signed_in, mutator, faults):
    good, answers = cycle(what_meta_says(shop)), set()
    for round_number in mutator.rounds(100):
        entry = next(good)
        [change] = entry["changes"]
        for message in change["value"].get("messages", []):
            message["id"] = f"wamid.{round_number}"
        # Mostly inside the envelope, so that it reaches the parser of its kind.
        inside = entry | {"time": int(time.time()), "changes": [change | {"value": mutator.spoil(change["value"])}]}
        answers.add(shop.post(as_json({"entry": [inside if round_number % 7 else mutator.spoil(entry)]})).status_code)
        if round_number % 10 == 9:
            shop.apply()
    handle_due_events()
    set_aside = WebhookItem.objects.filter(state=ItemState.SET_ASIDE).exclude(problem__regex=UNIDENTIFIED)
    assert not (problems := set(set_aside.values_list("problem", flat=True))), "\n".join(problems)
    assert faults() <= {"Set webhook item %s aside after %s."}
    assert answers <= {200, 400} and InboundMessage.objects.count() > 20

    browser = signed_in()
    for pk in Conversation.objects.values_list("pk", flat=True):
        assert browser.get(reverse("inbox:conversation", args=["shop", pk])).status_code == 200
        api.ok("GET", f"conversations/{pk}/thread/?page_size=500")
    for route in ("deliveries/", "templates/", "channels/", "alerts/", "contacts/"):
        api.ok("GET", f"{route}?page_size=500")


def what_shopify_says(person):
    order = shopify.order(person, person, note_attributes=shopify.ticked(), current_total_price="1490.00")
    return [
        ("products/update", shopify.product(id=person, category={"name": "Tunics"})),
        ("customers/update", shopify.customer(person, tags="VIP, new")),
        ("checkouts/update", shopify.checkout(person, note_attributes=shopify.ticked())),
        ("orders/create", order),
        ("fulfillments/update", shopify.fulfilment(person, shipment_status="delivered")),
        ("customer.tags_added", shopify.tags("Gold", person=person)),
        (shopify.CONSENT, shopify.consent("subscribed", person)),
        ("customers/data_request", shopify.privacy(person, orders_requested=[order["id"]], data_request={"id": 1})),
        ("customers/redact", shopify.privacy(person + 1, orders_to_redact=[1])),
    ]


def test_spoilt_webhooks_from_shopify_are_never_a_fault(clock, api, client, signed_in, mutator, faults):
    store, answers = shopify.Storefront(api, client), set()
    for person in mutator.rounds(6):
        for topic, body in what_shopify_says(person + 1):
            answers.add(store.post(topic, as_json(mutator.spoil(body))).status_code)
        handle_due_events()
    assert faults() == set()
    assert answers <= {200, 400, 403} and Webhook.objects.filter(outcome=Outcome.APPLIED).count() > 15

    assert signed_in().get(reverse("shopify:home", args=["shop"])).status_code == 200
    for route in ("orders/", "checkouts/", "contacts/"):
        api.ok("GET", f"{route}?page_size=500")
    for pk in Contact.objects.values_list("pk", flat=True):
        api.ok("GET", f"contacts/{pk}/timeline/")


def test_a_webhook_may_be_wide_but_not_deep(shop, api, client):
    store, wide = shopify.Storefront(api, client), [{"a": [1]}] * 100
    for extra, status in [(wide, 200), ("<30 deep>", 200), ("<300 deep>", 400), ("<950 deep>", 400)]:
        assert (
            shop.post(as_json({"entry": [shop.entry(messages=[text_from(1, "Hi", extra=extra)])]})).status_code
            == status
        )
        assert store.post("customers/update", as_json(shopify.customer(extra=extra))).status_code == status


def test_a_stop_counts_though_it_comes_with_a_number_too_large_to_store(shop):
    shop.post(as_json({"entry": [shop.entry(messages=[text_from(1, "STOP", score="<1e999>")])]}))
    shop.apply()
    assert Contact.objects.get().marketing == "opted_out"
