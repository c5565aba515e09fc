"""Putting people into a sequence."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db import connection
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.expressions import RawSQL
from django.db.models.lookups import IsNull
from django.utils import timezone

from campaigns.automations.sequences.models import UNDER_WAY, Enrolment, FormerMember, Intake, Sequence, SequenceStatus
from campaigns.automations.sequences.wakeups import wake_intakes, wake_sequences
from campaigns.segments.models import Segment
from campaigns.segments.saving import people_in, tree_of
from contacts import identity
from contacts.importing import bulk
from contacts.models import Alias, Contact
from contacts.orders.models import Order
from crm.errors import Refusal
from crm.text import counted
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries.models import InboundMessage

PEOPLE_PER_STEP = 2500
MOST_WHILE_WAITING = 10_000
MOST_PHONES = 1000
_NEW_CONTACTS_PER_STEP = 100
# Even where people may repeat, so that neither a replayed event nor a loop of rules can start them over and over.
SOONEST_AGAIN = timedelta(hours=1)

_ENROL = """
    INSERT INTO sequences_enrolment (
        workspace_id, sequence_id, step_id, cause, created_at, since, newest_inbound, newest_order, newest_step,
        state, message_key, exit, contact_id, was_opted_out
    )
    SELECT %s, %s, %s, %s, %s, %s, %s, %s, %s, 'waiting', '', '', id, opted_out_at IS NOT NULL
    FROM ({contacts}) AS contact (id, opted_out_at)
"""


def enrol(sequence: Sequence, contacts: QuerySet[Contact], cause: str) -> int:
    """Start those who may join, and say how many did. Nobody joins a draft or a stopped sequence."""
    ids = list(contacts.order_by("pk").values_list("pk", flat=True))
    return sum(enrol_ids(sequence, some, cause) for some in in_steps(ids))


def enrol_phones(sequence: Sequence, phones: list[str], cause: str, actor: audit.Actor) -> int:
    """An unknown number becomes a contact, without an opt-in. One that cannot be read refuses them all."""
    must_take_people(sequence)
    if not 0 < len(phones) <= MOST_PHONES:
        raise Refusal(f"Give 1 to {MOST_PHONES:,} numbers at a time. For more, use a segment.", field="phones")
    addresses = {identity.digest_of(address): address for address in map(_address, phones)}
    ids = dict(Contact.objects.filter(digest__in=addresses).values_list("digest", "pk"))
    unknown = [digest for digest in addresses if digest not in ids]
    for start in range(0, len(unknown), _NEW_CONTACTS_PER_STEP):
        with lock_workspace():
            for digest in unknown[start : start + _NEW_CONTACTS_PER_STEP]:
                ids[digest] = identity.find_or_create(addresses[digest])[0].pk
    return _recorded(sequence, enrol_ids(sequence, list(ids.values()), cause), actor)


def who_would_join(sequence: Sequence, segment: Segment) -> QuerySet[Contact]:
    now = timezone.now()
    return may_join(sequence, people_in(tree_of(segment), now), now)


def enrol_segment(sequence: Sequence, segment: Segment, count: int | None, cause: str, actor: audit.Actor) -> int:
    """`count` is how many the person was shown, and confirms."""
    must_take_people(sequence)
    ids = list(who_would_join(sequence, segment).order_by("pk").values_list("pk", flat=True))
    if len(ids) != count:
        advice = f"{counted(len(ids), 'person', 'people')} would join from “{segment}”."
        raise Refusal(f"{advice} Confirm that number to start them.", field="count", code="count_not_confirmed")
    if len(ids) > MOST_WHILE_WAITING:
        leave_to_the_worker(sequence, ids, cause=cause, were_awaiting=False, starts=True)
        return _recorded(sequence, len(ids), actor)
    return _recorded(sequence, sum(enrol_ids(sequence, some, cause) for some in in_steps(ids)), actor)


def leave_to_the_worker(sequence: Sequence, ids: list[int], **decision: object) -> None:
    same = {"workspace_id": sequence.workspace_id, "sequence": sequence, **decision}
    Intake.objects.bulk_create(Intake(contact_ids=_as_array(some), **same) for some in in_steps(ids))
    wake_intakes()


def still_to_take(sequence: Sequence) -> int:
    return sequence.intakes.aggregate(people=Sum("contact_ids__len"))["people"] or 0


def _as_array(ids: list[int]) -> RawSQL:
    return RawSQL("%s::bigint[]", [bulk.array(ids)])


def _address(typed: str) -> str:
    try:
        return identity.read_address(typed.strip(), "phones")
    except Refusal as problem:
        raise Refusal(f"“{typed[:40]}”: {problem.message} Nobody was added.", field="phones") from None


def _recorded(sequence: Sequence, joined: int, actor: audit.Actor) -> int:
    if joined > 1:
        audit.record(actor, "sequence.enrolled", f"Added {counted(joined, 'person', 'people')} to “{sequence}”")
    return joined


def must_take_people(sequence: Sequence) -> None:
    if sequence.status == SequenceStatus.DRAFT:
        raise Refusal("This sequence is a draft. Turn it on first.")
    if not sequence.is_running:
        raise Refusal("This sequence has been stopped, so nobody can join it.")


def enrol_ids(sequence: Sequence, ids: list[int], cause: str) -> int:
    """One short step, of PEOPLE_PER_STEP at most."""
    with lock_workspace():
        sequence.refresh_from_db()
        steps, now = sequence.current_steps(), timezone.now()
        if not sequence.is_running or not steps:
            return 0
        joining = may_join(sequence, with_ids(sequence, ids), now).values_list("pk", "standing__opted_out_at")
        select, parameters = joining.query.sql_with_params()
        newest = newest_id(InboundMessage), newest_id(Order), max(step.pk for step in steps)
        given = sequence.workspace_id, sequence.pk, steps[0].pk, cause, now, now, *newest
        bulk.plan_for_growing_tables()
        with connection.cursor() as cursor:
            cursor.execute(_ENROL.format(contacts=select), [*given, *parameters])
            wake_sequences()
            return cursor.rowcount


def may_join(sequence: Sequence, contacts: QuerySet[Contact], now: datetime) -> QuerySet[Contact]:
    theirs = Enrolment.unscoped.filter(sequence=sequence, contact=OuterRef("pk"))
    if sequence.repeats:
        return contacts.filter(~any_of(theirs.filter(Q(state__in=UNDER_WAY) | Q(created_at__gt=now - SOONEST_AGAIN))))
    former = FormerMember.unscoped.filter(sequence=sequence)
    known_by_alias = Alias.unscoped.filter(Exists(former.filter(digest=OuterRef("digest"))), contact=OuterRef("pk"))
    return contacts.filter(~any_of(theirs), ~any_of(former.filter(digest=OuterRef("digest"))), ~any_of(known_by_alias))


def with_ids(sequence: Sequence, ids: list[int]) -> QuerySet[Contact]:
    # "+ 0" keeps the planner from reading the whole workspace through its index.
    ours = Contact.unscoped.alias(owner=F("workspace") + 0).filter(owner=sequence.workspace_id)
    return ours.filter(pk__in=RawSQL("SELECT unnest(%s::bigint[])", [bulk.array(ids)]))


def in_steps(ids: list[int]) -> Iterator[list[int]]:
    return (ids[start : start + PEOPLE_PER_STEP] for start in range(0, len(ids), PEOPLE_PER_STEP))


def newest_id(model: type[InboundMessage | Order]) -> int:
    """Within a workspace these ids rise in the order of committing, as the rows are written under its lock."""
    return model.unscoped.aggregate(newest=Max("pk"))["newest"] or 0


def any_of(rows: QuerySet[Any]) -> Q:
    """As a look-up for each contact. EXISTS may become a join that reads a fast-growing table once for each."""
    return Q(IsNull(Subquery(rows.values("pk")[:1]), False))
