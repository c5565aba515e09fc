"""From an event to a firing for each rule that waits for it. Hearing the same event again adds nothing."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.automations.rules import confirming, running, timers
from campaigns.automations.rules.models import Firing, Result, Rule
from campaigns.automations.rules.triggers import TRIGGERS, dates
from campaigns.automations.rules.triggers.base import Happening
from campaigns.automations.sequences.enrolling import in_steps
from contacts.models import Contact
from crm.events.outbox import event_being_handled
from crm.workspaces.tenancy import lock_workspace


def topics_wanted(kind: str) -> bool | set[str]:
    wanted: set[str] = set()
    for when in _listening_to(kind).values_list("when", flat=True):
        topics = TRIGGERS[when["type"]].topics(when)
        if topics is None:
            return True
        wanted |= topics
    return wanted


def hear(**payload: Any) -> None:
    event = event_being_handled()
    with lock_workspace():
        rules = list(_listening_to(event.kind).filter(listening_since__lte=event.created_at).order_by("pk"))
        happenings = {name: TRIGGERS[name].happenings(payload) for name in {rule.when["type"] for rule in rules}}
        for rule in rules:
            trigger = TRIGGERS[rule.when["type"]]
            note(rule, [each for each in happenings[trigger.type] if not trigger.miss(rule.when, each)])


def hear_message(**payload: Any) -> None:
    """Under a name of its own it has a lane of its own, so that no import keeps a customer waiting."""
    hear(**payload)


def look_for_dates(rule_id: int, day: str) -> None:
    """One day at a time, so that each day lost to downtime is still put to a person."""
    live = Rule.objects.filter(pk=rule_id, is_on=True, when__type=dates.Date.type)
    today, rule = date.fromisoformat(day), live.first()
    if rule is None:
        return
    people = list(dates.people_due(rule.when, today))
    with lock_workspace():
        if not timers.timers_of(rule_id, timers.LOOK).filter(pk=event_being_handled().pk).exists():
            return  # It was changed meanwhile, and has another timer.
        for some in in_steps(people):
            note(rule, [dates.on_day(rule.when, pk, today) for pk in some])
        timers.look_on(rule, today + timedelta(1))


def note(rule: Rule, happenings: list[Happening]) -> None:
    """Call under lock_workspace(). One person's event is acted on at once, and a crowd's in steps."""
    if not happenings:
        return
    present = set(Contact.objects.filter(pk__in=[each.contact_id for each in happenings]).values_list("pk", flat=True))
    now, delay = timezone.now(), TRIGGERS[rule.when["type"]].delay(rule.when)
    firings = [_firing(rule, each, delay) for each in happenings if each.contact_id in present]
    if delay:
        for firing in firings:
            _forget_earlier_report(firing)
    Firing.objects.bulk_create(firings, ignore_conflicts=True)
    if any(each.result == Result.UNCONFIRMED for each in firings):
        confirming.ask_to_confirm(rule)
    waiting = [each for each in firings if each.result == Result.WAITING]
    if len(waiting) == 1 and waiting[0].due_at <= now:
        running.run(rule, rule.firings.filter(occasion=waiting[0].occasion))
    elif waiting:
        timers.run_at(rule, max(now, min(each.due_at for each in waiting)))


def _firing(rule: Rule, happening: Happening, delay: timedelta) -> Firing:
    return Firing(
        workspace_id=rule.workspace_id,
        rule=rule,
        contact_id=happening.contact_id,
        occasion=happening.occasion,
        happened_at=happening.at,
        summary=happening.summary,
        values=happening.values,
        facts=happening.facts | {"trigger": rule.when["type"]},
        due_at=happening.at + delay,
        result=Result.UNCONFIRMED if happening.in_bulk else Result.WAITING,
        reason=confirming.IN_BULK if happening.in_bulk else "",
    )


def _forget_earlier_report(firing: Firing) -> None:
    """They have been back since, so the wait begins again, unless the rule has acted."""
    is_open = Q(result=Result.WAITING, is_confirmed=False, happened_at__lte=firing.happened_at) | Q(
        result__in=[Result.WAITING, Result.UNCONFIRMED, Result.LAPSED], happened_at__lt=firing.happened_at
    )
    if firing.result == Result.WAITING:
        Firing.objects.filter(is_open, rule=firing.rule, occasion=firing.occasion).delete()


def _listening_to(kind: str) -> QuerySet[Rule]:
    types = [trigger.type for trigger in TRIGGERS.values() if trigger.kind == kind]
    return Rule.objects.filter(is_on=True, when__type__in=types)
