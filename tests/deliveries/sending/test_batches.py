"""Batches with several templates, and those of sequences and rules."""

from django.db.models import BigIntegerField, Value
from django.utils import timezone

from contacts.models import Contact
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Channel, Template
from deliveries import batches, filling, singles
from deliveries.models import Batch, Delivery
from tests.shop import VARIABLES, phone, text_from


def make_batch(shop, template=None, **fields):
    return Batch.objects.create(channel=shop.channel, template=template, cause="test:1", label="Test", **fields)


def queue(batch, numbers, template=None, **options):
    values = filling.expressions(template, VARIABLES[template.name]) if template else {}
    contacts, now = Contact.objects.filter(phone__in=map(phone, numbers)), timezone.now()
    source = Value(None, BigIntegerField())
    batches.queue(batch, contacts, values=values, source=source, start=now, now=now, template=template, **options)


def statuses():
    return list(Delivery.objects.order_by("contact", "pk").values_list("status", flat=True))


def test_each_row_of_a_batch_goes_with_its_own_template(shop):
    shop.crowd(4)
    offer, arrivals = shop.template(), shop.template("new_arrivals")
    batch = make_batch(shop, offer)
    queue(batch, [1, 2], offer)
    queue(batch, [2, 3, 4], arrivals)
    shop.send()
    sent = {message.to: message.template for message in shop.number.messages}
    assert sent == {phone(n): "weekly_offer" if n < 3 else "new_arrivals" for n in range(1, 5)}
    assert len(shop.number.messages) == 4


def test_a_paused_template_holds_only_its_own_rows(shop, monkeypatch):
    monkeypatch.setattr("deliveries.sending.lanes.LOOK_AHEAD", 2)
    shop.crowd(6)
    offer = shop.template()
    batch = make_batch(shop, offer)
    queue(batch, [1, 2, 3, 4, 5], offer)
    queue(batch, [6], shop.template("new_arrivals"))
    Template.objects.filter(pk=offer.pk).update(status="PAUSED")
    shop.send()
    assert shop.sent_to == [phone(6)]


def test_an_automation_sends_once_for_each_occasion(shop):
    shop.crowd(1)
    batch, update = make_batch(shop, is_campaign=False), shop.template("order_update")
    for occasion in ("a", "b", "a"):
        queue(batch, [1], update, occasion=Value(occasion))
    shop.send()
    assert shop.sent_to == [phone(1)] * 2


def test_an_automations_text_needs_an_open_window(shop):
    shop.crowd(2)
    shop.tell(messages=[text_from(1, "Hello")])
    queue(make_batch(shop, shop.template(), is_campaign=False), [1, 2], text="Welcome")
    shop.send()
    assert statuses() == ["accepted", "suppressed"]


def test_an_automations_order_update_passes_a_spam_hold_and_its_offer_waits(shop):
    contact, batch = shop.contact(), make_batch(shop, is_campaign=False)
    Channel.objects.update(sending="held", hold_code=SPAM, spam_restricted=True)
    for name in ("weekly_offer", "order_update"):
        singles.send_message(
            shop.channel, contact, template=shop.template(name), variables=VARIABLES[name], batch=batch
        )
    shop.send()
    assert statuses() == ["queued", "accepted"]


def test_a_paused_automation_sends_nothing(shop):
    shop.tell(messages=[text_from(1, "Hello")])
    batch = make_batch(shop, is_campaign=False, paused=True)
    singles.send_message(shop.channel, Contact.objects.get(), text="Hi", batch=batch)
    shop.send()
    assert statuses() == ["queued"]
    batches.set_paused(batch, paused=False)
    shop.send()
    assert statuses() == ["accepted"]
