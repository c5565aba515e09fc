"""Where a person goes next. It follows from the steps that they have had, so no edit can repeat or lose one."""

from collections import defaultdict
from datetime import datetime

from campaigns.automations.sequences.models import Enrolment, Passage, Sequence, State, Step
from crm.bulk import save_all

CHANGING_FIELDS = ["state", "step_id", "since", "check_at", "message_key"]


def next_steps(sequence: Sequence, people: list[Enrolment]) -> dict[int, Step | None]:
    """By enrolment id, the first step that is owed: one added after they joined is not, if it is behind them."""
    steps = list(sequence.steps.all())
    positions, had = {step.pk: step.position for step in steps}, defaultdict(list)
    passages = Passage.unscoped.filter(enrolment__in=people).values_list("pk", "enrolment", "step")
    for _, enrolment_id, step_id in sorted(passages):
        had[enrolment_id].append(step_id)
    found = {}
    for person in people:
        reached = positions[had[person.pk][-1]] if had[person.pk] else -1
        left = (step for step in steps if not step.is_deleted and step.pk not in had[person.pk])
        found[person.pk] = next((s for s in left if s.pk <= person.newest_step or s.position > reached), None)
    return found


def move_on(sequence: Sequence, people: list[Enrolment], now: datetime) -> None:
    """Each begins the wait for their next step, from their own `since`, or finishes."""
    upcoming = next_steps(sequence, people)
    for person in people:
        step = upcoming[person.pk]
        person.step, person.check_at = step, None
        person.state, person.since = (State.WAITING, person.since) if step else (State.FINISHED, now)
    save_all(people, CHANGING_FIELDS)
