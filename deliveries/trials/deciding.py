"""A person's decision on a held list."""

from django.utils import timezone

from contacts.models import Source
from crm.errors import Refusal
from crm.events.alerts import close_alert
from crm.text import counted
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries.models import Batch, Trial, TrialState
from deliveries.trials import waves


def trial_named(batch: Batch | None, name: str) -> Trial:
    trials = batch.trials.select_related("source") if batch else []
    if trial := next((trial for trial in trials if trial.name == name), None):
        return trial
    raise Refusal(f"No list called “{name[:200]}” is on trial here. Give one of `held_sources`.", field="source")


def release(trial: Trial, actor: audit.Actor) -> None:
    """The rest go in full, and what was seen so far no longer counts against the list."""
    with lock_workspace():
        if _decide(trial, TrialState.RELEASED, actor) and trial.source_id:
            Source.objects.filter(pk=trial.source_id).update(released_at=timezone.now())


def drop(trial: Trial, actor: audit.Actor) -> None:
    """The rest are cancelled. The contacts stay, and the list will be held again in the next campaign."""
    with lock_workspace():
        _decide(trial, TrialState.DROPPED, actor)


def _decide(trial: Trial, decision: TrialState, actor: audit.Actor) -> bool:
    trial.refresh_from_db()
    if trial.state == decision:
        return False
    if trial.state != TrialState.HELD:
        raise Refusal(f"“{trial.name}” is not being held, so there is nothing to decide.")
    waiting = counted(waves.queued_of([trial]).count(), "message")
    trial.state = decision
    trial.save(update_fields=["state"])
    close_alert(waves.incident_of(trial))
    audit.record(actor, f"trial.{decision}", f"{decision.label} {waiting} to “{trial.name}” in “{trial.batch.label}”")
    if trial.batch.is_filled:
        waves.advance(trial.batch, timezone.now())
    return True
