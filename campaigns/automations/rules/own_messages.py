"""What the packages below ask about a rule's messages."""

from datetime import datetime

from django.db.models import QuerySet

from campaigns.automations.rules.models import CAUSE, Firing, Rule
from campaigns.automations.rules.triggers import TRIGGERS
from campaigns.automations.rules.triggers.messages import occasion_of
from contacts.consent_settings.models import settings_of
from contacts.replies import Reading, read_reply
from deliveries.models import Batch, Delivery, InboundMessage, Status


def has_answered(message: InboundMessage) -> bool:
    firings = Firing.objects.filter(contact_id=message.contact_id, occasion=occasion_of(message))
    keys = [key for effects in firings.values_list("effects", flat=True) for key in effects]
    return Delivery.objects.filter(key__in=keys).exclude(status__in=[Status.SUPPRESSED, Status.CANCELLED]).exists()


def is_for_opting_out(message: Delivery, label: str) -> bool | None:
    """The workspace's own opt-out keywords count under an offer, and not under an order."""
    if message.batch is None or not message.batch.cause.startswith(CAUSE):
        return None
    rule = _rule_of(message.batch)
    named = [each.casefold() for spec in (rule.then if rule else []) for each in spec.get("opt_out_buttons", [])]
    keywords = settings_of(message.workspace).opt_out_keywords if message.is_marketing else []
    return label.casefold() in named or read_reply(label, opt_out_keywords=keywords) is Reading.OPT_OUT


def withdraw_lapsed(batch: Batch, about_to_go: QuerySet[Delivery], now: datetime) -> None:
    """A cart reminder that waited out the night must not reach somebody who has bought meanwhile."""
    rule = _rule_of(batch) if batch.cause.startswith(CAUSE) else None
    if rule is None or not (trigger := TRIGGERS[rule.when["type"]]).withdraws:
        return
    people = dict(about_to_go.values_list("key", "contact"))
    firings = rule.firings.filter(contact_id__in=people.values(), effects__overlap=list(people))
    for firing in firings.filter(facts__trigger=trigger.type).select_related("contact"):
        if lapse := trigger.lapse(rule.when, firing):
            about_to_go.filter(key__in=firing.effects).update(status=Status.CANCELLED, verdict=None)
            firing.reason = f"Its message was withdrawn before it left. {lapse}"
            firing.save(update_fields=["reason"])


def _rule_of(batch: Batch) -> Rule | None:
    return Rule.objects.filter(pk=batch.cause.removeprefix(CAUSE)).first()
