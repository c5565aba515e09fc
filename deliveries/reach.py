"""Can I message this person now? Answered by the gate itself, for each number and kind of message."""

from dataclasses import dataclass
from datetime import datetime

from contacts.models import Contact
from crm.whatsapp.models import Category, Channel, Template, connected_channels
from deliveries import singles
from deliveries.gate import SERVICE_WINDOW, Gate
from deliveries.intent import Intent
from deliveries.models import Conversation
from deliveries.verdict_words import Verdict, Words, words_for

KINDS = {"marketing": "Marketing", "utility": "Order updates", "reply": "A reply in your own words"}
# What ends each refusal that has no end in time. The others name their time in their reason.
_LASTS = {
    "blocked": "Until an admin unblocks them.",
    "opted_out": "Until they opt in again themselves, by writing START.",
    "no_opt_in": "Until their opt-in is recorded.",
    "opt_out_review": "Until somebody reads their reply and decides.",
    "retired": "Until they write to you, or you bring them back.",
    "unreachable": "Until they write to you, a message gets through or the number is corrected.",
    "us_marketing": "Until Meta lifts its pause.",
    "window_closed": "Until they write to you.",
    "channel_held": "Until the number's hold is lifted.",
}


@dataclass(frozen=True)
class Answer:
    kind: str
    verdict: Verdict | None
    words: Words | None

    @property
    def title(self) -> str:
        return KINDS[self.kind]

    @property
    def lasts(self) -> str:
        return _LASTS.get(self.verdict["code"], "") if self.verdict else ""


@dataclass(frozen=True)
class Reach:
    channel: Channel
    answers: list[Answer]
    window_closes_at: datetime | None


def reach_of(contact: Contact, now: datetime) -> list[Reach]:
    them = Contact.objects.filter(pk=contact.pk)
    templates = [Template(category=category, status="APPROVED") for category in (Category.MARKETING, Category.UTILITY)]
    wrote_at = dict(Conversation.objects.filter(contact=contact).values_list("channel", "last_inbound_at"))
    found = []
    for channel in connected_channels():
        gates = [
            Gate.for_contacts(Intent(channel, template), them, now, deadline=now + singles.lifetime())
            for template in [*templates, None]
        ]
        verdicts = them.values_list(*(gate.verdict() for gate in gates)).get()
        answers = [
            Answer(kind, verdict, words_for(verdict, now) if verdict else None)
            for kind, verdict in zip(KINDS, verdicts, strict=True)
        ]
        last = wrote_at.get(channel.pk)
        found.append(Reach(channel, answers, last + SERVICE_WINDOW if last else None))
    return found
