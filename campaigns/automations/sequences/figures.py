"""How a sequence and each of its steps are doing, and the people behind each figure."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta

import django_filters as filters
from django.db.models import Count, Exists, OuterRef, QuerySet

from campaigns.automations.sequences.models import (
    UNDER_WAY,
    Enrolment,
    Exit,
    IfSuppressed,
    Passage,
    Result,
    Sequence,
    State,
    Step,
)
from contacts import identity
from crm.api.filters import WholeNumberFilter
from crm.text import counted
from crm.workspaces.tenancy import current_workspace
from deliveries.models import Exemption
from deliveries.outcomes import Totals, groups_of
from deliveries.slow_counts import SlowCount
from deliveries.tallying import count_of, latest_tallies

# People are so much quicker to count than messages are to read.
_PEOPLE_COUNTED_PER_ROW = 15
UNITS = {"days": timedelta(days=1), "hours": timedelta(hours=1), "minutes": timedelta(minutes=1)}
UNITS["seconds"] = timedelta(seconds=1)


def in_units(length: timedelta) -> tuple[int, str]:
    """In the largest unit that it is a whole number of."""
    unit = next((name for name, size in UNITS.items() if not length % size), "seconds")
    return length // UNITS[unit], unit


def in_words(length: timedelta) -> str:
    amount, unit = in_units(length)
    return counted(amount, unit.removesuffix("s"))


@dataclass(frozen=True)
class People:
    joined: int
    under_way: int
    finished: int
    left: int
    # Exit -> people.
    exits: dict[str, int]


@dataclass(frozen=True)
class StepFigures:
    step: Step
    number: int
    # Those at the step now, by State.
    here: dict[str, int]
    # Those who have had it, by Result.
    results: dict[str, int]
    messages: Totals


def people_of(sequences: list[Sequence]) -> dict[int, People]:
    return count_people.of([each.pk for each in sequences], rows=_size_of(sequences))


def _size_of(sequences: list[Sequence]) -> int:
    """Their messages tell roughly how many people they hold."""
    batches = Step.unscoped.filter(sequence__in=sequences).values("batch")
    return count_of(latest_tallies().filter(batch__in=batches)) // _PEOPLE_COUNTED_PER_ROW


@SlowCount
def count_people(sequence_ids: list[int]) -> dict[int, People]:
    states: dict[int, Counter[str]] = defaultdict(Counter)
    exits: dict[int, dict[str, int]] = defaultdict(dict)
    alike = Enrolment.unscoped.filter(sequence__in=sequence_ids).values_list("sequence", "state", "exit")
    for sequence_id, state, reason, people in alike.annotate(Count("pk")):
        states[sequence_id][state] += people
        if reason:
            exits[sequence_id][reason] = people
    found = {}
    for pk in sequence_ids:
        own = states[pk]
        under_way = sum(own[state] for state in UNDER_WAY)
        found[pk] = People(own.total(), under_way, own[State.FINISHED], own[State.LEFT], exits[pk])
    return found


@SlowCount
def count_steps(step_ids: list[int]) -> tuple[dict[tuple[int, str], int], dict[tuple[int, str], int]]:
    at_a_step = Enrolment.unscoped.filter(step__in=step_ids, state__in=UNDER_WAY).values_list("step", "state")
    passed = Passage.unscoped.filter(step__in=step_ids).values_list("step", "result")
    here = {(step_id, state): people for step_id, state, people in at_a_step.annotate(Count("pk"))}
    return here, {(step_id, result): people for step_id, result, people in passed.annotate(Count("pk"))}


def step_figures(sequence: Sequence) -> list[StepFigures]:
    steps = list(sequence.steps.filter(is_deleted=False).select_related("template"))
    here, results = count_steps.of([step.pk for step in steps], rows=_size_of([sequence]))
    groups = groups_of(step.batch_id for step in steps)
    return [
        StepFigures(
            step,
            number,
            {state.value: here.get((step.pk, state), 0) for state in UNDER_WAY},
            {result: results.get((step.pk, result), 0) for result in Result.values},
            Totals(group for group in groups if group.batch_id == step.batch_id),
        )
        for number, step in enumerate(steps, 1)
    ]


def cautions(sequence: Sequence, steps: list[Step]) -> dict[int, str]:
    """By step id, why the gate is likely to leave people out of it, while its author can still mend that."""
    workspace = current_workspace()
    allowed, days = workspace.frequency_cap_messages, workspace.frequency_cap_days
    if allowed and days and Exemption.FREQUENCY_CAP in sequence.exemptions:
        allowed, days = max(1, allowed // days), 1
    found, elapsed = {}, timedelta()
    offers: list[timedelta] = []
    for step in steps:
        elapsed += step.wait
        if step.text and elapsed >= timedelta(hours=24):
            found[step.pk] = "A text reaches only those who wrote to you in the last 24 hours. Use a template here."
        elif step.template and step.template.status != "APPROVED":
            found[step.pk] = f"Its template is {step.template.status.lower()} at Meta, so it cannot be sent for now."
        elif step.template and step.template.is_marketing and allowed and days:
            patience = step.patience if step.if_suppressed == IfSuppressed.WAIT else timedelta()
            if len(offers) >= allowed and elapsed + patience < offers[-allowed] + timedelta(days=days):
                cap = f"{counted(allowed, 'marketing message')} in {counted(days, 'day')}"
                found[step.pk] = (
                    f"Your frequency cap of {cap} may leave people out, unless they have just written to you. "
                    "Lengthen the wait, let this step wait for holds, or have an admin lift the cap for this sequence."
                )
            offers.append(elapsed)
    return found


class EnrolmentFilter(filters.FilterSet):
    sequence = WholeNumberFilter(field_name="sequence_id")
    state = filters.ChoiceFilter(
        method="in_state",
        choices=[("under_way", "In it now"), *State.choices],
        label="Where they are",
        empty_label="Everyone",
    )
    exit = filters.ChoiceFilter(choices=Exit.choices)
    step = WholeNumberFilter(method="at_step", label="The step that they are at, or that `result` is about")
    result = filters.ChoiceFilter(method="with_result", choices=Result.choices)
    phone = filters.CharFilter(method="with_phone", strip=False, label="Phone number")

    def in_state(self, rows: QuerySet[Enrolment], name: str, value: str) -> QuerySet[Enrolment]:
        return rows.filter(state__in=UNDER_WAY if value == "under_way" else [value])

    def at_step(self, rows: QuerySet[Enrolment], name: str, value: int) -> QuerySet[Enrolment]:
        return rows if self.form.cleaned_data.get("result") else rows.filter(step=int(value))

    def with_result(self, rows: QuerySet[Enrolment], name: str, value: str) -> QuerySet[Enrolment]:
        passages = Passage.unscoped.filter(enrolment=OuterRef("pk"), result=value)
        step = self.form.cleaned_data.get("step")
        return rows.filter(Exists(passages.filter(step=int(step)) if step else passages))

    def with_phone(self, rows: QuerySet[Enrolment], name: str, value: str) -> QuerySet[Enrolment]:
        contact = identity.find_typed(value)
        return rows.filter(contact=contact) if contact else rows.none()
