"""A rule's later work is an outbox event that is not due yet, so nothing polls for it. Call under lock_workspace()."""

from datetime import date, datetime

from celery import signature
from django.db.models import QuerySet

from campaigns.automations.rules.models import Rule
from campaigns.automations.rules.triggers import dates
from crm.events.models import Event
from crm.wakeups import wake

RUN = "campaigns.automations.rules.running.run_due"
LOOK = "campaigns.automations.rules.hearing.look_for_dates"


def timers_of(rule_id: int, function: str) -> QuerySet[Event]:
    return Event.objects.filter(subscriber=function, payload__rule_id=rule_id)


def run_at(rule: Rule, moment: datetime) -> None:
    if not timers_of(rule.pk, RUN).filter(due_at__lte=moment).exists():
        Event.objects.create(kind="rule.due", subscriber=RUN, payload={"rule_id": rule.pk}, due_at=moment)
        wake(signature("crm.events.tasks.handle_events"))


def look_on(rule: Rule, day: date) -> None:
    timers_of(rule.pk, LOOK).delete()
    payload = {"rule_id": rule.pk, "day": day.isoformat()}
    Event.objects.create(kind="rule.day", subscriber=LOOK, payload=payload, due_at=dates.moment_on(rule.when, day))


def cancel(rule: Rule) -> None:
    (timers_of(rule.pk, RUN) | timers_of(rule.pk, LOOK)).delete()
