"""What a message would cost before it is sent."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django.utils import timezone

from campaigns.reports.markets import country_name
from campaigns.reports.money import Money
from campaigns.reports.prices import Price, PriceList, billing_currency, category_of
from crm.whatsapp.models import Channel, Template


@dataclass(frozen=True)
class Line:
    country: str
    category: str
    price: Price
    people: int

    @property
    def name(self) -> str:
        return country_name(self.country)

    @property
    def cost(self) -> Money:
        return self.price.times(self.people)


@dataclass(frozen=True)
class Estimate:
    """If every message is delivered. The most people first."""

    lines: list[Line]
    # The one that Meta bills the number's account in.
    currency: str

    def __add__(self, other: "Estimate") -> "Estimate":
        """For a campaign with several templates."""
        return Estimate(_merged([*self.lines, *other.lines]), self.currency)

    @property
    def cost(self) -> Money:
        return sum((line.cost for line in self.lines), Money())

    @property
    def total(self) -> Decimal | None:
        """None while some country has a price only in dollars. `cost` then has both currencies."""
        return None if self.lacks_rates else self.cost.part_in(self.currency)

    @property
    def lacks_rates(self) -> bool:
        return any(line.price.currency != self.currency for line in self.lines)


def estimate(
    channel: Channel, template: Template | None, by_country: Mapping[str, int], at: datetime | None = None
) -> Estimate:
    """For so many people in each country, at the rates in force at `at`, or now."""
    prices, currency, category = PriceList(), billing_currency(channel), category_of(template)
    day = timezone.localdate(at)
    lines = (
        Line(country, category, prices.price(currency, country, category, day), people)
        for country, people in by_country.items()
    )
    return Estimate(_merged(lines), currency)


def _merged(lines: Iterable[Line]) -> list[Line]:
    people: Counter[tuple[str, str, Price]] = Counter()
    for line in lines:
        people[line.country, line.category, line.price] += line.people
    return sorted((Line(*alike, count) for alike, count in people.items()), key=lambda line: (-line.people, line.name))
