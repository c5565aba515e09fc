"""Adding, changing, moving and deleting steps, also while people are in the sequence."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from django.utils import timezone

from campaigns.automations import texts
from campaigns.automations.sequences import places
from campaigns.automations.sequences.advancing import PEOPLE_PER_TURN
from campaigns.automations.sequences.models import Action, Enrolment, Sequence, SequenceStatus, State, Step
from campaigns.automations.sequences.wakeups import wake_sequences
from campaigns.segments.tree import read_definition
from campaigns.studio.uses import Use
from crm.errors import Refusal
from crm.events.alerts import close_alert
from crm.whatsapp.content import variables_of
from crm.whatsapp.models import Template
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries import batches, filling
from deliveries.models import Batch
from deliveries.singles import MAX_TEXT_LENGTH

MAX_STEPS = 30
LONGEST_WAIT = timedelta(days=730)
LONGEST_PATIENCE = timedelta(days=30)


def add_step(sequence: Sequence, actor: audit.Actor, *, number: int | None = None, **values: Any) -> Step:
    """At the end, or so that it becomes step `number`. Those who are already past that point do not get it."""
    with _editing(sequence, actor, "Added a step to"):
        step = append_step(sequence, **values)
        _arrange(sequence, step, number)
    _reseat(sequence)
    return step


def append_step(sequence: Sequence, **values: Any) -> Step:
    """Under lock_workspace(). The caller writes the audit entry."""
    if len(sequence.current_steps()) >= MAX_STEPS:
        raise Refusal(f"A sequence can have {MAX_STEPS} steps. End this one with a tag that starts another.")
    step = Step(sequence=sequence, position=sequence.steps.count(), **values)
    _save(step)
    if step.sends:
        step.batch = Batch.objects.create(
            channel=sequence.channel,
            template=step.template,
            cause=f"sequence:{sequence.pk}:{step.pk}",
            link=sequence.link,
            is_campaign=False,
            paused=sequence.status == SequenceStatus.PAUSED,
            exemptions=sequence.exemptions,
        )
        step.save(update_fields=["batch"])
    label_batches(sequence)
    return step


def change_step(step: Step, actor: audit.Actor, **values: Any) -> None:
    """A message that is already queued goes as it was."""
    with _editing(step.sequence, actor, "Changed a step of", step):
        if values.get("action", step.action) != step.action:
            raise Refusal("A step cannot change its kind. Add a new one, and delete this one.", field="action")
        if values.get("wait", step.wait) < step.wait:
            step.retimed_at = timezone.now()
        for name, value in values.items():
            setattr(step, name, value)
        _save(step)
        Batch.objects.filter(pk=step.batch_id or 0).update(template=step.template)
        check_holds_again(step)


def move_step(step: Step, number: int, actor: audit.Actor) -> None:
    with _editing(step.sequence, actor, "Moved a step of", step):
        _arrange(step.sequence, step, number)
    _reseat(step.sequence)


def delete_step(step: Step, actor: audit.Actor) -> None:
    """Its queued messages are cancelled. Those who were waiting for it wait for the next instead."""
    sequence = step.sequence
    with _editing(sequence, actor, "Deleted a step of", step):
        if sequence.is_running and len(sequence.current_steps()) == 1:
            raise Refusal("This is its only step. Add another first, or stop the sequence.")
        step.is_deleted, step.wait, step.template = True, timedelta(), None
        step.save()
        if step.batch:
            batches.cancel(step.batch)
            Batch.objects.filter(pk=step.batch.pk).update(label=f"{sequence}, a deleted step")
        sequence.steps.update(retimed_at=timezone.now())
        label_batches(sequence)
        check_holds_again(step)
    _reseat(sequence)


def label_batches(sequence: Sequence) -> None:
    for number, step in enumerate(sequence.current_steps(), 1):
        if step.batch_id:
            Batch.objects.filter(pk=step.batch_id).update(label=f"{sequence}, step {number}")


def must_be_editable(sequence: Sequence) -> None:
    if not Sequence.objects.filter(pk=sequence.pk).exists():
        raise Refusal("Somebody has just deleted this sequence.")
    sequence.refresh_from_db()
    if sequence.status == SequenceStatus.STOPPED:
        raise Refusal("This sequence has been stopped for good, so it cannot change. Make a new one.")


def uses_of(template: Template) -> list[Use]:
    using = Step.objects.filter(template=template).exclude(sequence__status=SequenceStatus.STOPPED)
    return [
        Use(f"The sequence {step.batch}", step.sequence.link, partial(_repoint, step))
        for step in using.select_related("sequence__workspace", "batch")
    ]


def _repoint(step: Step, template: Template, actor: audit.Actor) -> None:
    keys = {variable.key for variable in variables_of(template)}
    kept = {key: given for key, given in step.variables.items() if key in keys}
    change_step(step, actor, template=template, variables=kept)


@contextmanager
def _editing(sequence: Sequence, actor: audit.Actor, what: str, step: Step | None = None) -> Iterator[None]:
    with lock_workspace():
        must_be_editable(sequence)
        if step:
            step.refresh_from_db()
            if step.is_deleted:
                raise Refusal("Somebody has just deleted this step.")
        yield
        if sequence.is_running:
            audit.record(actor, "sequence.changed", f"{what} “{sequence}”")
            wake_sequences()


def _save(step: Step) -> None:
    if not timedelta() <= step.wait <= LONGEST_WAIT:
        raise Refusal(f"A wait can be up to {LONGEST_WAIT.days} days. Shorten it.", field="wait")
    if not timedelta() < step.patience <= LONGEST_PATIENCE:
        raise Refusal(f"A hold can be waited for up to {LONGEST_PATIENCE.days} days.", field="patience")
    needed = {Action.TEMPLATE: "template", Action.TEXT: "text", Action.TAG: "tag"}.get(Action(step.action))
    for part in ("template", "text", "tag"):
        if bool(getattr(step, part)) != (part == needed):
            problem = f"needs a {part}" if part == needed else f"takes no {part}"
            raise Refusal(f"“{step.get_action_display()}” {problem}.", field=part)
    if len(step.text) > MAX_TEXT_LENGTH:
        raise Refusal(f"A text can have {MAX_TEXT_LENGTH:,} characters. Shorten it.", field="text")
    for name in texts.names_in(step.text):
        texts.check_field(name, "text")
    if step.template:
        filling.check(step.sequence.channel, step.template, step.variables, complete=True)
    if step.condition is not None:
        try:
            step.condition = read_definition(step.condition).as_json()
        except Refusal as problem:
            raise Refusal(problem.message, field="condition") from None
    step.save()


def _arrange(sequence: Sequence, step: Step, number: int | None) -> None:
    if number is None:
        return
    others = [each for each in sequence.steps.all() if each != step]
    behind_it = [each for each in others if not each.is_deleted][max(number, 1) - 1 :]
    others.insert(others.index(behind_it[0]) if behind_it else len(others), step)
    for position, each in enumerate(others):
        each.position, each.retimed_at = position, timezone.now()
    Step.objects.bulk_update(others, ["position", "retimed_at"])
    label_batches(sequence)


def check_holds_again(step: Step) -> None:
    Enrolment.objects.filter(step=step, state=State.HELD).update(check_at=timezone.now())
    close_alert(f"sequence-step:{step.pk}")


def _reseat(sequence: Sequence) -> None:
    """Put those who wait at the step that now comes next. If cut short, each is put right when they fall due."""
    waiting = Enrolment.unscoped.filter(sequence=sequence, state=State.WAITING).order_by("pk")
    through = 0
    while True:
        with lock_workspace():
            people = list(waiting.filter(pk__gt=through)[:PEOPLE_PER_TURN])
            owed = places.next_steps(sequence, people)
            misplaced = [person for person in people if getattr(owed[person.pk], "pk", None) != person.step_id]
            places.move_on(sequence, misplaced, timezone.now())
        if len(people) < PEOPLE_PER_TURN:
            return
        through = people[-1].pk
