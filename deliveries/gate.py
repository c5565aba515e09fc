"""The one place that decides whether a message may go: allow, wait, or suppress, with a reason.

Each rule is a SQL condition over a set of contacts or of queued deliveries, so sending, the forecast and the contact
page cannot disagree. The first rule that matches gives the verdict, and every suppression comes before every wait.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Case, Exists, F, Func, JSONField, OuterRef, Q, QuerySet, Value, When
from django.db.models.expressions import Combinable
from django.db.models.functions import JSONObject, Least
from django.db.models.lookups import GreaterThan, GreaterThanOrEqual, LessThanOrEqual

from contacts.models import Contact
from contacts.reachability import is_unreachable
from crm.counting import count_alike
from crm.whatsapp.content import variables_of
from crm.workspaces.tenancy import current_workspace
from deliveries.budgets import DAY, MESSAGING_LIMIT, WARM_UP, Budget, budgets_for, counts_toward_the_limit
from deliveries.census import Census, Headcount
from deliveries.field_values import is_blank
from deliveries.intent import Intent
from deliveries.lengths import bounds_of
from deliveries.models import Conversation, Delivery, Exemption
from deliveries.quiet_hours import quiet_until
from deliveries.recent_sends import FrequencyCap, attempted_after
from deliveries.trials.evidence import of_sources

SERVICE_WINDOW = timedelta(hours=24)
# A weekly send that comes a little early waits for the cap to clear, rather than losing the person for a week.
FREQUENCY_WAIT = timedelta(hours=48)
# The waits that end at a known time. The others last until a hold is lifted.
TIMED_WAITS = ("frequency_cap", "quiet_hours")
_ALWAYS = Q(pk__isnull=False)
_INSTANT = timedelta(microseconds=1)
# Digests are spread evenly.
_HALVES = (Q(digest__lt=UUID(int=2**127)), Q(digest__gte=UUID(int=2**127)))

Values = Mapping[str, Combinable]


@dataclass(frozen=True)
class Rule:
    code: str
    applies: Q
    waits: bool = False
    facts: dict[str, Combinable] = field(default_factory=dict)
    # The same condition, in a form that is quicker to ask of a whole audience and slower to ask of a few.
    in_bulk: Q | None = None


class Gate:
    """The rules for one intent at one moment. Make one with `for_contacts` or `for_deliveries`."""

    def __init__(
        self, intent: Intent, rows: QuerySet[Any], now: datetime, *, deadline: Combinable, values: Values
    ) -> None:
        self.intent, self.rows, self.now = intent, rows, now
        self._deadline, self._values = deadline, values
        self._to_contact = "" if rows.model is Contact else "contact__"
        self._workspace = current_workspace()

    @classmethod
    def for_contacts(
        cls,
        intent: Intent,
        contacts: QuerySet[Contact],
        now: datetime,
        *,
        deadline: datetime,
        values: Values | None = None,
    ) -> "Gate":
        """`values` holds, for each of the template's variables, the expression that fills it from a contact."""
        return cls(intent, contacts, now, deadline=Value(deadline), values=values or {})

    @classmethod
    def for_deliveries(cls, intent: Intent, deliveries: QuerySet[Delivery], now: datetime) -> "Gate":
        # By the template as it is now, which may have been edited at Meta since these were queued.
        keys = [variable.key for variable in variables_of(intent.template)] if intent.template else []
        stored = {key: Func(F("variables"), Value(key), function="jsonb_extract_path_text") for key in keys}
        return cls(intent, deliveries, now, deadline=F("expires_at"), values=stored)

    def verdict(self) -> Case:
        """Null to allow, else {"code", "waits"} and the rule's facts."""
        answers = [
            When(rule.applies, then=JSONObject(code=Value(rule.code), waits=Value(rule.waits), **rule.facts))
            for rule in self.rules
        ]
        return Case(*answers, default=None, output_field=JSONField())

    def tally(self) -> Headcount:
        return self.census({}).tally

    def census(self, facts: Values, *, in_halves: bool = False) -> Census:
        """The tally, and some facts about those who will be sent to, from one reading of the rows."""
        judged, sendable = Counter[int](), []
        parts = [self.rows.filter(half) for half in _HALVES] if in_halves else [self.rows]
        for number, *values, people in count_alike(parts, [self._rule_number(in_bulk=True), *facts.values()]):
            judged[number] += people
            if number == len(self.rules) or self.rules[number].waits:
                sendable.append((dict(zip(facts, values, strict=True)), people))
        waiting, suppressed = Counter[str](), Counter[str]()
        for number, rule in enumerate(self.rules):
            if judged[number]:
                (waiting if rule.waits else suppressed)[rule.code] += judged[number]
        return Census(Headcount(judged[len(self.rules)], dict(waiting), dict(suppressed)), sendable)

    def is_judged(self, code: str | None, *, waits: bool) -> Q:
        """Whose verdict is that one, or any wait or any suppression."""
        sought = [rule for rule in self.rules if code in (None, rule.code) and rule.waits == waits]
        answers = [When(rule.applies, then=any(rule is each for each in sought)) for rule in self.rules]
        is_first = Q(Case(*answers, default=False))
        # Named again on its own, a rule's condition can be found by an index.
        return is_first & sought[0].applies if len(sought) == 1 else is_first

    def sendable(self) -> QuerySet[Any]:
        suppressions = sum(not rule.waits for rule in self.rules)
        return self.rows.alias(rule=self._rule_number()).filter(rule__gte=suppressions)

    def window_is_open(self, opened_since: str | None = None) -> Exists:
        conversations = self._open_windows().filter(contact=OuterRef(f"{self._to_contact}id"))
        if opened_since:
            conversations = conversations.filter(last_inbound_at__gte=OuterRef(self._to_contact + opened_since))
        return Exists(conversations)

    def needs_room(self, budget: Budget) -> Q:
        """Whose message would use some of the budget."""
        if budget.code == MESSAGING_LIMIT:
            counted_already = counts_toward_the_limit(self.intent.channel).filter(
                attempted_after("contact", OuterRef(f"{self._to_contact}id"), self.now - DAY)
            )
            return ~Q(self.window_is_open()) & ~Q(Exists(counted_already))
        return self._person(is_test_number=False) if budget.code == WARM_UP else _ALWAYS

    def needs_no_room(self, budget: Budget) -> Q:
        """The rest, in a form that starts from those few and so suits a long queue."""
        if budget.code == MESSAGING_LIMIT:
            return self._person(id__in=self._open_windows().values("contact").union(budget.counted.values("contact")))
        test_numbers = Contact.objects.filter(is_test_number=True)
        return self._person(id__in=test_numbers if budget.code == WARM_UP else [])

    @cached_property
    def budgets(self) -> list[Budget]:
        return budgets_for(self.intent, self.now)

    @property
    def spent_budgets(self) -> list[Budget]:
        return [budget for budget in self.budgets if not budget.room]

    @cached_property
    def rules(self) -> list[Rule]:
        waits = self._waits()
        return [*self._about_the_person(), *self._about_the_message(), *self._expiries(waits), *waits]

    def _rule_number(self, *, in_bulk: bool = False) -> Case:
        conditions = ((in_bulk and rule.in_bulk) or rule.applies for rule in self.rules)
        numbered = [When(condition, then=Value(number)) for number, condition in enumerate(conditions)]
        return Case(*numbered, default=Value(len(self.rules)))

    def _about_the_person(self) -> list[Rule]:
        blocked = self._since("blocked", "standing__blocked_at")
        no_opt_in = Rule("no_opt_in", self._person(opt_in_source=""))
        if not self.intent.is_marketing:
            no_order_either = Rule("no_opt_in", no_opt_in.applies & self._person(last_order_at=None))
            return [blocked, no_order_either] if self.intent.is_campaign else [blocked]
        opted_out = self._since("opted_out", "standing__opted_out_at", detail=self._of("standing__opt_out_route"))
        return [
            blocked,
            opted_out,
            no_opt_in,
            self._since("opt_out_review", "standing__review_since"),
            self._since("retired", "retired_at"),
            self._unreachable(),
            *([Rule("us_marketing", self._person(country="US"))] if settings.US_MARKETING_PAUSED else []),
            self._marketing_cap(),
            *self._frequency_cap(waits=False),
        ]

    def _about_the_message(self) -> list[Rule]:
        template = self.intent.template
        if template is None:
            return [Rule("window_closed", ~Q(self.window_is_open()))]
        rules = [
            Rule("missing_variable", is_blank(value), facts={"detail": Value(key)})
            for key, value in self._values.items()
        ]
        rules += [
            Rule("too_long", bound.is_passed(self._values), facts={"detail": Value(f"{bound.part}/{bound.limit}")})
            for bound in (bounds_of(template) if self._values else ())
        ]
        if self.intent.template_is_unavailable:
            rules.append(Rule("template_unavailable", _ALWAYS, facts={"detail": Value(template.status)}))
        return rules

    def _waits(self) -> list[Rule]:
        rules = self._frequency_cap(waits=True) if self.intent.is_marketing else []
        if halt := self.intent.halt:
            rules.append(Rule(halt["code"], _ALWAYS, waits=True, facts={"detail": Value(halt["detail"])}))
        return rules + self._trials() + self._quiet_hours() + list(map(self._wait_for_room, self.spent_budgets))

    def _trials(self) -> list[Rule]:
        batch = self.intent.batch
        if batch is None or self.rows.model is Contact:
            return []
        held = of_sources(batch.held_source_ids) & Q(unproven=True)
        return [
            *([Rule("source_held", held, True)] if batch.held_source_ids else []),
            Rule("trial_wave", Q(parked=True), True),
        ]

    def _wait_for_room(self, budget: Budget) -> Rule:
        facts: dict[str, Combinable] = {"detail": Value(budget.size), "room_at": Value(budget.room_at)}
        return Rule(budget.code, self.needs_room(budget), True, facts)

    def _expiries(self, waits: list[Rule]) -> list[Rule]:
        """Past the deadline, or certain to be before a wait ends."""
        halt = self.intent.halt
        cause = {"detail": Value(halt["code"])} if halt else {}
        passed = Q(LessThanOrEqual(self._deadline, self.now))
        return [Rule("expired", passed, facts={"until": self._deadline, **cause})] + [
            Rule(
                "expired",
                Q(GreaterThanOrEqual(wait.facts["until"], self._deadline)) & wait.applies,
                facts={"until": self._deadline, "detail": Value(wait.code)},
            )
            # The frequency cap only ever waits when it clears in time.
            for wait in waits
            if wait.code == "quiet_hours"
        ]

    def _unreachable(self) -> Rule:
        since = self._of("standing__unreachable_at")
        return Rule("unreachable", is_unreachable(self._to_contact), facts={"since": since})

    def _marketing_cap(self) -> Rule:
        # False rather than null for most people, or PostgreSQL would go on to look for a window of each.
        held = self._person(standing__capped_until__isnull=False) & self._person(standing__capped_until__gt=self.now)
        wrote_in_since = Q(self.window_is_open(opened_since="standing__capped_at"))
        facts: dict[str, Combinable] = {
            "since": self._of("standing__capped_at"),
            "until": self._of("standing__capped_until"),
        }
        return Rule("marketing_cap", held & ~wrote_in_since, facts=facts)

    def _frequency_cap(self, *, waits: bool) -> list[Rule]:
        messages, days = self._workspace.frequency_cap_messages, self._workspace.frequency_cap_days
        if not messages or not days:
            return []
        cap = FrequencyCap(messages, days)
        if Exemption.FREQUENCY_CAP in self.intent.exemptions:
            cap = cap.lifted()
        clears_at = cap.clears_at(OuterRef(f"{self._to_contact}digest"), self.now)
        latest_wait = self.now if waits else Least(Value(self.now + FREQUENCY_WAIT), self._deadline - _INSTANT)
        applies, in_bulk = Q(GreaterThan(clears_at, latest_wait)) & self._is_paced(), None
        if isinstance(self._deadline, Value):
            # With one deadline for all, there is one moment to ask about.
            until = self.now if waits else min(self.now + FREQUENCY_WAIT, self._deadline.value - _INSTANT)
            in_bulk = cap.is_full_at(max(self.now, until)) & self._is_paced()
        facts: dict[str, Combinable] = {"until": clears_at, "detail": Value(f"{cap.messages}/{cap.days}")}
        return [Rule("frequency_cap", applies, waits, facts, in_bulk)]

    def _quiet_hours(self) -> list[Rule]:
        start, end = self._workspace.quiet_hours_start, self._workspace.quiet_hours_end
        if not self.intent.is_marketing or Exemption.QUIET_HOURS in self.intent.exemptions:
            return []
        if start is None or end is None:
            return []
        zones_by_end = defaultdict(list)
        for zone in self.zones:
            if until := quiet_until(self.now, zone or self._workspace.timezone, start, end):
                zones_by_end[until].append(zone)
        return [
            Rule("quiet_hours", self._person(timezone__in=zones) & self._is_paced(), True, {"until": Value(until)})
            for until, zones in zones_by_end.items()
        ]

    def _open_windows(self) -> QuerySet[Conversation]:
        return Conversation.objects.filter(channel=self.intent.channel, last_inbound_at__gt=self.now - SERVICE_WINDOW)

    def _is_paced(self) -> Q:
        """Somebody who has just written in, or a colleague's phone, can be sent to at any time."""
        return self._person(is_test_number=False) & ~Q(self.window_is_open())

    @cached_property
    def zones(self) -> set[str]:
        zones = self.rows.order_by().values_list(f"{self._to_contact}timezone", flat=True).distinct()
        return {zone or "" for zone in zones}

    def _since(self, code: str, time: str, **facts: Combinable) -> Rule:
        return Rule(code, self._person(**{f"{time}__isnull": False}), facts={"since": self._of(time), **facts})

    def _person(self, **lookups: object) -> Q:
        return Q(**{self._to_contact + lookup: value for lookup, value in lookups.items()})

    def _of(self, contact_field: str) -> F:
        return F(self._to_contact + contact_field)
