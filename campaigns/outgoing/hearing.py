"""The outbox's handlers, and the bodies that they make. Others build on these: add to a body, and never take away."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.outgoing.models import EventType, Priority
from campaigns.outgoing.queueing import News, tell_subscribers
from contacts import identity
from contacts.ledger.api import ConsentRecordSerializer
from contacts.models import Alias, ConsentRecord, Contact, Standing
from contacts.traces import leaving
from crm.events.outbox import event_being_handled, publish_each
from crm.events.subscribers import Listener
from crm.whatsapp.errors import explain
from crm.whatsapp.models import Channel, Sending
from crm.workspaces.tenancy import lock_workspace
from deliveries.api import DeliverySerializer
from deliveries.models import Delivery, InboundMessage
from deliveries.reasons import ready_to_explain

# A step holds the workspace's lock.
NEWS_PER_STEP = 200


def person(contact: Contact) -> dict[str, Any]:
    addresses = {"phone": contact.phone or None, "user_id": contact.user_id or None}
    return {"contact": str(contact.pk) if contact.pk else None, **addresses, "name": contact.name}


def deliveries_settled(changes: list[tuple[int, str]]) -> None:
    changes = _first_step("changes", changes)
    with lock_workspace():
        rows = ready_to_explain(Delivery.objects.exclude(contact=None)).in_bulk({pk for pk, _ in changes})
        campaigns, shape = _campaigns_by_batch({row.batch_id for row in rows.values()}), DeliverySerializer()
        news = []
        for pk, status in changes:
            if row := rows.get(pk):
                at = {"delivered": row.delivered_at, "read": row.read_at, "failed": row.failed_at}.get(status)
                data = shape.to_representation(row) | {"campaign": campaigns.get(row.batch_id)}
                priority = Priority.BULK if data["campaign"] else Priority.USUAL
                at = at or event_being_handled().created_at
                news.append(News(f"delivery.{status}", at, data, row.contact_id, row.digest, priority))
        tell_subscribers(news)


def message_received(inbound_id: int, reading: str) -> None:
    with lock_workspace():
        message = InboundMessage.objects.select_related("contact", "answers").filter(pk=inbound_id).first()
        if message is None:
            return
        batch_id = message.answers.batch_id if message.answers else None
        data = {
            "id": str(message.pk),
            "channel": str(message.channel_id),
            **person(message.contact),
            "kind": message.kind,
            "text": message.text,
            "reading": reading,
            "answers": str(message.answers_id) if message.answers_id else None,
            "campaign": _campaigns_by_batch({batch_id}).get(batch_id),
            "wamid": message.wamid,
            "content": message.content,
        }
        tell_subscribers([News(EventType.RECEIVED, message.at, data, message.contact_id, message.contact.digest)])


def consent_changed(entry_ids: list[int], in_bulk: bool, addresses: dict[str, str] | None = None) -> None:
    entry_ids = _first_step("entry_ids", entry_ids)
    with lock_workspace():
        lines = list(ConsentRecord.objects.filter(pk__in=entry_ids).order_by("pk"))
        people = _people_at({line.digest for line in lines}, addresses or {})
        shape, priority, news = ConsentRecordSerializer(), Priority.BULK if in_bulk else Priority.USUAL, []
        for line in lines:
            if contact := people.get(line.digest):
                standing = {"marketing": contact.marketing, "blocked": contact.known_standing.blocked_at is not None}
                data = shape.to_representation(line) | person(contact) | standing | {"in_bulk": in_bulk}
                news.append(News(EventType.CONSENT, line.recorded_at, data, contact.pk, line.digest, priority))
        tell_subscribers(news)


def number_changed(change: str, channel_id: int, state: dict[str, Any], previous: dict[str, Any]) -> None:
    with lock_workspace():
        channel = Channel.objects.filter(pk=channel_id).first()
        if channel is None:
            return
        reason, advice = _why_held(state)
        data = {
            "id": str(channel.pk),
            "display_name": channel.display_name,
            "display_phone_number": channel.display_phone_number,
            **state,
            "hold_code": None if state["hold_notice"] else state["hold_code"],
            "reason": reason,
            "advice": advice,
            "previous": previous,
        }
        tell_subscribers([News(f"number.{change}", event_being_handled().created_at, data)])


def local_time(moment: datetime | None) -> str | None:
    return timezone.localtime(moment).isoformat() if moment else None


def _why_held(state: dict[str, Any]) -> tuple[str, str]:
    if state["hold_code"] is not None:  # 0 is one of Meta's codes.
        error = explain(state["hold_code"])
        return error.reason, error.advice
    # Every other hold has a code.
    if state["sending"] == Sending.HELD:
        return "This number has been disconnected, so it sends nothing.", "Connect it again under Numbers."
    return "", ""


def _people_at(digests: set[UUID], addresses: dict[str, str]) -> dict[UUID, Contact]:
    """Somebody who is no contact is given as an unsaved one, if the news came with their address."""
    aliases = Alias.objects.filter(digest__in=digests).select_related("contact__standing")
    people = {alias.digest: alias.contact for alias in aliases}
    people |= Contact.objects.select_related("standing").in_bulk(digests, field_name="digest")
    others = {digest for digest in digests - people.keys() if str(digest) in addresses}
    # They may have been erased while the news waited.
    for standing in Standing.objects.filter(digest__in=others - leaving.remembered(others)):
        people[standing.digest] = outsider = Contact()
        identity.give_address(outsider, addresses[str(standing.digest)])
        outsider.standing = standing
    return people


def _campaigns_by_batch(batch_ids: set[int | None]) -> dict[int | None, str]:
    campaigns = Campaign.objects.filter(batch__in=batch_ids - {None})
    return {batch_id: str(pk) for batch_id, pk in campaigns.values_list("batch", "pk")}


def _first_step(name: str, items: list[Any]) -> list[Any]:
    """The rest go back into the outbox as one event, behind whatever has come meanwhile."""
    if rest := items[NEWS_PER_STEP:]:
        event = event_being_handled()
        publish_each(event.kind, [(Listener(event.subscriber), event.payload | {name: rest})])
    return items[:NEWS_PER_STEP]
