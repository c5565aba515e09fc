"""Taking a step for those whose wait is over."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import F, Func, Value

from campaigns.automations.sequences import exits, messages, places
from campaigns.automations.sequences.enrolling import with_ids
from campaigns.automations.sequences.models import (
    Action,
    Enrolment,
    Exit,
    Otherwise,
    Passage,
    Previous,
    Result,
    State,
    Step,
)
from campaigns.segments.tree import read_definition
from contacts.cleaning.referrals import refer
from contacts.events import TAGGED
from contacts.importing import bulk
from contacts.models import Contact
from contacts.tags import MAX_TAGS
from crm.bulk import save_all
from crm.errors import Refusal
from crm.events.alerts import raise_alert
from crm.events.outbox import publish


def take_step(step: Step, people: list[Enrolment], now: datetime) -> None:
    """Call under lock_workspace(). The passage, the message and the person's new place commit together."""
    sequence = step.sequence
    owed = places.next_steps(sequence, people)
    places.move_on(sequence, [person for person in people if owed[person.pk] != step], now)
    people = [person for person in people if owed[person.pk] == step]

    results = _results(step, people, now)
    passages = [{"enrolment_id": pk, "result": result} for pk, result in results.items()]
    bulk.insert(Passage, passages, step_id=step.pk, at=now)
    late = {person.contact_id for person in people if _is_late(step, person, now)}
    if step.otherwise == Otherwise.LEAVE:
        unfit = [pk for pk, result in results.items() if result in (Result.CONDITION, Result.BROKEN)]
        left = set(exits.leave(Enrolment.unscoped.filter(pk__in=unfit), Exit.CONDITION, now))
        people = [person for person in people if person.pk not in left]
    after_stale = places.next_steps(sequence, [person for person in people if results[person.pk] == Result.STALE])
    for person in people:
        # A step that would have gone together with a stale one is as late as that.
        upcoming = after_stale.get(person.pk)
        person.since = person.since + step.wait if upcoming and not upcoming.wait else now
        if step.sends and results[person.pk] != Result.CONDITION:
            # Also when it is dropped, so that the next step finds that it was not delivered.
            person.message_key = messages.key_of(person.pk, step.pk)

    taking = [person for person in people if results[person.pk] == Result.TAKEN]
    if taking and step.action == Action.TAG:
        _tag(step, taking, late, now)
    elif taking:
        _act(step, taking, now)
    places.move_on(sequence, [person for person in people if person.state == State.WAITING], now)


def _results(step: Step, people: list[Enrolment], now: datetime) -> dict[int, Result]:
    try:
        fitting = _fitting(step, people, now)
    except Refusal as problem:
        title = f"A step of “{step.sequence}” is being skipped"
        raise_alert(f"sequence-step:{step.pk}", title, f"Edit its condition. {problem.message}", step.sequence.link)
        return dict.fromkeys((person.pk for person in people), Result.BROKEN)
    results = {}
    for person in people:
        if person.pk not in fitting:
            results[person.pk] = Result.CONDITION
        else:
            results[person.pk] = Result.STALE if step.sends and _is_late(step, person, now) else Result.TAKEN
    return results


def _is_late(step: Step, person: Enrolment, now: datetime) -> bool:
    return now - max(person.since + step.wait, step.retimed_at) > step.sequence.stale_after


def _fitting(step: Step, people: list[Enrolment], now: datetime) -> set[int]:
    if step.condition:
        matching = with_ids(step.sequence, _contact_ids(people)).filter(read_definition(step.condition).as_q(now))
        ids = set(matching.values_list("pk", flat=True))
        people = [person for person in people if person.contact_id in ids]
    asks = step.previous != Previous.ANY
    earlier = messages.messages_with([person.message_key for person in people] if asks else [])
    return {person.pk for person in people if messages.BECAME_OF_IT[step.previous](earlier.get(person.message_key))}


def _tag(step: Step, people: list[Enrolment], late: set[int | None], now: datetime) -> None:
    """A tag that comes days late is announced as an import's is, so that no rule starts on it unasked."""
    lacking = with_ids(step.sequence, _contact_ids(people)).filter(tags__len__lt=MAX_TAGS)
    ids = set(lacking.exclude(tags__contains=[step.tag]).values_list("pk", flat=True))
    tags = Func(F("tags"), Value(step.tag), function="array_append")
    Contact.unscoped.filter(pk__in=ids).update(tags=tags, updated_at=now)
    for some, in_bulk in [(ids - late, False), (ids.intersection(late), True)]:
        if some:
            publish(TAGGED, contact_ids=sorted(some), tags=[step.tag], in_bulk=in_bulk)


def _act(step: Step, people: list[Enrolment], now: datetime) -> None:
    if step.action == Action.CLEANING:
        refer(_contact_ids(people), f"Sent here by “{step.sequence}”", now)
    else:
        messages.queue_messages(step, list(messages.draft_messages(step, people, now).values()))
        for person in people:
            person.state = State.SENDING
        save_all(people, places.CHANGING_FIELDS)


def _contact_ids(people: Iterable[Enrolment]) -> list[int]:
    return [person.contact_id for person in people if person.contact_id]
