"""Making, changing, pausing and deleting rules."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.automations.rules import confirming, timers
from campaigns.automations.rules.actions import ACTIONS
from campaigns.automations.rules.actions.sending import exemptions_of
from campaigns.automations.rules.models import Result, Rule
from campaigns.automations.rules.parts import Spec, read_spec
from campaigns.automations.rules.triggers import TRIGGERS, dates
from campaigns.segments.tree import read_definition
from campaigns.studio.uses import Use
from crm.errors import Refusal
from crm.events.alerts import settle_alert
from crm.events.models import Alert
from crm.whatsapp import content
from crm.whatsapp.models import Template
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace
from deliveries import batches

MAX_RULES, MAX_ACTIONS = 200, 10


def draft_rule(**details: Any) -> Rule:
    """Checked, and not saved."""
    rule = Rule(workspace=current_workspace())
    with transaction.atomic():
        _take(rule, details)
        # Checking a rule marks its files as kept for good, which would put them beyond erasing.
        transaction.set_rollback(True)
    return rule


def create_rule(actor: audit.Actor, **details: Any) -> Rule:
    with lock_workspace():
        if Rule.objects.count() >= MAX_RULES:
            raise Refusal(f"A workspace can have {MAX_RULES} rules. Delete one that you no longer need.")
        rule = Rule(workspace=current_workspace())
        _take(rule, details)
        rule.save()
        _set_timers(rule)
        audit.record(actor, "rule.created", f"Made the rule “{rule}”{_cap_note(rule)}")
    return rule


def change_rule(rule: Rule, actor: audit.Actor, **details: Any) -> None:
    """Messages that it has queued already stay as they are."""
    with lock_workspace():
        _refresh(rule)
        when, was_on, skipped_cap = rule.when, rule.is_on, rule.skips_frequency_cap
        _take(rule, details)
        if rule.when["type"] != when["type"] or rule.is_on > was_on:
            rule.listening_since = timezone.now()
        rule.save()
        _follow_new_trigger(rule, when)
        if rule.when != when or rule.is_on != was_on:
            _set_timers(rule)
        if rule.is_on < was_on:
            backlog = rule.firings.filter(result=Result.WAITING, is_confirmed=True)
            backlog.update(result=Result.UNCONFIRMED, is_confirmed=False, reason=confirming.PAUSED)
        rule.batches().update(label=rule.name)
        for batch in rule.batches():
            batches.set_paused(batch, paused=not rule.is_on)
            if rule.skips_frequency_cap != skipped_cap:
                batches.set_exemptions(batch, exemptions_of(rule))
        settle_alert(f"{rule.cause}:broken")
        verb = "Changed" if rule.is_on == was_on else "Turned on" if rule.is_on else "Paused"
        audit.record(actor, "rule.changed", f"{verb} the rule “{rule}”{_cap_note(rule)}")


def delete_rule(rule: Rule, actor: audit.Actor) -> None:
    """Its log goes with it, and its messages that have not left are cancelled."""
    with lock_workspace():
        _refresh(rule)
        for batch in rule.batches():
            batches.cancel(batch)
        rule.batches().update(link="")
        timers.cancel(rule)
        Alert.objects.filter(incident__startswith=f"{rule.cause}:", closed_at=None).update(closed_at=timezone.now())
        audit.record(actor, "rule.deleted", f"Deleted the rule “{rule}”")
        rule.delete()


def uses_of(template: Template) -> list[Use]:
    rules = Rule.objects.filter(then__contains=[{"template": str(template.pk)}]).order_by("pk")
    return [Use(f"The rule “{rule}”", rule.link, partial(_repoint, rule, template)) for rule in rules]


def _take(rule: Rule, details: dict[str, Any]) -> None:
    for name, value in details.items():
        setattr(rule, name, value)
    if "when" in details:
        rule.when = read_spec(TRIGGERS, rule.when, "when")
    if details.get("condition") is not None:
        try:
            rule.condition = read_definition(rule.condition).as_json()
        except Refusal as problem:
            raise Refusal(problem.message, field=(problem.field or "").replace("definition", "condition")) from None
    if details.keys() & {"when", "then"}:
        if not isinstance(rule.then, list) or not 0 < len(rule.then) <= MAX_ACTIONS:
            raise Refusal(f"A rule needs 1 to {MAX_ACTIONS} actions.", field="then")
        rule.then = [_read_action(rule, each, f"then.{position}") for position, each in enumerate(rule.then)]


def _read_action(rule: Rule, given: object, place: str) -> Spec:
    spec = read_spec(ACTIONS, given, place)
    try:
        ACTIONS[spec["type"]].check(spec, TRIGGERS[rule.when["type"]])
    except Refusal as problem:
        raise Refusal(problem.message, field=f"{place}.{problem.field or 'type'}") from None
    return spec


def _follow_new_trigger(rule: Rule, before: Spec) -> None:
    """What waits is judged by the new settings when its turn comes. Another kind of trigger could not judge it."""
    undecided = rule.firings.filter(result__in=[Result.WAITING, Result.UNCONFIRMED])
    if rule.when["type"] != before["type"]:
        undecided.update(result=Result.LAPSED, reason="The rule's trigger was changed.", decided_at=timezone.now())
        settle_alert(confirming.incident_of(rule))
    elif rule.when != before and (delay := TRIGGERS[before["type"]].delay(rule.when)):
        undecided.update(due_at=F("happened_at") + delay)


def _set_timers(rule: Rule) -> None:
    timers.cancel(rule)
    now = timezone.now()
    if rule.is_on and rule.firings.filter(result=Result.WAITING).exists():
        timers.run_at(rule, now)
    if rule.is_on and rule.when["type"] == dates.Date.type:
        timers.look_on(rule, dates.first_day(rule.when, now))


def _refresh(rule: Rule) -> None:
    if not Rule.objects.filter(pk=rule.pk).exists():
        raise Refusal("Somebody has just deleted this rule.")
    rule.refresh_from_db()


def _cap_note(rule: Rule) -> str:
    return ", which lifts the frequency cap" if rule.skips_frequency_cap else ""


def _repoint(rule: Rule, old: Template, new: Template, actor: audit.Actor) -> None:
    keys, labels = {each.key for each in content.variables_of(new)}, content.quick_replies(new)
    with lock_workspace():
        _refresh(rule)
        for spec in rule.then:
            if spec.get("template") == str(old.pk):
                spec["template"] = str(new.pk)
                spec["variables"] = {key: value for key, value in spec.get("variables", {}).items() if key in keys}
                spec["opt_out_buttons"] = [each for each in spec.get("opt_out_buttons", []) if each in labels]
        change_rule(rule, actor, then=rule.then)
