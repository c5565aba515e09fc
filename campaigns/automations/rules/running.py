"""Deciding a firing, and doing what its rule says. The decision and the deeds commit together, so none repeats."""

import time
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from campaigns.automations.rules import confirming, timers
from campaigns.automations.rules.actions import ACTIONS
from campaigns.automations.rules.models import RESTS, Firing, Repeat, Result, Rule
from campaigns.automations.rules.triggers import TRIGGERS
from campaigns.automations.rules.triggers.base import Happening
from campaigns.segments.tree import Group, read_definition
from contacts.models import Contact
from crm.errors import Refusal
from crm.events.alerts import raise_alert
from crm.wakeups import isolated
from crm.workspaces.tenancy import lock_workspace

LONGEST_CHAIN = 5
# More than this for one person looks like another robot, or a loop through some other system.
MOST_IN_A_ROW, ROW_WITHIN = 10, timedelta(minutes=10)
_FIRINGS_PER_STEP, _SECONDS_PER_STEP = 50, 0.2
_DECIDED = ["result", "reason", "decided_at", "steps", "effects", "chain"]

Decision = tuple[Result, str]


def run_due(rule_id: int) -> None:
    """One short step, and a timer for the next."""
    with lock_workspace():
        now = timezone.now()
        timers.timers_of(rule_id, timers.RUN).filter(due_at__lte=now).delete()
        if rule := Rule.objects.filter(pk=rule_id, is_on=True).first():
            run(rule, rule.firings.filter(due_at__lte=now))
            if next_due := rule.firings.filter(result=Result.WAITING).aggregate(first=Min("due_at"))["first"]:
                timers.run_at(rule, max(now, next_due))


def run(rule: Rule, firings: QuerySet[Firing]) -> None:
    """Call under lock_workspace(). It takes at least the first that is waiting, and stops when its time is up."""
    ends = time.monotonic() + _SECONDS_PER_STEP
    due = firings.filter(result=Result.WAITING).order_by("due_at", "pk").values_list("pk", flat=True)
    for pk in due[:_FIRINGS_PER_STEP]:
        if firing := Firing.objects.select_related("contact").filter(pk=pk).first():
            firing.rule = rule
            _run_one(firing)
        else:
            Firing.objects.filter(pk=pk).delete()  # Their import was undone.
        if time.monotonic() > ends:
            return


def conditions_of(rule: Rule) -> Group | None:
    """Refuses if a list or field that they name has gone."""
    return read_definition(rule.condition) if rule.condition else None


def _run_one(firing: Firing) -> None:
    rule = firing.rule
    with isolated(f"{firing} of rule {rule.pk}"), transaction.atomic():
        now = timezone.now()
        firing.chain = [*_chain_before(firing), rule.pk]
        firing.result, firing.reason = _decide(firing, now)
        firing.decided_at = None if firing.result == Result.UNCONFIRMED else now
        if firing.result == Result.FIRED:
            _perform(firing)
        firing.save(update_fields=_DECIDED)
        _tell_the_team(firing)
        return
    # One firing's fault must not hold up the rule's others.
    reason = "Wellsent met an unexpected fault, and did none of it. The server's log has the details."
    Firing.objects.filter(pk=firing.pk).update(result=Result.BROKEN, reason=reason, decided_at=timezone.now())


def _decide(firing: Firing, now: datetime) -> Decision:
    rule = firing.rule
    trigger = TRIGGERS[rule.when["type"]]
    event = Happening(firing.contact_id, firing.occasion, firing.happened_at, "", firing.values, firing.facts)
    if miss := trigger.miss(rule.when, event):
        return Result.LAPSED, f"The rule was changed while it waited. {miss}"
    if lapse := trigger.lapse(rule.when, firing):
        return Result.LAPSED, lapse
    if rule.pk in firing.chain[:-1]:
        return Result.LOOP, "This rule's own action led to this event, so running it again would go round in circles."
    if len(firing.chain) > LONGEST_CHAIN:
        return Result.LOOP, f"{LONGEST_CHAIN} rules in a row had led to this event, which is the most."
    try:
        if unmet := _unmet(conditions_of(rule), firing.contact_id, now):
            return Result.CONDITION, unmet
    except Refusal as problem:
        return Result.BROKEN, f"Its conditions need editing. {problem.message}"
    fired = Firing.objects.filter(rule=rule, contact_id=firing.contact_id, result=Result.FIRED)
    # One that did nothing, as for a STOP, must not use up their turn.
    acted = fired.filter(steps__contains=[{"done": True}])
    if rule.repeat in RESTS and acted.filter(decided_at__gt=now - RESTS[rule.repeat]).exists():
        return Result.TOO_SOON, f"The rule is set to: {Repeat(rule.repeat).label.lower()}."
    if not firing.is_confirmed and firing.due_at < now - confirming.STALE_AFTER:
        return Result.UNCONFIRMED, confirming.STALE
    if trigger.may_echo and fired.filter(decided_at__gt=now - ROW_WITHIN).count() >= MOST_IN_A_ROW:
        minutes = ROW_WITHIN // timedelta(minutes=1)
        return Result.LOOP, f"It had fired {MOST_IN_A_ROW} times for them in {minutes} minutes. They may be a robot."
    return Result.FIRED, ""


def _unmet(conditions: Group | None, contact_id: int, now: datetime) -> str:
    """The conditions that stood in the way; empty if none did."""
    them = Contact.objects.filter(pk=contact_id)
    if conditions is None or them.filter(conditions.as_q(now)).exists():
        return ""
    culprits = [each for each in conditions.conditions if them.filter(each.as_q(now)).exists() == conditions.is_negated]
    words = "; ".join("A group of conditions" if isinstance(each, Group) else each.words for each in culprits)
    return f"{'True of them, and must not be' if conditions.is_negated else 'Not true of them'}: {words}."


def _chain_before(firing: Firing) -> list[int]:
    if "cause" not in firing.facts:
        return []
    causes = Firing.objects.filter(contact_id=firing.contact_id, effects__contains=[firing.facts["cause"]])
    if since := firing.facts.get("cause_since"):
        causes = causes.filter(decided_at__range=(since, firing.happened_at))
    return causes.order_by("-decided_at", "-pk").values_list("chain", flat=True).first() or []


def _perform(firing: Firing) -> None:
    for position, spec in enumerate(firing.rule.then):
        action = ACTIONS[spec["type"]]
        try:
            with transaction.atomic():
                if action.reaches_them and firing.facts.get("opting_out"):
                    raise Refusal("They were opting out, and get only the confirmation of that.")
                done = action.perform(spec, firing, position)
        except Refusal as refusal:
            firing.steps.append({"type": action.type, "done": False, "words": refusal.message, "effect": ""})
        else:
            firing.steps.append({"type": action.type, "done": True, "words": done.words, "effect": done.effect})
            firing.effects += [done.effect] if done.effect else []
        # Sending applies waiting webhooks first, which may have merged them into another contact.
        firing.contact = Firing.objects.select_related("contact").get(pk=firing.pk).contact


def _tell_the_team(firing: Firing) -> None:
    rule = firing.rule
    if firing.result == Result.UNCONFIRMED:
        confirming.ask_to_confirm(rule)
    elif firing.result == Result.BROKEN:
        raise_alert(f"{rule.cause}:broken", f"The rule “{rule}” cannot run", firing.reason, rule.link)
