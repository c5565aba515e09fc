"""Why a rule did or did not fire, and what came of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, F, Func, IntegerField, OuterRef, QuerySet
from django.db.models.lookups import IsNull

from campaigns.automations.rules.actions import ACTIONS
from campaigns.automations.rules.confirming import unconfirmed, with_contact
from campaigns.automations.rules.models import Firing, Result, Rule
from campaigns.automations.rules.triggers import TRIGGERS
from campaigns.automations.rules.triggers.base import Happening
from campaigns.automations.rules.triggers.messages import RECEIVED, as_happenings
from contacts import identity
from contacts.models import Contact
from crm.errors import Refusal
from deliveries.models import Delivery, InboundMessage, Status
from deliveries.outcomes import latest_attempts
from deliveries.reasons import Reason, ready_to_explain, reason_for
from deliveries.slow_counts import COUNTED_LIVE, SlowCount

TONES: dict[str, str] = {
    Result.FIRED: "good",
    Result.WAITING: "faint",
    Result.UNCONFIRMED: "warn",
    Result.LOOP: "warn",
    Result.BROKEN: "bad",
}
# Beside the results: those whose message the gate left out for this reason.
NO_OPT_IN = "no_opt_in"
FILTERS = dict(Result.choices) | {NO_OPT_IN: "Skipped: no opt-in"}
_MESSAGES_EXPLAINED = 5


@dataclass(frozen=True)
class Step:
    type: str
    done: bool
    words: str
    delivery: Delivery | None
    why: Reason | None


@dataclass(frozen=True)
class Line:
    firing: Firing
    steps: list[Step]

    @property
    def tone(self) -> str:
        return TONES.get(self.firing.result, "neutral")


def sentence_of(rule: Rule, *, in_short: bool = False) -> tuple[str, list[str]]:
    """What follows "When", and what follows "then"."""
    then = [ACTIONS[each["type"]].label if in_short else ACTIONS[each["type"]].words(each) for each in rule.then]
    return TRIGGERS[rule.when["type"]].words(rule.when), then


def search(rule: Rule, *, phone: str = "", result: str = "") -> QuerySet[Firing]:
    firings = rule.firings.select_related("contact")
    if result and result not in FILTERS:
        raise Refusal(f"Give one of these results: {', '.join(FILTERS)}.", field="result")
    if phone:
        contact = identity.find_typed(phone)
        firings = firings.filter(contact_id=contact.pk) if contact else firings.none()
    if result == NO_OPT_IN:
        left_out = latest_attempts().filter(status=Status.SUPPRESSED, verdict__code=NO_OPT_IN)
        theirs = left_out.filter(batch__in=list(rule.batches()), contact=OuterRef("contact_id"))
        place = Func(OuterRef("effects"), F("key"), function="array_position", output_field=IntegerField())
        return firings.filter(Exists(theirs.filter(IsNull(place, False))))
    return firings.filter(result=result) if result else firings


def lines_of(firings: Iterable[Firing], now: datetime) -> list[Line]:
    """With each message's present state, in a fixed number of queries."""
    rows = list(firings)
    sent = ready_to_explain(latest_attempts().filter(key__in=[key for row in rows for key in row.effects]))
    explained = {each.key: (each, reason_for(each, now)) for each in sent}
    return [
        Line(
            row, [Step(s["type"], s["done"], s["words"], *explained.get(s["effect"], (None, None))) for s in row.steps]
        )
        for row in rows
    ]


def counts_of(rule: Rule) -> tuple[dict[str, int], int]:
    """The log's lines by result, and how many of them had a message left out for want of an opt-in."""
    counts, skipped = count_log.of(rule.pk, rows=rule.firings.order_by().values("pk")[: COUNTED_LIVE + 1].count())
    # Never a kept figure, as confirming takes only the exact one.
    return counts | {Result.UNCONFIRMED.value: unconfirmed(rule).count()}, skipped


@SlowCount
def count_log(rule_id: int) -> tuple[dict[str, int], int]:
    rule = Rule.objects.get(pk=rule_id)
    found = dict(with_contact(rule.firings.all()).order_by().values_list("result").annotate(Count("pk")))
    return {result: found.get(result, 0) for result in Result.values}, search(rule, result=NO_OPT_IN).count()


def messages_passed_over(rule: Rule, contact: Contact) -> list[tuple[Happening, str]]:
    """Their latest messages that are not in the log, each with why. Logging every one would drown the rest."""
    trigger = TRIGGERS[rule.when["type"]]
    if trigger.kind != RECEIVED:
        return []
    latest = as_happenings(InboundMessage.objects.filter(contact=contact), _MESSAGES_EXPLAINED)
    logged = set(rule.firings.filter(contact_id=contact.pk).values_list("occasion", flat=True))
    return [(each, _why_not(rule, each)) for each in latest if each.occasion not in logged]


def _why_not(rule: Rule, message: Happening) -> str:
    if miss := TRIGGERS[rule.when["type"]].miss(rule.when, message):
        return miss
    # Meta's times are whole seconds.
    if not rule.is_on or message.at < rule.listening_since - timedelta(seconds=1):
        return "The rule was paused, or not made yet."
    return "It matches the rule as it is now. Either the rule has changed since, or it is about to run."
