"""Finding who has entered a sequence's segment or got its tag. Those who came in bulk wait for a person's say."""

import time
from contextlib import suppress
from datetime import datetime, timedelta
from functools import reduce
from operator import or_

from django.db.models import OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.automations.sequences import enrolling
from campaigns.automations.sequences.models import Intake, Match, Sequence, SequenceStatus, Trigger
from campaigns.segments.saving import definition_of, tree_of
from contacts.bulk.models import BulkJob
from contacts.importing import bulk
from contacts.importing.models import Import, ImportedContact, Stage
from contacts.models import ConsentAction, ConsentRecord, Contact
from contacts.orders.models import Order
from contacts.shopify.models import Export
from crm.errors import Refusal
from crm.events.alerts import close_alert, raise_alert
from crm.text import counted
from crm.wakeups import isolated
from crm.workspaces import audit
from crm.workspaces.tenancy import in_workspace, lock_workspace
from deliveries.models import InboundMessage

LOOK_EVERY = timedelta(minutes=1)
# More newcomers than this at one look were moved by something that we cannot see, so a person is asked.
MOST_AT_ONCE = 1000
# An order, opt-in or message that is older than this when it is recorded is history being loaded.
_BACKFILL_AGE = timedelta(days=1)
# A slow segment is looked at less often, so that looking takes a hundredth of the time at most.
_REST_PER_SECOND = timedelta(seconds=100)
_TIME_TO_COMMIT = timedelta(seconds=5)
_HAS_WRITTEN = [Stage.IMPORTING, Stage.DONE, Stage.FAILED]


def due_a_look(now: datetime) -> QuerySet[Sequence]:
    return Sequence.unscoped.filter(status=SequenceStatus.LIVE, next_look_at__lte=now)


def look_where_due(now: datetime) -> None:
    for sequence in due_a_look(now).select_related("workspace"):
        with isolated(f"Looking for newcomers to sequence {sequence.pk}"), in_workspace(sequence.workspace):
            look(sequence, now)


def look(sequence: Sequence, now: datetime) -> None:
    """A full look. The first, and the first after the trigger has changed, starts nobody."""
    began = time.perf_counter()
    newest = {
        "looked_through_order": enrolling.newest_id(Order),
        "looked_through_message": enrolling.newest_id(InboundMessage),
    }
    stored = Sequence.objects.filter(
        pk=sequence.pk, trigger=sequence.trigger, segment=sequence.segment_id, tag=sequence.tag
    )
    try:
        matching = _matching(sequence, now)
    except Refusal as problem:
        raise_alert(_broken(sequence), f"Nobody is joining “{sequence}”", problem.message, sequence.link)
        stored.update(next_look_at=now + LOOK_EVERY)
        return
    # Read now, as enrolling loads the sequence afresh and its segment may have been edited by then.
    sought = _sought(sequence)
    known = Match.unscoped.filter(sequence=sequence)
    # EXCEPT reads each side once. NOT EXISTS may read one for each row of the other while its statistics are stale.
    known_ids, matching_ids = known.values_list("contact_id", flat=True), matching.values_list("pk", flat=True)
    for some in enrolling.in_steps(list(known_ids.difference(matching_ids))):
        known.filter(contact_id__in=some).exclude(contact_id__in=list(matching_ids.filter(pk__in=some))).delete()
    newcomers = sorted(matching_ids.difference(known_ids))
    rest = max(LOOK_EVERY, _REST_PER_SECOND * (time.perf_counter() - began))
    may_start = len(newcomers) <= MOST_AT_ONCE and _is_up_to_date(sequence, now) and not _history_came(sequence)
    _admit(sequence, newcomers, now, may_start=may_start)
    stored.update(looked_at=now, looked_for=sought, next_look_at=now + rest, **newest)
    close_alert(_broken(sequence))
    if not awaiting(sequence).exists():
        close_alert(_asking(sequence))


def look_at(contact_ids: list[int], now: datetime) -> None:
    """Something has happened to these people, so they need not wait for the next full look."""
    for sequence in Sequence.objects.filter(status=SequenceStatus.LIVE, trigger=Trigger.SEGMENT):
        with suppress(Refusal):
            if _is_up_to_date(sequence, now):
                matching = _matching(sequence, now).filter(pk__in=contact_ids)
                _admit(sequence, _newcomers(sequence, matching), now, may_start=True)


def start_the_tagged(contact_ids: list[int], tags: list[str], age: timedelta) -> None:
    """They were tagged one by one, which a full look could only guess at. Stale news is left for it to ask about."""
    watching = Sequence.objects.filter(status=SequenceStatus.LIVE, trigger=Trigger.TAG, tag__in=tags)
    for sequence in watching.filter(stale_hours__gte=age / timedelta(hours=1)):
        with lock_workspace():
            tagged = Contact.objects.filter(pk__in=contact_ids, tags__contains=[sequence.tag])
            _start(sequence, list(tagged.values_list("pk", flat=True)))


def problem_with(sequence: Sequence) -> str | None:
    """Why nobody can enter its segment, and what to do about it."""
    if sequence.is_running and sequence.trigger == Trigger.SEGMENT:
        try:
            _matching(sequence, timezone.now())
        except Refusal as problem:
            return problem.message
    return None


def awaiting(sequence: Sequence) -> QuerySet[Match]:
    return Match.unscoped.filter(sequence=sequence, awaits_confirming=True)


def confirm(sequence: Sequence, count: int, actor: audit.Actor, *, start: bool) -> int:
    """Start those who wait, or pass them over. `count` is how many the person was shown. Returns how many joined."""
    enrolling.must_take_people(sequence)
    if sequence.intakes.filter(were_awaiting=True).exists():
        raise Refusal("Your last decision is still being carried out. Try again when it is done.")
    ids = list(awaiting(sequence).order_by("contact_id").values_list("contact_id", flat=True))
    if len(ids) != count:
        raise Refusal(
            f"The number waiting is now {len(ids):,}, not {count:,}. Check it, and choose again.", field="count"
        )
    matching = _matching(sequence, timezone.now()) if start else Contact.objects.none()
    if len(ids) > enrolling.MOST_WHILE_WAITING:
        enrolling.leave_to_the_worker(sequence, ids, cause=sequence.trigger, were_awaiting=True, starts=start)
        joined = len(ids) if start else 0
    else:
        joined = sum(_settle(sequence, some, matching) for some in enrolling.in_steps(ids))
    close_alert(_asking(sequence))
    what = (
        f"Started {counted(joined, 'person', 'people')} in"
        if start
        else f"Passed over {counted(count, 'person', 'people')} for"
    )
    audit.record(actor, "sequence.confirmed", f"{what} “{sequence}”")
    return joined


def take_intakes() -> bool:
    """One step for each sequence that has any. True if there may be more."""
    more = False
    for intake in Intake.unscoped.order_by("sequence", "pk").distinct("sequence").select_related("sequence__workspace"):
        sequence = intake.sequence
        with isolated(f"Intake {intake.pk}"), in_workspace(sequence.workspace), lock_workspace():
            # Another worker may have taken it, or the trigger may have changed.
            if Intake.objects.filter(pk=intake.pk).delete()[0]:
                _take(sequence, intake)
            more = True
    return more


def _take(sequence: Sequence, intake: Intake) -> None:
    if not intake.were_awaiting:
        enrolling.enrol_ids(sequence, intake.contact_ids, intake.cause)
        return
    # If its segment has broken since, they go on waiting.
    with suppress(Refusal):
        matching = _matching(sequence, timezone.now()) if intake.starts else Contact.objects.none()
        _settle(sequence, intake.contact_ids, matching)


def _settle(sequence: Sequence, ids: list[int], to_start: QuerySet[Contact]) -> int:
    still = list(to_start.filter(pk__in=ids).values_list("pk", flat=True))
    with lock_workspace():
        _note(sequence, ids, awaits_confirming=False)
        return enrolling.enrol_ids(sequence, still, sequence.trigger)


def forget(sequence: Sequence) -> None:
    """It no longer watches a segment or a tag."""
    with lock_workspace():
        sequence.intakes.filter(were_awaiting=True).delete()
    Match.unscoped.filter(sequence=sequence).delete()
    close_alert(_asking(sequence))
    close_alert(_broken(sequence))


def _matching(sequence: Sequence, now: datetime) -> QuerySet[Contact]:
    if sequence.trigger == Trigger.TAG:
        return Contact.objects.filter(tags__contains=[sequence.tag])
    if sequence.segment is None:
        raise Refusal("Its segment has been deleted. Choose another in its settings.")
    return Contact.objects.filter(tree_of(sequence.segment).as_q(now))


def _sought(sequence: Sequence) -> object:
    return definition_of(sequence.segment) if sequence.segment else sequence.tag


def _is_up_to_date(sequence: Sequence, now: datetime) -> bool:
    is_recent = sequence.looked_at is not None and now - sequence.looked_at <= sequence.stale_after
    return is_recent and sequence.looked_for == _sought(sequence)


def _history_came(sequence: Sequence) -> bool:
    """An export keeps no list of whom it moved: a file of products changes what people count as having bought."""
    since = sequence.looked_at
    return since is not None and Export.objects.filter(stepped_at__gte=since - _TIME_TO_COMMIT).exists()


def _newcomers(sequence: Sequence, matching: QuerySet[Contact]) -> list[int]:
    known = Match.unscoped.filter(sequence=sequence, contact_id=OuterRef("pk"))
    return list(matching.filter(~enrolling.any_of(known)).values_list("pk", flat=True))


def _admit(sequence: Sequence, newcomers: list[int], now: datetime, *, may_start: bool) -> None:
    asked_about = 0
    for some in enrolling.in_steps(newcomers):
        with lock_workspace():
            bulk.plan_for_growing_tables()
            # An event may have brought them in since they were found.
            known = Match.unscoped.filter(sequence=sequence, contact_id=OuterRef("pk"))
            new = enrolling.with_ids(sequence, some).filter(~enrolling.any_of(known))
            eligible = enrolling.may_join(sequence, new, now)
            doubtful = eligible.filter(_came_in_bulk(sequence, now)) if may_start else eligible
            asked = list(doubtful.values_list("pk", flat=True))
            _note(sequence, asked, awaits_confirming=True)
            _start(sequence, list(new.values_list("pk", flat=True)))
            asked_about += len(asked)
    # At the first look, whoever turned it on is on the page that asks.
    if asked_about and sequence.looked_at:
        advice = "They came all at once, as from an import or a bulk change. Start them, or pass them over."
        raise_alert(_asking(sequence), f"People are waiting to join “{sequence}”", advice, sequence.link)


def _came_in_bulk(sequence: Sequence, now: datetime) -> Q:
    """Touched since the last look by an import, a bulk change or old orders, opt-ins or messages."""
    since = sequence.looked_at
    imports = Import.objects.filter(Q(finished_at=None) | Q(finished_at__gte=since), stage__in=_HAS_WRITTEN)
    imported = ImportedContact.unscoped.filter(contact=OuterRef("pk"), job__in=imports)
    old_orders = Order.unscoped.filter(
        contact=OuterRef("pk"), pk__gt=sequence.looked_through_order, placed_at__lt=now - _BACKFILL_AGE
    )
    old_opt_ins = ConsentRecord.unscoped.filter(
        digest=OuterRef("digest"), action=ConsentAction.OPTED_IN, recorded_at__gte=since, at__lt=now - _BACKFILL_AGE
    )
    old_messages = InboundMessage.unscoped.filter(
        contact=OuterRef("pk"), pk__gt=sequence.looked_through_message, at__lt=now - _BACKFILL_AGE
    )
    touched = reduce(or_, map(enrolling.any_of, [imported, old_orders, old_opt_ins, old_messages]))
    for job in BulkJob.objects.filter(stepped_at__gte=since):
        touched |= Q(updated_at__range=(job.created_at, job.stepped_at))
    return touched


def _start(sequence: Sequence, ids: list[int]) -> None:
    if ids:
        enrolling.enrol_ids(sequence, ids, sequence.trigger)
        _note(sequence, ids, awaits_confirming=False)


def _note(sequence: Sequence, ids: list[int], *, awaits_confirming: bool) -> None:
    bulk.insert(
        Match,
        [{"contact_id": pk} for pk in ids],
        on_conflict="(sequence_id, contact_id) DO UPDATE SET awaits_confirming = excluded.awaits_confirming",
        sequence_id=sequence.pk,
        awaits_confirming=awaits_confirming,
    )


def _asking(sequence: Sequence) -> str:
    return f"sequence-newcomers:{sequence.pk}"


def _broken(sequence: Sequence) -> str:
    return f"sequence-trigger:{sequence.pk}"
