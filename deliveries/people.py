"""What happens to messages when their contact is erased, merged, readdressed or opts out."""

from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from contacts import registry, standing
from contacts.erasing import every_digest
from contacts.models import Alias, Contact
from crm.bulk import save_all
from crm.media.models import File
from deliveries.batches import key_in
from deliveries.events import announce_suppressed
from deliveries.facts import VERDICT_FIELDS, obey
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.models import Conversation, Delivery, InboundMessage, Status
from deliveries.webhooks.applying import catch_up
from deliveries.webhooks.erased import erase_items


def apply_waiting_news() -> None:
    while not catch_up(timezone.now()):
        pass


def erase_their_files(contacts: QuerySet[Contact]) -> None:
    """Those that went to nobody else. A message to a mistyped number keeps that number's digest."""
    sent_to = Delivery.unscoped.filter(contact__in=contacts).values_list("digest", flat=True)
    for digests in (every_digest(contacts), sent_to):
        File.unscoped.filter(sent_only_to__in=digests).delete()


def blank_deliveries(contacts: QuerySet[Contact]) -> None:
    """The rows stay, so that reports keep their counts."""
    theirs = Delivery.unscoped.filter(contact__in=contacts)
    theirs.filter(status=Status.QUEUED).update(status=Status.CANCELLED, verdict=None)
    # A wamid holds the phone number, thinly encoded.
    theirs.update(contact=None, address="", variables={}, text="", content=None, wamid="", meta_message="")


def blank_tests(contacts: QuerySet[Contact]) -> None:
    """Those that showed a colleague these people's values, every attempt included."""
    keys = list(Delivery.objects.filter(filled_for__in=every_digest(contacts)).values_list("key", flat=True))
    tests = Delivery.objects.filter(key__in=keys)
    tests.filter(status=Status.QUEUED).update(status=Status.CANCELLED, verdict=None)
    tests.update(variables={}, filled_for=None)


def move_messages(keep: Contact, drop: Contact) -> None:
    theirs = Delivery.objects.filter(contact__in=[keep, drop])
    theirs.filter(status=Status.QUEUED).update(address=keep.address, country=keep.country)
    if keep.pk != drop.pk:
        _cancel_second_copies(keep, drop)
        _forestall_second_copies(keep, drop)
    # What went to a mistyped number keeps that number's digest.
    own = [*standing.digests_of(keep), *standing.digests_of(drop)]
    theirs.filter(digest__in=own).update(digest=keep.digest)
    theirs.update(contact=keep)
    InboundMessage.objects.filter(contact=drop).update(contact=keep)

    conversations = Conversation.objects.filter(contact__in=[keep, drop])
    latest_first = conversations.order_by("channel", F("last_inbound_at").desc(nulls_last=True))
    kept = list(latest_first.distinct("channel").values_list("pk", flat=True))
    latest_first.exclude(pk__in=kept).delete()
    Conversation.objects.filter(pk__in=kept).update(contact=keep)


def redirect_messages(contact: Contact) -> None:
    """Only what has not gone yet. A reply window was opened by whoever has the wrong number."""
    Delivery.objects.filter(contact=contact, status=Status.QUEUED).update(
        address=contact.address, country=contact.country, digest=contact.digest
    )
    Conversation.objects.filter(contact=contact).update(last_inbound_at=None)


def stop_waiting_messages(digests: list[UUID]) -> None:
    """The gate would refuse these when their turn came. Asking it now spares them days of reading "queued"."""
    ids = [*Contact.objects.filter(digest__in=digests).values_list("pk", flat=True)]
    ids += Alias.objects.filter(digest__in=digests).values_list("contact", flat=True)
    queued = Delivery.objects.filter(contact__in=ids, status=Status.QUEUED)
    stopped = []
    for first in queued.order_by("channel", "template").distinct("channel", "template"):
        alike = queued.filter(channel=first.channel_id, template=first.template_id)
        gate = Gate.for_deliveries(Intent(first.channel, first.template), alike, timezone.now())
        for delivery in alike.annotate(answer=gate.verdict()):
            if delivery.answer and delivery.answer["code"] in ("blocked", "opted_out"):
                obey(delivery, delivery.answer)
                stopped.append(delivery)
    save_all(stopped, VERDICT_FIELDS)
    announce_suppressed(stopped)


def _cancel_second_copies(keep: Contact, drop: Contact) -> None:
    """Both were in one campaign, and they turn out to be one person."""
    live = Delivery.objects.filter(superseded=False, batch__is_campaign=True)
    live = live.exclude(status__in=[Status.CANCELLED, Status.SUPPRESSED])
    for one, other in [(drop, keep), (keep, drop)]:
        copies = live.filter(contact=one, status=Status.QUEUED, batch__in=live.filter(contact=other).values("batch"))
        copies.update(status=Status.CANCELLED, verdict=None)


def _forestall_second_copies(keep: Contact, drop: Contact) -> None:
    """A campaign that is still being queued may yet come to `keep`. It passes over them if their key is taken."""
    live = Delivery.objects.filter(contact=drop, batch__is_campaign=True, batch__is_filled=False)
    for batch_id, key in live.exclude(status__in=[Status.CANCELLED, Status.SUPPRESSED]).values_list("batch", "key"):
        own_key = key_in(batch_id, keep.pk)
        if not Delivery.objects.filter(key=own_key).exists():
            Delivery.objects.filter(key=key).update(key=own_key)


def disclose_messages(contact: Contact) -> dict[str, object]:
    sent = Delivery.objects.filter(contact=contact, superseded=False).order_by("pk")
    received = InboundMessage.objects.filter(contact=contact).order_by("at")
    return {
        "messages_to_them": list(sent.values("created_at", "status", "template__name", "variables", "text")),
        "messages_from_them": list(received.values("at", "kind", "text")),
    }


registry.disclosure_steps.append(disclose_messages)
registry.steps_before_erasing.append(apply_waiting_news)
registry.erase_steps.extend([erase_items, erase_their_files, blank_tests, blank_deliveries])
registry.merge_steps.append(move_messages)
registry.correction_steps.append(redirect_messages)
registry.opt_out_steps.append(stop_waiting_messages)
