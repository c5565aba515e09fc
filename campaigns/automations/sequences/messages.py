"""A step's deliveries. Each is keyed by its enrolment and step, so it can be made only once."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from campaigns import audience
from campaigns.automations import texts
from campaigns.automations.sequences.enrolling import with_ids
from campaigns.automations.sequences.models import Enrolment, IfSuppressed, Previous, Sequence, Step
from contacts.models import Contact
from deliveries import filling
from deliveries.events import announcing_suppressed
from deliveries.facts import obey
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.models import Delivery
from deliveries.singles import MAX_TEXT_LENGTH
from deliveries.wakeups import wake_sender

BECAME_OF_IT: dict[str, Callable[[Delivery | None], bool]] = {
    Previous.ANY: lambda message: True,
    Previous.DELIVERED: lambda message: bool(message and (message.delivered_at or _was_read(message))),
    Previous.NOT_DELIVERED: lambda message: not BECAME_OF_IT[Previous.DELIVERED](message),
    Previous.READ: lambda message: bool(message and _was_read(message)),
    Previous.NOT_READ: lambda message: not BECAME_OF_IT[Previous.READ](message),
    Previous.REPLIED: lambda message: bool(message and message.replied_at),
    Previous.NOT_REPLIED: lambda message: not BECAME_OF_IT[Previous.REPLIED](message),
}


def key_of(enrolment_id: int, step_id: int) -> str:
    return f"sequence:{enrolment_id}:{step_id}"


def opening_key(sequence: Sequence, contact_id: int) -> str:
    """For somebody who has just joined: the key of the message that they are to get at once, if there is one."""
    person = Enrolment.objects.filter(sequence=sequence, contact=contact_id).select_related("step").latest("pk")
    step = person.step
    is_certain = step and step.sends and not (step.wait or step.condition) and step.previous == Previous.ANY
    return key_of(person.pk, step.pk) if step and is_certain else ""


def enrolment_id_in(key: str) -> int:
    return int(key.split(":")[1])


def messages_with(keys: list[str]) -> dict[str, Delivery]:
    """The latest attempt at each."""
    return {row.key: row for row in Delivery.objects.filter(key__in=keys, superseded=False)}


def draft_messages(step: Step, people: list[Enrolment], now: datetime) -> dict[int, Delivery]:
    """By enrolment id, an unsaved delivery with the gate's present verdict. `since` is when the step was taken."""
    assert step.batch
    batch = step.batch
    lifetime = step.patience if step.if_suppressed == IfSuppressed.WAIT else step.sequence.stale_after
    by_contact = {person.contact_id: person for person in people if person.contact_id}
    contacts = with_ids(step.sequence, list(by_contact))
    values = filling.expressions(step.template, step.variables) if step.template else {}
    latest = max((person.since for person in people), default=now) + lifetime
    gate = Gate.for_contacts(Intent.of(batch, step.template), contacts, now, deadline=latest, values=values)
    worked_out = audience.source_of_member({}), filling.as_json(values), gate.verdict()
    named = contacts.in_bulk() if texts.names_in(step.text) else {}
    drafts = {}
    for pk, digest, phone, user_id, country, source_id, variables, verdict in contacts.values_list(
        "pk", "digest", "phone", "user_id", "country", *worked_out
    ):
        person = by_contact[pk]
        drafts[person.pk] = Delivery(
            workspace_id=step.workspace_id,
            key=key_of(person.pk, step.pk),
            attempt=1,
            channel_id=batch.channel_id,
            batch=batch,
            contact_id=pk,
            source_id=source_id,
            digest=digest,
            address=phone or user_id,
            country=country,
            template=step.template,
            variables=variables,
            text=step.text,
            created_at=now,
            not_before=now,
            expires_at=person.since + lifetime,
        )
        lacking = _fill_text(drafts[person.pk], named[pk]) if named else None
        if lacking and (not verdict or verdict["waits"]):
            verdict = lacking
        if verdict:
            obey(drafts[person.pk], verdict)
    return drafts


def queue_messages(step: Step, drafts: list[Delivery]) -> None:
    if drafts and step.batch:
        step.batch.admit(step.template)
        with announcing_suppressed(step.batch):
            Delivery.objects.bulk_create(drafts, ignore_conflicts=True)
        wake_sender(step.sequence.channel_id)


def _fill_text(draft: Delivery, contact: Contact) -> dict[str, Any] | None:
    """A verdict like the gate's, if their details do not fit it."""
    try:
        draft.text = texts.fill(draft.text, contact, {})
    except texts.NoValue as missing:
        return {"code": "missing_variable", "waits": False, "detail": missing.name}
    is_too_long = len(draft.text) > MAX_TEXT_LENGTH
    return {"code": "too_long", "waits": False, "detail": f"the text/{MAX_TEXT_LENGTH}"} if is_too_long else None


def _was_read(message: Delivery) -> bool:
    # Read receipts can be off, and whoever answers has read it.
    return bool(message.read_at or message.replied_at)
