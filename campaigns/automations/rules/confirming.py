"""Imports, backfills and stale events wait for a person, who is told how many they are."""

from datetime import timedelta

from django.db.models import Count, Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from campaigns.automations.rules import timers
from campaigns.automations.rules.models import Firing, Result, Rule
from contacts.models import Contact
from crm.errors import Refusal
from crm.events.alerts import raise_alert, settle_alert
from crm.text import counted
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace

STALE_AFTER = timedelta(hours=24)
IN_BULK = "It came from an import, a backfill or a change to many contacts at once."
STALE = "It was more than a day old when the rule came to it."
PAUSED = "It had been confirmed, and the rule was paused before its turn."


def with_contact(firings: QuerySet[Firing]) -> QuerySet[Firing]:
    """Undoing an import removes contacts, and leaves their firings."""
    return firings.filter(Exists(Contact.unscoped.filter(pk=OuterRef("contact_id"))))


def unconfirmed(rule: Rule) -> QuerySet[Firing]:
    return with_contact(rule.firings.filter(result=Result.UNCONFIRMED))


def ask_to_confirm(rule: Rule) -> None:
    if unconfirmed(rule).exists():
        advice = "They are old or came in bulk, so nothing has been done. See how many, then run or dismiss them."
        raise_alert(incident_of(rule), f"Events are waiting for the rule “{rule}”", advice, rule.link)


def confirm(rule: Rule, count: int, actor: audit.Actor) -> None:
    if not rule.is_on:
        raise Refusal("This rule is paused. Turn it on first.")
    now = timezone.now()
    with lock_workspace():
        timers.run_at(rule, now + timedelta(minutes=10))  # In case this process dies before it sets the next.
    _settle(rule, count, result=Result.WAITING, is_confirmed=True, reason="")
    with lock_workspace():
        timers.run_at(rule, now)
        audit.record(actor, "rule.confirmed", f"Ran the rule “{rule}” for {counted(count, 'old or imported event')}")


def dismiss(rule: Rule, count: int, actor: audit.Actor) -> None:
    _settle(
        rule, count, result=Result.DISMISSED, reason=f"{actor.label} chose not to run it.", decided_at=timezone.now()
    )
    audit.record(actor, "rule.dismissed", f"Dismissed {counted(count, 'event')} for the rule “{rule}”")


def incident_of(rule: Rule) -> str:
    return f"{rule.cause}:confirm"


def _settle(rule: Rule, count: int, **changes: object) -> None:
    """Without the workspace's lock, as they may be a million. Any that arrive meanwhile stay unconfirmed."""
    found = unconfirmed(rule).aggregate(count=Count("pk"), newest=Max("pk"))
    if not found["count"]:
        raise Refusal("No events are waiting for this rule.", field="count")
    if found["count"] != count:
        raise Refusal(f"The number waiting is now {found['count']:,}, not {count:,}. Decide again.", field="count")
    rule.firings.filter(result=Result.UNCONFIRMED, pk__lte=found["newest"]).update(**changes)
    with lock_workspace():
        settle_alert(incident_of(rule))
        ask_to_confirm(rule)
