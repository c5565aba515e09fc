"""What Meta charged for messages, and what it would have charged for those left out."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache, partial
from typing import Any

from django.conf import settings
from django.db.models import Case, F, Q, TextField, Value, When
from django.db.models.expressions import Expression
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact, In, LessThan

from campaigns.reports.markets import Charge
from campaigns.reports.models import RateCard
from campaigns.reports.money import Money
from campaigns.reports.prices import PriceList, billing_currency
from crm.whatsapp.models import Category, Channel
from deliveries.models import Refuses, Status
from deliveries.tallying import Counts, grouped, total

# With any other reason, Meta would have refused the message itself, or it merely ran out of time.
_OUR_OWN_REASONS = ["blocked", "opted_out", "no_opt_in", "opt_out_review", "retired", "frequency_cap", "source_held"]

# Meta's word comes first. "marketing_lite" is priced as marketing, and "authentication-international" roughly.
CATEGORY = Case(
    *(When(price_category__startswith=charge, then=Value(charge)) for charge in Charge.values),
    When(template=None, then=Value(Charge.SERVICE.value)),
    When(is_marketing=True, then=Value(Charge.MARKETING.value)),
    When(template__category=Category.AUTHENTICATION, then=Value(Charge.AUTHENTICATION.value)),
    # It was not marketing when it went, whatever it has become.
    When(Q(template__category=Category.UTILITY) | Q(was_sent=True), then=Value(Charge.UTILITY.value)),
    default=Value(Charge.MARKETING.value),
    output_field=TextField(),
)
_META_SAYS = Case(
    When(Q(price_billable="false") | Q(price_type__startswith="free"), then=Value("free")),
    When(
        Q(price_category__startswith="authentication-") | Q(price_category__startswith="authentication_"),
        then=Value("abroad"),
    ),
    When(Q(price_billable="true") | Q(price_type="regular"), then=Value("charged")),
    # Each number has free replies every month, so one is taken as free until Meta says otherwise.
    When(template=None, then=Value("likely free")),
    default=Value("likely charged"),
    output_field=TextField(),
)
_CHARGED_WHEN = ["charged", "likely charged", "abroad"]
DELIVERED = Q(delivered_on__isnull=False)
CHARGED = DELIVERED & Q(In(_META_SAYS, _CHARGED_WHEN))


@dataclass(frozen=True)
class Cost:
    money: Money = field(default_factory=Money)
    # The messages that it is for.
    messages: int = 0
    # Delivered messages for which Meta sent no pricing, or which have no exact rate.
    estimated: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.money + other.money, self.messages + other.messages, self.estimated + other.estimated)

    def __str__(self) -> str:
        return f"about {self.money}" if self.estimated and self.money else str(self.money)


class Tariff:
    """Prices groups of messages that are alike in its `keys`, each by the rates of its own workspace."""

    def __init__(self) -> None:
        cards, self._prices = list(RateCard.objects.all()), {}
        for channel in Channel.objects.select_related("account"):
            prices = PriceList(card for card in cards if card.workspace_id == channel.workspace_id)
            self._prices[channel.pk] = cache(partial(prices.price, billing_currency(channel)))
        day = _day_of_rates(PriceList(cards).changes)
        self.keys: list[str | Expression] = ["channel", "country", CATEGORY, day, _META_SAYS]

    def cost(self, alike: tuple[Any, ...], delivered: int) -> Cost:
        channel, country, category, day, says = alike
        if says not in _CHARGED_WHEN:
            return Cost(estimated=0 if says == "free" else delivered)
        price = self._prices[channel](country, category, day)
        is_exact = says == "charged" and not price.is_estimate
        return Cost(price.times(delivered), delivered, 0 if is_exact else delivered)

    def saving(self, alike: tuple[Any, ...], left_out: int) -> Cost:
        """At most: some of them would not have been delivered, for reasons that we cannot know."""
        channel, country, category, day, _ = alike
        return Cost(self._prices[channel](country, category, day).times(left_out), left_out)


def cost_by(counts: Counts, key: Expression | F) -> dict[Any, Cost]:
    tariff, costs = Tariff(), defaultdict[Any, Cost](Cost)
    for row in grouped(counts.filter(DELIVERED), [key, *tariff.keys], total()):
        costs[row[0]] += tariff.cost(row[1:-1], row[-1])
    return costs


def saved_by(counts: Counts, key: Expression | F) -> dict[Any, Cost]:
    tariff, saved = Tariff(), defaultdict[Any, Cost](Cost)
    for row in grouped(counts.filter(spared()), [key, *tariff.keys], total()):
        saved[row[0]] += tariff.saving(row[1:-1], row[-1])
    return saved


def spared() -> Q:
    """Left out by our rules alone. A row gives only its first reason, so Meta's own are looked for behind it."""
    no_marketing = Q(meta_refuses=Refuses.MARKETING)
    if settings.US_MARKETING_PAUSED:
        no_marketing |= Q(country="US")
    ours = Q(status=Status.SUPPRESSED, reason_code__in=_OUR_OWN_REASONS, template__isnull=False)
    return ours & ~Q(meta_refuses=Refuses.EVERYTHING) & ~(no_marketing & Q(Exact(CATEGORY, Charge.MARKETING.value)))


def _day_of_rates(changes: list[date]) -> Case:
    """One day for each stretch in which no rate changed."""
    priced_on = Coalesce(F("delivered_on"), F("day"))
    stretches = (When(LessThan(priced_on, day), then=Value(day - timedelta(days=1))) for day in changes)
    return Case(*stretches, default=Value(changes[-1]))
