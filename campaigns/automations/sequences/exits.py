"""Leaving a sequence early. A message that is already queued is cancelled with it."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.automations.sequences.messages import enrolment_id_in, messages_with
from campaigns.automations.sequences.models import UNDER_WAY, Enrolment, Exit, Sequence, State, Step
from contacts.orders.models import Order
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries.confirmations import withdraw_other_answers
from deliveries.models import Batch, Delivery, InboundMessage, Status

# An order from just before they joined, which the shop reported late, still counts. Old ones being loaded do not.
_REPORTED_LATE = timedelta(days=1)


def apply_exits(sequence: Sequence, ids: list[int], now: datetime) -> set[int]:
    """Of these enrolments, end those whose reply, order or opt-out asks for it. Call under lock_workspace()."""
    people, ended = Enrolment.unscoped.filter(pk__in=ids, state__in=UNDER_WAY), set()
    for reason, applies in _exits(sequence).items():
        ended.update(leave(people.filter(applies), reason, now))
    return ended


def apply_exits_to_contacts(contact_ids: list[int]) -> None:
    theirs = Enrolment.objects.filter(contact__in=contact_ids, state__in=UNDER_WAY)
    if sequence_ids := set(theirs.values_list("sequence", flat=True)):
        with lock_workspace():
            for sequence in Sequence.objects.filter(pk__in=sequence_ids):
                ids = list(theirs.filter(sequence=sequence).values_list("pk", flat=True))
                apply_exits(sequence, ids, timezone.now())


def withdraw_before_sending(batch: Batch, about_to_go: QuerySet[Delivery], now: datetime) -> None:
    """The sender asks as it claims, because a reply frees a waiting message before any event is handled."""
    if not batch.cause.startswith("sequence:"):
        return
    if step := Step.objects.filter(batch=batch).select_related("sequence").first():
        keys = {enrolment_id_in(key): key for key in about_to_go.values_list("key", flat=True)}
        apply_exits(step.sequence, list(keys), now)
        gone = Enrolment.unscoped.filter(pk__in=keys, state=State.LEFT).values_list("pk", flat=True)
        _cancel([keys[pk] for pk in gone])
        if step.text:
            withdraw_other_answers(about_to_go)


def remove(enrolment: Enrolment, actor: audit.Actor) -> None:
    with lock_workspace():
        if not leave(Enrolment.objects.filter(pk=enrolment.pk), Exit.REMOVED, timezone.now()):
            raise Refusal("They have already finished or left this sequence.")
        summary = f"Removed contact {enrolment.contact_id} from “{enrolment.sequence}”"
        audit.record(actor, "sequence.removed", summary)
    enrolment.refresh_from_db()


def leave(people: QuerySet[Enrolment], reason: Exit, now: datetime) -> list[int]:
    """Call under lock_workspace(). Returns the ids of those who were still in it. They keep the step they were at."""
    keys = dict(people.filter(state__in=UNDER_WAY).values_list("pk", "message_key"))
    Enrolment.unscoped.filter(pk__in=keys).update(state=State.LEFT, exit=reason, since=now, check_at=None)
    _cancel([key for key in keys.values() if key])
    return list(keys)


def _cancel(keys: list[str]) -> None:
    queued = [row.pk for row in messages_with(keys).values() if row.status == Status.QUEUED]
    Delivery.unscoped.filter(pk__in=queued).update(status=Status.CANCELLED, verdict=None)


def _exits(sequence: Sequence) -> dict[Exit, Q]:
    exits = {}
    if sequence.exit_on_opt_out:
        exits[Exit.OPTED_OUT] = Q(was_opted_out=False, contact__standing__opted_out_at__isnull=False)
    if sequence.exit_on_order:
        orders = Order.unscoped.filter(
            contact=OuterRef("contact"),
            cancelled=False,
            pk__gt=OuterRef("newest_order"),
            placed_at__gte=OuterRef("created_at") - _REPORTED_LATE,
        )
        exits[Exit.ORDERED] = Q(Exists(orders))
    if sequence.exit_on_reply:
        written = InboundMessage.unscoped.filter(contact=OuterRef("contact"), pk__gt=OuterRef("newest_inbound"))
        exits[Exit.REPLIED] = Q(Exists(written.exclude(kind__in=["reaction", "system", "edit", "revoke"])))
    return exits
