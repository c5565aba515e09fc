"""Whom a rule would touch, by playing recent events against people as they are now. It writes nothing."""

from dataclasses import dataclass
from datetime import datetime

from campaigns import previews
from campaigns.automations import texts
from campaigns.automations.rules.actions.base import channel_for
from campaigns.automations.rules.actions.sending import Send, exemptions_of, fillings_for, template_of
from campaigns.automations.rules.models import RESTS, Result, Rule
from campaigns.automations.rules.parts import Spec
from campaigns.automations.rules.running import conditions_of
from campaigns.automations.rules.triggers import TRIGGERS
from campaigns.automations.rules.triggers.base import MOST_IN_A_DRY_RUN, Happening
from contacts.models import Contact
from crm.errors import Refusal
from deliveries import filling, singles
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.verdict_words import words_for

PEOPLE_SHOWN = 25


@dataclass(frozen=True)
class Touch:
    contact: Contact
    summary: str
    at: datetime
    # The rule's first message as they would read it, and why it would not go at once.
    message: str
    obstacle: str


@dataclass(frozen=True)
class DryRun:
    tried_on: str
    events: int
    firings: int
    people: int
    conditions_not_met: int
    too_soon: int
    sample: list[Touch]
    # There were more events than it looks at.
    is_cut_short: bool
    most: int = MOST_IN_A_DRY_RUN


def dry_run(rule: Rule, now: datetime) -> DryRun:
    trigger, conditions = TRIGGERS[rule.when["type"]], conditions_of(rule)
    recent = trigger.recent(rule.when, now)
    events = [each for each in recent if not trigger.miss(rule.when, each)]
    people = Contact.objects.filter(pk__in={each.contact_id for each in events})
    meeting = set((people.filter(conditions.as_q(now)) if conditions else people).values_list("pk", flat=True))
    results, latest = [], dict[int, Happening]()
    for event in sorted(events, key=lambda each: each.at):
        before = latest.get(event.contact_id)
        if event.contact_id not in meeting:
            results.append(Result.CONDITION)
        elif before and rule.repeat in RESTS and event.at - before.at < RESTS[rule.repeat]:
            results.append(Result.TOO_SOON)
        else:
            results.append(Result.FIRED)
            latest[event.contact_id] = event
    shown = sorted(latest.values(), key=lambda each: abs(now - each.at))[:PEOPLE_SHOWN]
    contacts = Contact.objects.in_bulk([each.contact_id for each in shown])
    return DryRun(
        tried_on=trigger.tried_on,
        is_cut_short=len(recent) >= MOST_IN_A_DRY_RUN,
        events=len(events),
        firings=results.count(Result.FIRED),
        people=len(latest),
        conditions_not_met=results.count(Result.CONDITION),
        too_soon=results.count(Result.TOO_SOON),
        sample=[_touch(rule, contacts[each.contact_id], each, now) for each in shown if each.contact_id in contacts],
    )


def _touch(rule: Rule, contact: Contact, event: Happening, now: datetime) -> Touch:
    message = obstacle = ""
    if spec := next((each for each in rule.then if each["type"] == Send.type), None):
        try:
            message, obstacle = _message(rule, spec, contact, event, now)
        except Refusal as refusal:
            obstacle = refusal.message
    return Touch(contact, event.summary, event.at, message, obstacle)


def _message(rule: Rule, spec: Spec, contact: Contact, event: Happening, now: datetime) -> tuple[str, str]:
    template, them = template_of(spec), Contact.objects.filter(pk=contact.pk)
    fillings = fillings_for(template, spec, event.values) if template else {}
    if template:
        text = previews.sample(template, fillings, them).preview.body
    else:
        text = texts.fill(spec["text"], contact, event.values)
    intent = Intent(channel_for(spec, contact.pk, event.facts), template, exemptions=frozenset(exemptions_of(rule)))
    values = filling.expressions(template, fillings) if template else {}
    gate = Gate.for_contacts(intent, them, now, deadline=now + singles.lifetime(), values=values)
    verdict = them.values_list(gate.verdict(), flat=True).first()
    # Their message would have opened the window, though it may have closed since.
    is_reply = TRIGGERS[rule.when["type"]].opens_window and event.facts["channel"] == str(intent.channel.pk)
    if not verdict or (is_reply and verdict["code"] in ("window_closed", "quiet_hours", "frequency_cap")):
        return text, ""
    return text, f"{'Would wait' if verdict['waits'] else 'Would be left out'}: {words_for(verdict, now).title}"
