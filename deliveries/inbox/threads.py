"""A conversation's thread: their messages, ours of every cause, and the team's notes, in the order of events."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Case, F, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from crm.media.models import File
from crm.whatsapp.content import file_id, is_removed, preview
from crm.whatsapp.outgoing import files_in
from deliveries.inbox import contents
from deliveries.inbox.contents import Contents
from deliveries.inbox.models import Attachment, PrivateNote
from deliveries.listing import Shown, shown
from deliveries.models import Conversation, Delivery, InboundMessage, Status
from deliveries.outcomes import latest_attempts
from deliveries.reasons import ready_to_explain

KINDS = ("inbound", "note", "outbound")
_SLOW_DELIVERY = timedelta(minutes=10)
_EPOCH, _INSTANT = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class Position(NamedTuple):
    at: datetime
    rank: int
    pk: int

    def __str__(self) -> str:
        return f"{(self.at - _EPOCH) // _INSTANT}.{self.rank}.{self.pk}"

    @classmethod
    def parse(cls, text: str) -> "Position | None":
        found = re.fullmatch(r"([0-9]{1,16})\.([0-2])\.([0-9]{1,18})", text)
        return cls(_EPOCH + int(found[1]) * _INSTANT, int(found[2]), int(found[3])) if found else None


@dataclass
class Entry:
    position: Position
    contents: Contents
    author: str = ""
    wamid: str = ""
    note: PrivateNote | None = None
    sent: Shown | None = None
    attachment: Attachment | None = None
    file: File | None = None
    # What the quoted message said, and its id if it is known.
    quote: str = ""
    quoted_id: str = ""
    reaction: str = ""

    @property
    def kind(self) -> str:
        return KINDS[self.position.rank]

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.position.pk}"

    @property
    def needs_explaining(self) -> bool:
        """Nearly every message is with Meta for a moment, which its tick says well enough."""
        if self.sent is None or not self.sent.why.reason:
            return False
        delivery = self.sent.delivery
        is_with_meta = delivery.status in (Status.ACCEPTED, Status.SENT) and not delivery.held_by_meta
        return not is_with_meta or timezone.now() - (delivery.attempted_at or delivery.created_at) > _SLOW_DELIVERY


def positions_in(conversation: Conversation, most: int, before: Position | None = None) -> list[Position]:
    """Newest first. These are light, to choose from and then hand to `entries_at`."""
    # Meta's times are whole seconds, so a quick reply can seem to come before what it answers.
    after_its_cause = Greatest("at", _place_in_time("answers__") + _INSTANT)
    parts: list[tuple[QuerySet[Any], Any]] = [
        (InboundMessage.objects.all(), after_its_cause),
        (PrivateNote.objects.all(), F("at")),
        (latest_attempts(), _place_in_time()),
    ]
    first, *rest = (
        rows.filter(**pair(conversation))
        .annotate(moment=moment, kind_number=Value(rank))
        .filter(_earlier_than(before, rank) if before else Q())
        .values_list("moment", "kind_number", "id")
        for rank, (rows, moment) in enumerate(parts)
    )
    return [Position(*row) for row in first.union(*rest, all=True).order_by("-moment", "-kind_number", "-id")[:most]]


def entries_at(conversation: Conversation, positions: list[Position]) -> list[Entry]:
    """In the same order. A reaction is put on its message, and is an entry only if that message is not known."""
    inbound, notes, outbound = ({each.pk: each for each in positions if each.rank == rank} for rank in range(3))
    entries = [
        *(_theirs(inbound[each.pk], each) for each in InboundMessage.objects.filter(pk__in=inbound)),
        *(_note(notes[each.pk], each) for each in PrivateNote.objects.filter(pk__in=notes)),
        *(
            _ours(outbound[each.delivery.pk], each)
            for each in shown(ready_to_explain(Delivery.objects.filter(pk__in=outbound)))
        ),
    ]
    _add_files(entries, list(inbound))
    _add_quotes(conversation, entries)
    _add_reactions(conversation, entries)
    kept = {
        entry.position: entry
        for entry in entries
        if entry.contents.kind != "reaction" or (entry.contents.text and not entry.quoted_id)
    }
    return [kept[position] for position in positions if position in kept]


def pair(conversation: Conversation) -> dict[str, int]:
    return {"contact": conversation.contact_id, "channel": conversation.channel_id}


def contents_of(message: InboundMessage | Delivery) -> Contents:
    if isinstance(message, Delivery) and message.template and not is_removed(message.content):
        filled = preview(message.template, message.variables)
        choices = [contents.Choice("", label) for label in filled.buttons]
        return Contents("template", text=filled.body, header=filled.header, footer=filled.footer, choices=choices)
    return contents.read(message.content or {}, message.text)


def files_sent_in(deliveries: list[Delivery]) -> dict[int, File]:
    """The file of each free-form message that has one, by the delivery's id."""
    named = {each.pk: file_id(reference) for each in deliveries for reference in files_in(each.content)}
    files = File.objects.select_related("workspace").in_bulk(set(named.values()))
    return {pk: files[file] for pk, file in named.items() if file in files}


def _place_in_time(to_delivery: str = "") -> Case:
    """A single message stays where it was written. One of a batch belongs where it went out."""
    created_at = f"{to_delivery}created_at"
    return Case(
        When(Q(**{f"{to_delivery}batch": None}), then=created_at),
        default=Coalesce(f"{to_delivery}attempted_at", created_at),
    )


def _earlier_than(position: Position, rank: int) -> Q:
    if rank == position.rank:
        return Q(moment__lt=position.at) | Q(moment=position.at, pk__lt=position.pk)
    return Q(moment__lte=position.at) if rank < position.rank else Q(moment__lt=position.at)


def _theirs(position: Position, message: InboundMessage) -> Entry:
    return Entry(position, contents_of(message), wamid=message.wamid)


def _note(position: Position, note: PrivateNote) -> Entry:
    return Entry(position, Contents(note.kind, text=note.text), note.author, note=note)


def _ours(position: Position, sent: Shown) -> Entry:
    delivery = sent.delivery
    author = delivery.batch.label if delivery.batch else delivery.sent_by
    return Entry(position, contents_of(delivery), author, delivery.wamid, sent=sent)


def _add_files(entries: list[Entry], inbound_ids: list[int]) -> None:
    attached = Attachment.objects.filter(inbound__in=inbound_ids).select_related("file__workspace")
    theirs = {f"inbound-{each.inbound_id}": each for each in attached}
    ours = files_sent_in([entry.sent.delivery for entry in entries if entry.sent])
    for entry in entries:
        if entry.sent:
            entry.file = ours.get(entry.position.pk)
        elif attachment := theirs.get(entry.id):
            entry.attachment, entry.file = attachment, attachment.file


def _add_quotes(conversation: Conversation, entries: list[Entry]) -> None:
    quoting = [entry for entry in entries if entry.contents.quoted_wamid]
    wanted = {"wamid__in": {entry.contents.quoted_wamid for entry in quoting}, **pair(conversation)}
    found: dict[str, tuple[str, InboundMessage | Delivery]] = {
        each.wamid: ("outbound", each) for each in Delivery.objects.filter(**wanted).select_related("template")
    }
    found |= {each.wamid: ("inbound", each) for each in InboundMessage.objects.filter(**wanted)}
    for entry in quoting:
        entry.quote = "An earlier message"
        if entry.contents.quoted_wamid in found:
            kind, quoted = found[entry.contents.quoted_wamid]
            entry.quote, entry.quoted_id = contents_of(quoted).summary, f"{kind}-{quoted.pk}"


def _add_reactions(conversation: Conversation, entries: list[Entry]) -> None:
    reactions = InboundMessage.objects.filter(kind="reaction", **pair(conversation)).order_by("at", "pk")
    # The latest wins, and an empty one takes the reaction back.
    latest = {said.quoted_wamid: said.text for said in map(contents_of, reactions) if said.quoted_wamid}
    for entry in entries:
        entry.reaction = latest.get(entry.wamid, "")
