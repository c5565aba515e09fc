"""Everything that has happened with one contact, newest first."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Coalesce, TruncSecond

from contacts import consent
from contacts.models import ConsentRecord, Contact, SourceMember
from contacts.notes.models import Note
from contacts.orders.models import Order
from deliveries.listing import for_a_page, shown
from deliveries.models import Delivery, InboundMessage
from deliveries.outcomes import latest_attempts

# Meta's times are whole seconds. Within one second, this is the likely order of cause and effect.
_KINDS = ("list", "order", "delivery", "inbound", "consent", "note")


@dataclass(frozen=True)
class Entry:
    kind: str
    at: datetime
    about: object


def timeline_of(contact: Contact, kinds: Collection[str] = _KINDS) -> QuerySet[Any]:
    """Light rows, to page through and then hand to `entries_for`."""
    parts: dict[str, tuple[QuerySet[Any], Any]] = {
        "list": (contact.source_members.all(), F("joined_at")),
        "order": (contact.orders.all(), F("placed_at")),
        "delivery": (latest_attempts().filter(contact=contact), Coalesce("attempted_at", "created_at")),
        "inbound": (InboundMessage.objects.filter(contact=contact), F("at")),
        "consent": (consent.ledger(contact), Coalesce("at", "recorded_at")),
        "note": (contact.notes.all(), F("written_at")),
    }
    first, *rest = (
        rows.order_by()
        .annotate(moment=TruncSecond(time, tzinfo=UTC), kind_number=Value(_KINDS.index(kind)))
        .values_list("moment", "kind_number", "id")
        for kind, (rows, time) in parts.items()
        if kind in kinds
    )
    return first.union(*rest, all=True).order_by("-moment", "-kind_number", "-id")


def entries_for(rows: Iterable[Any]) -> list[Entry]:
    wanted = [(_KINDS[rank], at, pk) for at, rank, pk in rows]
    ids = {kind: [pk for its_kind, _, pk in wanted if its_kind == kind] for kind in _KINDS}
    sent = shown(for_a_page(Delivery.objects.filter(pk__in=ids["delivery"])))
    found: dict[str, dict[int, Any]] = {
        "list": SourceMember.objects.select_related("source").in_bulk(ids["list"]),
        "order": Order.objects.prefetch_related("lines").in_bulk(ids["order"]),
        "delivery": {row.delivery.pk: row for row in sent},
        "inbound": InboundMessage.objects.in_bulk(ids["inbound"]),
        "consent": ConsentRecord.objects.in_bulk(ids["consent"]),
        "note": Note.objects.in_bulk(ids["note"]),
    }
    return [Entry(kind, at, found[kind][pk]) for kind, at, pk in wanted if pk in found[kind]]
