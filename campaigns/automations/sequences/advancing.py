"""The background work of sequences: one bounded turn for each step that has people to move."""

from datetime import datetime

from django.db.models import DateTimeField, ExpressionWrapper, OuterRef, Q, QuerySet, Value

from campaigns.automations.sequences import exits, holds, taking
from campaigns.automations.sequences.enrolling import PEOPLE_PER_STEP, any_of
from campaigns.automations.sequences.models import UNDER_WAY, Enrolment, Exit, SequenceStatus, State, Step
from contacts.importing import bulk
from crm.wakeups import isolated
from crm.workspaces.tenancy import in_workspace, lock_workspace

PEOPLE_PER_TURN = 500


def advance(now: datetime) -> bool:
    """True if anybody moved, so that there may be more to do."""
    moved = False
    for step in steps_with_work(now).select_related("workspace"):
        with isolated(f"Sequence step {step.pk}"), in_workspace(step.workspace):
            moved |= _take_a_turn(step.pk, now)
    return moved


def steps_with_work(now: datetime) -> QuerySet[Step]:
    here = Enrolment.unscoped.filter(step=OuterRef("pk"))
    began_by = ExpressionWrapper(Value(now) - OuterRef("wait"), output_field=DateTimeField())
    is_due = (
        any_of(here.filter(state=State.WAITING, since__lte=began_by))
        | any_of(here.filter(state=State.HELD, check_at__lte=now))
        | any_of(here.filter(holds.has_gone(now), state=State.SENDING))
    )
    is_abandoned = Q(sequence__status=SequenceStatus.STOPPED) & any_of(here.filter(state__in=UNDER_WAY))
    return Step.unscoped.filter(Q(sequence__status=SequenceStatus.LIVE) & is_due | is_abandoned)


def _take_a_turn(step_id: int, now: datetime) -> bool:
    here = Enrolment.unscoped.filter(step=step_id)
    # Found before taking the lock, as it may mean looking at every queued message.
    gone = _first(here.filter(holds.has_gone(now), state=State.SENDING))
    with lock_workspace():
        bulk.plan_for_growing_tables()
        step = Step.objects.select_related("sequence", "template", "batch__channel").get(pk=step_id)
        if step.sequence.status == SequenceStatus.STOPPED:
            some = here.filter(state__in=UNDER_WAY).values("pk")[:PEOPLE_PER_STEP]
            return bool(exits.leave(Enrolment.unscoped.filter(pk__in=some), Exit.STOPPED, now))
        if step.sequence.status != SequenceStatus.LIVE:
            return False
        settling = _first(here.filter(holds.has_gone(now), pk__in=gone, state=State.SENDING))
        settling += _first(here.filter(state=State.HELD, check_at__lte=now))
        due = _first(here.filter(state=State.WAITING, since__lte=now - step.wait).order_by("since"))
        left = exits.apply_exits(step.sequence, settling + due, now)
        for work, ids in [(holds.settle, settling), (taking.take_step, due)]:
            if people := list(Enrolment.unscoped.filter(pk__in=set(ids) - left)):
                work(step, people, now)
    return bool(settling or due)


def _first(people: QuerySet[Enrolment]) -> list[int]:
    return list(people.values_list("pk", flat=True)[:PEOPLE_PER_TURN])
