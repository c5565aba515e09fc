"""Writing down what Meta answered to each call."""

from collections import Counter
from datetime import datetime
from uuid import UUID

from contacts import identity
from contacts.phones import phone_from_wa_id
from crm.bulk import by_key, load, save_all
from crm.events.alerts import close_alert, raise_alert
from crm.whatsapp.message_pool import Answer, Outcome
from crm.whatsapp.models import Channel
from crm.whatsapp.refreshing import note_sending
from crm.workspaces.tenancy import lock_workspace
from deliveries import effects, requeueing
from deliveries.events import announce_settled
from deliveries.facts import FACT_FIELDS, IDENTIFYING_FIELDS, learn
from deliveries.models import Delivery, Status
from deliveries.sending.files import forget_lost_copies
from deliveries.sending.pacing import count_doubts, forget_doubts, slow_down
from deliveries.webhooks.applying import look_again_at_failures
from deliveries.webhooks.erased import blank_if_erased

_FIELDS = [
    *FACT_FIELDS,
    "wamid",
    "held_by_meta",
    "error_code",
    "meta_message",
    "refusals",
    "not_before",
    "attempted_at",
]
_READ = [*_FIELDS, *IDENTIFYING_FIELDS, "address"]
_AWAITING_AN_ANSWER = (Status.SENDING, Status.UNKNOWN)


def record_answers(channel: Channel, answers: list[Answer], now: datetime) -> None:
    with lock_workspace():
        answered = by_key(Delivery).filter(id__any=[answer.delivery_id for answer in answers])
        rows = {row.pk: row for row in load(answered, _READ)}
        errors: list[effects.Failure] = []
        other_ids: list[tuple[UUID, str]] = []
        turned_back: list[Delivery] = []
        before = {pk: row.status for pk, row in rows.items()}
        for answer in answers:
            delivery = rows[answer.delivery_id]
            if answer.outcome is Outcome.ACCEPTED:
                _accepted(delivery, answer)
                known_as = phone_from_wa_id(answer.wa_id)
                if delivery.contact_id and delivery.phone and known_as not in (None, delivery.phone):
                    other_ids.append((delivery.digest, str(known_as)))
            elif delivery.status not in _AWAITING_AN_ANSWER:
                continue  # A webhook has already told us more.
            elif answer.outcome is Outcome.IN_DOUBT:
                delivery.status = Status.UNKNOWN
            else:
                delivery.error_code, delivery.meta_message = answer.error.code, answer.error.message
                # In whole seconds like Meta's own times, so that a reply within the same second counts as later.
                refused_at = answer.at.replace(microsecond=0)
                if answer.outcome is Outcome.REFUSED:
                    errors.append(effects.Failure(delivery, refused_at, delivery.attempted_at or now))
                if answer.outcome is Outcome.NOT_REACHED or requeueing.may_try_again(delivery):
                    turned_back.append(delivery)
                else:
                    learn(delivery, "failed_at", refused_at)
        requeueing.put_back(turned_back, now)
        blank_if_erased(rows.values())
        save_all(rows.values(), _FIELDS)
        effects.apply_failures(errors, now)
        ended = [row for row in rows.values() if row.status in (Status.FAILED, Status.UNKNOWN)]
        announce_settled((row.pk, row.status) for row in ended if row.status != before[row.pk])
        forget_lost_copies(channel, [answer.error.message for answer in answers if answer.outcome is Outcome.REFUSED])
        identity.link_recipients(other_ids)
        look_again_at_failures(now)
        note_sending(channel, now)
        _watch_the_connection(channel, Counter(answer.outcome for answer in answers), now)


def _accepted(delivery: Delivery, answer: Answer) -> None:
    # A status that overtook this answer shows that Meta has let the message go.
    delivery.held_by_meta = answer.held_for_quality and delivery.status in _AWAITING_AN_ANSWER
    # A wamid holds the phone number, so it is not kept for somebody who has been erased meanwhile.
    delivery.wamid = answer.wamid if delivery.contact_id else ""
    learn(delivery, "accepted_at", answer.at)


def _watch_the_connection(channel: Channel, outcomes: Counter[Outcome], now: datetime) -> None:
    incident = f"channel:{channel.pk}:offline"
    if outcomes[Outcome.ACCEPTED] or outcomes[Outcome.REFUSED]:
        close_alert(incident)
        forget_doubts(channel)
    elif outcomes:
        # Slowing down also keeps a broken connection from turning a whole campaign into unknowns.
        slow_down(channel, now)
        count_doubts(channel, outcomes[Outcome.IN_DOUBT])
        raise_alert(
            incident,
            f"Meta is not answering calls from {channel}",
            "Queued messages are safe, and go by themselves once it answers. "
            "If this lasts, check this server's connection to the internet.",
        )
