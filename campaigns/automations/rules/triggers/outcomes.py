"""What became of a message to them."""

from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework import serializers

from campaigns.automations.rules import parts
from campaigns.automations.rules.parts import Settings, Spec
from campaigns.automations.rules.triggers.base import DRY_RUN_PERIOD, MOST_IN_A_DRY_RUN, Happening, Trigger
from crm.events.outbox import event_being_handled
from crm.whatsapp.errors import explain
from deliveries.events import SETTLED
from deliveries.models import Delivery, Status
from deliveries.outcomes import Outcome, latest_attempts, outcome_of, with_outcome
from deliveries.verdict_words import words_for

# Each with its words, the news that announces it, and the deliveries that have had it.
_OUTCOMES: dict[str, tuple[str, Status, Q]] = {
    "delivered": ("delivered", Status.DELIVERED, with_outcome(Outcome.RECEIVED)),
    "read": ("read", Status.READ, Q(status=Status.READ)),
    "capped": ("capped by Meta", Status.FAILED, with_outcome(Outcome.CAPPED)),
    "unreachable": ("undeliverable (unreachable)", Status.FAILED, with_outcome(Outcome.UNREACHABLE)),
    "failed": ("refused for another reason", Status.FAILED, with_outcome(Outcome.FAILED)),
    "left_out": ("left out by the sending rules", Status.SUPPRESSED, Q(status=Status.SUPPRESSED)),
}


class OutcomeSettings(Settings):
    outcomes = serializers.ListField(
        child=serializers.ChoiceField([(key, words[0].upper() + words[1:]) for key, (words, *_) in _OUTCOMES.items()]),
        label="It is",
        allow_empty=False,
        max_length=len(_OUTCOMES),
        error_messages={"empty": "Choose at least one."},
    )


class Settled(Trigger):
    area = "messages"
    type, label, settings = "delivery", "a message to someone arrives or fails", OutcomeSettings
    kind = SETTLED
    values = {"about": ("The campaign or template", "Festive sale"), "reason": ("Why it did not arrive", "Capped")}

    def words(self, spec: Spec) -> str:
        return (
            f"a message to someone is {parts.either((_OUTCOMES[each][0] for each in spec['outcomes']), quoted=False)}"
        )

    def topics(self, when: Spec) -> set[str]:
        return {_OUTCOMES[each][1] for each in when["outcomes"]}

    def happenings(self, payload: dict[str, Any]) -> list[Happening]:
        rows = _with_details(Delivery.objects.all()).in_bulk([pk for pk, _ in payload["changes"]])
        at = event_being_handled().created_at
        return [_happening(rows[pk], news, at) for pk, news in payload["changes"] if pk in rows]

    def recent(self, when: Spec, now: datetime) -> list[Happening]:
        wanted = reduce(or_, (_OUTCOMES[each][2] for each in when["outcomes"]))
        rows = _with_details(latest_attempts().filter(wanted, created_at__gt=now - DRY_RUN_PERIOD)).order_by("-pk")
        instead = {} if "read" in when["outcomes"] else {str(Status.READ): Status.DELIVERED}
        return [
            _happening(row, instead.get(row.status, row.status), row.created_at) for row in rows[:MOST_IN_A_DRY_RUN]
        ]

    def miss(self, when: Spec, happening: Happening) -> str:
        return "" if happening.facts["outcome"] in when["outcomes"] else "It ended otherwise."


def _with_details(deliveries: QuerySet[Delivery]) -> QuerySet[Delivery]:
    return deliveries.exclude(contact=None).prefetch_related("batch", "template")


def _happening(delivery: Delivery, news: str, at: datetime) -> Happening:
    assert delivery.contact_id
    outcome, reason = str(news), ""
    if news in (Status.FAILED, Status.SUPPRESSED):
        outcome = str(outcome_of(news, delivery.error_code))
        reason = (words_for(delivery.verdict, at) if delivery.verdict else explain(delivery.error_code)).title
    about = str(delivery.batch or (delivery.template.name if delivery.template else "A reply"))
    facts = {"outcome": outcome, "cause": delivery.key, "channel": str(delivery.channel_id)}
    summary, values = f"{about}: {reason or outcome}", {"about": about, "reason": reason}
    # By the key, which a message keeps through its attempts.
    return Happening(delivery.contact_id, f"{outcome}:{delivery.key}", at, summary, values, facts)
