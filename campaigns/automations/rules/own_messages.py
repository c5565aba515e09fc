"""What the packages below ask about a rule's messages."""

from datetime import datetime

from django.db.models import QuerySet

from campaigns.automations.rules.actions import ACTIONS
from campaigns.automations.rules.models import CAUSE, Firing, Rule
from campaigns.automations.rules.triggers import TRIGGERS
from campaigns.automations.rules.triggers.base import Trigger
from campaigns.automations.rules.triggers.messages import occasion_of
from contacts.consent_settings.models import settings_of
from contacts.replies import Reading, read_reply
from deliveries.confirmations import withdraw_other_answers
from deliveries.models import Batch, Delivery, InboundMessage, Status


def has_answered(message: InboundMessage) -> bool:
    firings = Firing.objects.filter(contact_id=message.contact_id, occasion=occasion_of(message))
    steps = [step for each in firings.values_list("steps", flat=True) for step in each if step["effect"]]
    # A sequence's first message may not have been made yet.
    keys = {step["effect"] for step in steps if ACTIONS[step["type"]].reaches_them}
    unsent = Delivery.objects.filter(key__in=keys, superseded=False, status__in=[Status.SUPPRESSED, Status.CANCELLED])
    return bool(keys - set(unsent.values_list("key", flat=True)))


def is_for_opting_out(message: Delivery, label: str) -> bool | None:
    """The workspace's own opt-out keywords count under an offer, and not under an order."""
    if message.batch is None or not message.batch.cause.startswith(CAUSE):
        return None
    rule = _rule_of(message.batch)
    named = [each.casefold() for spec in (rule.then if rule else []) for each in spec.get("opt_out_buttons", [])]
    keywords = settings_of(message.workspace).opt_out_keywords if message.is_marketing else []
    return label.casefold() in named or read_reply(label, opt_out_keywords=keywords) is Reading.OPT_OUT


def withdraw_before_sending(batch: Batch, about_to_go: QuerySet[Delivery], now: datetime) -> None:
    if rule := _rule_of(batch) if batch.cause.startswith(CAUSE) else None:
        trigger = TRIGGERS[rule.when["type"]]
        # A STOP can set these off at one remove: by a tag that it earns, or by its confirmation's receipt.
        if trigger.may_echo:
            withdraw_other_answers(about_to_go)
        if trigger.withdraws:
            _withdraw_lapsed(rule, trigger, about_to_go)


def _withdraw_lapsed(rule: Rule, trigger: Trigger, about_to_go: QuerySet[Delivery]) -> None:
    """A cart reminder that waited out the night must not reach somebody who has bought meanwhile."""
    people = dict(about_to_go.values_list("key", "contact"))
    firings = rule.firings.filter(contact_id__in=people.values(), effects__overlap=list(people))
    for firing in firings.filter(facts__trigger=trigger.type).select_related("contact"):
        if lapse := trigger.lapse(rule.when, firing):
            about_to_go.filter(key__in=firing.effects).update(status=Status.CANCELLED, verdict=None)
            firing.reason = f"Its message was withdrawn before it left. {lapse}"
            firing.save(update_fields=["reason"])


def _rule_of(batch: Batch) -> Rule | None:
    return Rule.objects.filter(pk=batch.cause.removeprefix(CAUSE)).first()
