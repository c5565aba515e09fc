"""Making a sequence, changing its settings, and turning it on and off."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils import timezone

from campaigns.automations.sequences import steps as editing
from campaigns.automations.sequences import watching
from campaigns.automations.sequences.models import Sequence, SequenceStatus, Trigger
from campaigns.automations.sequences.wakeups import wake_sequences, wake_watcher
from campaigns.segments.saving import tree_of
from contacts.figures import is_large
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace
from deliveries import batches
from deliveries.models import Batch, Exemption

MOST_STALE_HOURS = 24 * 14
# Warm-up protects the number from just such a crowd as a confirmed import, and a sequence has no trial waves.
LIFTABLE = [Exemption.FREQUENCY_CAP, Exemption.QUIET_HOURS]


def create_sequence(actor: audit.Actor, *, steps: Iterable[Mapping[str, Any]] = (), **values: Any) -> Sequence:
    """A draft, until it is turned on."""
    usual = min(current_workspace().message_lifetime_hours, MOST_STALE_HOURS)
    with lock_workspace():
        sequence = Sequence(**{"stale_hours": usual} | values)
        _save(sequence)
        for index, step in enumerate(steps):
            try:
                editing.append_step(sequence, **step)
            except Refusal as problem:
                field = f"steps.{index}.{problem.field}" if problem.field else "steps"
                raise Refusal(f"Step {index + 1}: {problem.message}", field=field) from None
        audit.record(actor, "sequence.created", f"Made the sequence “{sequence}”")
    return sequence


def create_live_sequence(actor: audit.Actor, **values: Any) -> Sequence:
    if not values.get("steps"):
        raise Refusal("Give at least one step, or make it a draft.", field="steps")
    turn_on(sequence := create_sequence(actor, **values), actor)
    return sequence


def change_sequence(sequence: Sequence, actor: audit.Actor, **values: Any) -> None:
    with lock_workspace():
        editing.must_be_editable(sequence)
        if values.get("channel", sequence.channel) != sequence.channel:
            raise Refusal("A sequence cannot change its number. Make a new one.", field="channel")
        before = sequence.trigger, sequence.segment, sequence.tag
        for name, value in values.items():
            setattr(sequence, name, value)
        _save(sequence)
        editing.label_batches(sequence)
        audit.record(actor, "sequence.changed", f"Changed the settings of “{sequence}”")
        is_retriggered = before != (sequence.trigger, sequence.segment, sequence.tag)
        if is_retriggered:
            sequence.looked_at = None
            _watch(sequence)
    if is_retriggered:
        watching.forget(sequence)
        _look(sequence)


def turn_on(sequence: Sequence, actor: audit.Actor) -> None:
    """Start a draft, or resume after a pause."""
    with lock_workspace():
        editing.must_be_editable(sequence)
        if not sequence.current_steps():
            raise Refusal("This sequence has no steps. Add one, then turn it on.", field="steps")
        _set_status(sequence, SequenceStatus.LIVE, actor, "Turned on")
        _watch(sequence)
    _look(sequence)


def pause(sequence: Sequence, actor: audit.Actor) -> None:
    """Everybody keeps their place, and queued messages stop."""
    with lock_workspace():
        editing.must_be_editable(sequence)
        if not sequence.is_running:
            raise Refusal("This sequence is a draft, so there is nothing to pause.")
        _set_status(sequence, SequenceStatus.PAUSED, actor, "Paused")


def stop(sequence: Sequence, actor: audit.Actor) -> None:
    """For good. Everybody leaves, and the figures stay."""
    with lock_workspace():
        editing.must_be_editable(sequence)
        _set_status(sequence, SequenceStatus.STOPPED, actor, "Stopped")
        for batch in _batches(sequence):
            batches.cancel(batch)
    watching.forget(sequence)


def delete_draft(sequence: Sequence, actor: audit.Actor) -> None:
    with lock_workspace():
        editing.must_be_editable(sequence)
        if sequence.is_running:
            raise Refusal("This sequence has been turned on, so its figures are kept. Stop it instead.")
        unused = [batch.pk for batch in _batches(sequence)]
        sequence.delete()
        Batch.objects.filter(pk__in=unused).delete()
        audit.record(actor, "sequence.deleted", f"Deleted the draft sequence “{sequence}”")


def lift_rules(sequence: Sequence, exemptions: list[str], actor: audit.Actor) -> None:
    """An admin's decision, for this sequence alone. It replaces the earlier one."""
    with lock_workspace():
        editing.must_be_editable(sequence)
        sequence.exemptions = [rule.value for rule in LIFTABLE if rule in exemptions]
        sequence.save(update_fields=["exemptions"])
        for batch in _batches(sequence):
            batches.set_exemptions(batch, sequence.exemptions)
        for step in sequence.current_steps():
            editing.check_holds_again(step)
        lifted = "; ".join(Exemption(rule).label.lower() for rule in sequence.exemptions) or "no rule"
        audit.record(actor, "sequence.rules_lifted", f"For the sequence “{sequence}”, lifted {lifted}")


def _save(sequence: Sequence) -> None:
    sequence.segment = sequence.segment if sequence.trigger == Trigger.SEGMENT else None
    sequence.tag = sequence.tag.strip() if sequence.trigger == Trigger.TAG else ""
    if sequence.trigger == Trigger.SEGMENT and sequence.segment is None:
        raise Refusal("Choose the segment that people join from.", field="segment")
    if sequence.trigger == Trigger.TAG and not sequence.tag:
        raise Refusal("Give the tag that starts it.", field="tag")
    if not 1 <= sequence.stale_hours <= MOST_STALE_HOURS:
        raise Refusal(f"Give from 1 to {MOST_STALE_HOURS} hours.", field="stale_hours")
    if sequence.segment:
        tree_of(sequence.segment)
    sequence.save()


def _set_status(sequence: Sequence, status: SequenceStatus, actor: audit.Actor, verb: str) -> None:
    if sequence.status != status:
        sequence.status = status
        sequence.save(update_fields=["status"])
        for batch in _batches(sequence):
            batches.set_paused(batch, paused=status == SequenceStatus.PAUSED)
        audit.record(actor, f"sequence.{status}", f"{verb} the sequence “{sequence}”")
        wake_sequences()


def _watch(sequence: Sequence) -> None:
    """The caller sees to a look at once. This has the sweep do so if that is cut short."""
    sequence.next_look_at = None if sequence.trigger == Trigger.NONE else timezone.now() + watching.LOOK_EVERY
    sequence.save(update_fields=["next_look_at", "looked_at"])


def _look(sequence: Sequence) -> None:
    if sequence.status != SequenceStatus.LIVE or sequence.trigger == Trigger.NONE:
        return
    if is_large():
        Sequence.objects.filter(pk=sequence.pk).update(next_look_at=timezone.now())
        wake_watcher()
    else:
        watching.look(sequence, timezone.now())
    sequence.refresh_from_db()


def _batches(sequence: Sequence) -> list[Batch]:
    return [step.batch for step in sequence.steps.select_related("batch") if step.batch]
