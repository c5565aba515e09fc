"""What one message costs, by billing currency, country, category and day."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from campaigns.reports.markets import DOLLARS, market_of, published_cards
from campaigns.reports.models import RateCard
from campaigns.reports.money import Money, plain
from crm.whatsapp.models import Category, Channel, Template


@dataclass(frozen=True)
class Price:
    amount: Decimal
    currency: str
    # It is not a rate for that day in the billing currency.
    is_estimate: bool = False

    def __str__(self) -> str:
        return f"{plain(round(self.amount, 6))} {self.currency}"

    def times(self, messages: int) -> Money:
        return Money.of(self.amount * messages, self.currency)


class PriceList:
    """The published cards, with the workspace's own laid over them."""

    def __init__(self, own: Iterable[RateCard] | None = None) -> None:
        cards = [*published_cards(), *(RateCard.objects.all() if own is None else own)]
        # Newest first, and on one day the workspace's own first.
        self.cards = sorted(cards, key=lambda card: (card.starts_on, card.pk is not None), reverse=True)

    @property
    def changes(self) -> list[date]:
        return sorted({card.starts_on for card in self.cards})

    def price(self, currency: str, country: str, category: str, day: date) -> Price:
        price = self.in_market(currency, market_of(country), category, day)
        return price if country else replace(price, is_estimate=True)

    def in_market(self, currency: str, market: str, category: str, day: date) -> Price:
        """Without a rate in the currency, the dollar rate, which is converted if the workspace says how."""
        if (rate := self.rate(currency, market, category, day)) is not None:
            return Price(rate, currency)
        if day < (first_day := published_cards()[0].starts_on) and not self._per_dollar(currency, day):
            return replace(self.in_market(currency, market, category, first_day), is_estimate=True)
        dollars = self.rate(DOLLARS, market, category, max(day, first_day))
        assert dollars is not None
        if per_dollar := self._per_dollar(currency, day):
            return Price(dollars * per_dollar, currency, is_estimate=True)
        return Price(dollars, DOLLARS, is_estimate=True)

    def rate(self, currency: str, market: str, category: str, day: date) -> Decimal | None:
        rates = (card.rates.get(market, {}).get(category) for card in self._in_force(currency, day))
        return next((Decimal(rate) for rate in rates if rate is not None), None)

    def _per_dollar(self, currency: str, day: date) -> Decimal | None:
        return next((card.per_dollar for card in self._in_force(currency, day) if card.per_dollar), None)

    def _in_force(self, currency: str, day: date) -> list[RateCard]:
        return [card for card in self.cards if card.currency == currency and card.starts_on <= day]


def billing_currency(channel: Channel) -> str:
    return channel.account.currency.upper() or DOLLARS


def billing_currencies() -> list[str]:
    numbers = Channel.objects.select_related("account").order_by("pk")
    return list(dict.fromkeys(map(billing_currency, numbers))) or [DOLLARS]


def category_of(template: Template | None) -> str:
    if template is None:
        return "service"
    return (Category.MARKETING if template.is_marketing else template.category).lower()
