"""Who will be sent to, and who will be left out and why. It asks the gate that sending asks."""

from collections import Counter
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import (
    BooleanField,
    Case,
    ExpressionWrapper,
    F,
    Func,
    JSONField,
    Q,
    QuerySet,
    TextField,
    Value,
    When,
)
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce
from django.db.models.lookups import In

from campaigns import audience, doubts
from campaigns.models import Campaign
from campaigns.progress import totals_of
from campaigns.versions import Message, Plan
from contacts.figures import Figures, is_large
from contacts.models import Contact
from crm.workspaces.tenancy import current_workspace
from deliveries import batches, filling
from deliveries.census import Census, Headcount
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.models import Exemption, Status
from deliveries.schedule import Schedule, spread
from deliveries.trials.outlook import Outlook, outlook, place_on


@Figures
def zones_in_use() -> set[str]:
    return set(Contact.objects.values_list("timezone", flat=True).distinct())


class Gates:
    """The gate of each of a campaign's templates, over the people who get that one, as it will stand at the start."""

    def __init__(self, campaign: Campaign, now: datetime, *, in_detail: bool = False) -> None:
        """`in_detail`, the census also tells people apart by country and by doubtful group."""
        self._campaign, self._in_detail = campaign, in_detail
        self.now = max(now, campaign.start_at or now)
        self.deadline = batches.expiry(campaign.deadline, self.now)
        self.plan, self.rows = Plan.of(campaign), audience.members(campaign.audience, self.now)
        self.parts: list[tuple[Message, Q, Gate]] = []
        self._is_large = is_large()
        zones = zones_in_use.recent(within=timedelta(days=1)).value if self._is_large else None
        for message, who in self.plan.parts():
            intent = Intent(campaign.channel, message.template, True, exemptions=frozenset(campaign.exemptions))
            values = filling.expressions(message.template, message.variables)
            gate = Gate.for_contacts(intent, self.rows.filter(who), self.now, deadline=self.deadline, values=values)
            if zones:
                gate.zones = zones
            self.parts.append((message, who, gate))

    @cached_property
    def censuses(self) -> list[Census]:
        """One for each part. Every figure comes from these, as reading a large audience takes seconds."""
        facts: dict[str, Combinable] = {"engaged": _whether(Q(last_engaged_at__isnull=False))}
        facts |= {budget.code: _whether(self.strictest.needs_room(budget)) for budget in self.strictest.budgets}
        facts["kept_back"] = _whether(self.plan.kept_back()) if self.plan.keeps_some_back else Value(False)
        if self.is_on_trial:
            facts["place"] = place_on(audience.lists_of_member(self._campaign.audience))
        if self._in_detail:
            facts |= {"country": F("country")} | {name: _whether(who) for name, (_, who) in self.groups.items()}
        return [gate.census(facts, in_halves=self._is_large) for _, _, gate in self.parts]

    @cached_property
    def census(self) -> Census:
        return Census.of_all(self.censuses)

    @cached_property
    def groups(self) -> dict[str, tuple[str, Q]]:
        """People who will be sent to, but perhaps should not be. Each group has a name, and a page that lists it."""
        repeat = doubts.had_lately([template.pk for template in self.plan.templates], self.now)
        return doubts.doubtful_groups(self.now) | {"repeat": ("Had this template in the past week", repeat)}

    @property
    def is_on_trial(self) -> bool:
        return bool(current_workspace().trial_waves) and Exemption.TRIAL_WAVES not in self._campaign.exemptions

    @property
    def strictest(self) -> Gate:
        return max((gate for _, _, gate in self.parts), key=lambda gate: gate.intent.is_marketing)

    def tally(self) -> Headcount:
        return self.census.tally

    def sendable_who(self, fact: str) -> int:
        return self.census.sendable_by(fact)[True]

    def verdict(self) -> Case:
        return Case(*(When(who, then=gate.verdict()) for _, who, gate in self.parts), output_field=JSONField())

    def fact(self, name: str) -> Coalesce:
        """A part of the verdict, as text. Empty for those who may go at once."""
        text = Func(self.verdict(), Value(name), function="jsonb_extract_path_text", output_field=TextField())
        return Coalesce(text, Value(""), output_field=TextField())

    def sendable(self) -> QuerySet[Contact]:
        if len(self.parts) == 1:
            return self.strictest.sendable()
        return self.rows.filter(In(self.fact("waits"), ["", "true"]))

    def suppressed_for(self, code: str | None = None) -> QuerySet[Contact]:
        return self._judged(code, waits=False)

    def waiting_for(self, code: str) -> QuerySet[Contact]:
        return self._judged(code, waits=True)

    def _judged(self, code: str | None, *, waits: bool) -> QuerySet[Contact]:
        in_a_part = (who & gate.is_judged(code, waits=waits) for _, who, gate in self.parts)
        return self.rows.filter(Q(*in_a_part, _connector=Q.OR))


def _whether(condition: Q) -> ExpressionWrapper:
    return ExpressionWrapper(condition, BooleanField())


def look_ahead(campaign: Campaign, now: datetime, gates: Gates | None = None) -> tuple[Headcount, Schedule, Outlook]:
    """The gate's tally, with those whose room or wave would come after the deadline counted as expired."""
    gates = gates or Gates(campaign, now)
    tally, gate, deadline = gates.tally(), gates.strictest, gates.deadline
    schedule = spread(gate.intent, tally.sendable, now=now, start=gates.now, deadline=deadline)
    if gates.plan.keeps_some_back:
        schedule = _with_the_wait(schedule, campaign, gates, now)
    if not schedule.limited_by:
        # The schedule's other assumptions are too rough to write anybody off.
        schedule.out_of_time = 0
    elif schedule.out_of_time:
        need_no_room = gates.census.sendable_where(lambda needs: not any(map(needs.get, schedule.limited_by)))
        schedule.out_of_time = max(0, schedule.out_of_time - need_no_room)
    trials = Outlook()
    if gates.is_on_trial:
        trials = outlook(gates.census.sendable_by("place"), start=gates.now, deadline=deadline)
    # Those in the last waves are also the last to get room, so the two overlap.
    schedule.out_of_time = max(schedule.out_of_time, trials.out_of_time)
    return tally.with_expired(schedule.out_of_time), schedule, trials


def _with_the_wait(whole: Schedule, campaign: Campaign, gates: Gates, now: datetime) -> Schedule:
    """The test, its wait and then the rest, unless the budgets alone make it end later than that."""
    intent, kept_back = gates.strictest.intent, gates.sendable_who("kept_back")
    test = spread(intent, gates.tally().sendable - kept_back, now=now, start=gates.now, deadline=gates.deadline)
    judged = (test.ends_at or gates.now) + timedelta(hours=campaign.wait_hours)
    rest = spread(intent, kept_back, now=now, start=judged, deadline=gates.deadline)
    if rest.ends_at is None or (whole.ends_at and whole.ends_at >= rest.ends_at):
        return whole
    out_of_time = max(whole.out_of_time, test.out_of_time + rest.out_of_time)
    return Schedule(test.per_day + rest.per_day, rest.ends_at, out_of_time, whole.limited_by)


def forecast(campaign: Campaign, now: datetime) -> Headcount:
    if campaign.started_at is None:
        return look_ahead(campaign, now)[0]
    # Asked again, the gate would count this campaign's own messages against its recipients.
    totals = totals_of(campaign)
    suppressed: Counter[str] = Counter()
    for group in totals.groups:
        if group.status == Status.SUPPRESSED and group.reason_code:
            suppressed[group.reason_code] += group.people
    return Headcount(totals.total - suppressed.total(), {}, dict(suppressed))
