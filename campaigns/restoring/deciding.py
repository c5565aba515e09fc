"""A person's decision on the work that a restore holds. Each may be asked for twice."""

from django.db.models import F
from django.utils import timezone

from campaigns.automations.rules import timers
from campaigns.automations.rules.models import Result, Rule
from campaigns.automations.rules.triggers import dates
from campaigns.outgoing.models import CallState
from campaigns.restoring import held
from crm.text import counted
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries.assistant.models import Outcome, Reason
from deliveries.models import Status


def release(actor: audit.Actor) -> held.Held:
    """The sweeps find it all, and the gate and the rules judge it as usual, so what has grown stale does not go."""
    with lock_workspace():
        waiting = held.count()
        held.messages().update(parked=False)
        for rule in Rule.objects.filter(pk__in=held.firings().values("rule")):
            timers.run_at(rule, timezone.now())
        held.firings().update(result=Result.WAITING, reason="")
        for work in (held.events(), held.turns(), held.calls()):
            work.update(due_at=F("due_at") - held.PUT_OFF_BY)
        _record(actor, "Released", waiting)
    return waiting


def cancel(actor: audit.Actor) -> held.Held:
    now = timezone.now()
    with lock_workspace():
        waiting = held.count()
        held.messages().update(status=Status.CANCELLED, verdict=None, parked=False)
        reason = f"{actor.label} chose not to run it after a restore."
        held.firings().update(result=Result.DISMISSED, reason=reason, decided_at=now)
        # A date rule has one timer, which sets the next. Without it the rule would never fire again.
        timed = held.events().filter(subscriber=timers.LOOK).values_list("payload__rule_id", flat=True)
        for rule in Rule.objects.filter(pk__in=list(timed), is_on=True, when__type=dates.Date.type):
            timers.look_on(rule, dates.first_day(rule.when, now))
        held.events().delete()
        held.turns().update(outcome=Outcome.QUIET, reason=Reason.STALE, decided_at=now, due_at=now)
        held.calls().update(state=CallState.FAILED, due_at=now)
        _record(actor, "Cancelled", waiting)
    return waiting


def _record(actor: audit.Actor, verb: str, waiting: held.Held) -> None:
    if waiting.total:
        audit.record(actor, f"restore.{verb.lower()}", f"{verb} {counted(waiting.total, 'item')} held by a restore")
