"""Amounts in several currencies, which are never added together."""

from dataclasses import dataclass, field
from decimal import Decimal

from babel.numbers import get_currency_precision


@dataclass(frozen=True)
class Money:
    # By currency. One that comes to nothing is left out.
    amounts: dict[str, Decimal] = field(default_factory=dict)

    @classmethod
    def of(cls, amount: Decimal, currency: str) -> "Money":
        return cls({currency: amount} if amount else {})

    def __add__(self, other: "Money") -> "Money":
        currencies = sorted(self.amounts | other.amounts)
        return Money({currency: self.part_in(currency) + other.part_in(currency) for currency in currencies})

    def __bool__(self) -> bool:
        return bool(self.amounts)

    def __str__(self) -> str:
        return " and ".join(self.parts) or "0"

    def part_in(self, currency: str) -> Decimal:
        return self.amounts.get(currency, Decimal(0))

    @property
    def parts(self) -> list[str]:
        return [written(amount, currency) for currency, amount in self.amounts.items()]


def written(amount: Decimal, currency: str) -> str:
    """ "1,499.00 INR". A message can cost far less than a cent, so a small amount keeps four places."""
    places = get_currency_precision(currency)
    if amount < 1 and amount != round(amount, places):
        places = 4
    return f"{amount:,.{places}f} {currency}"


def plain(amount: Decimal) -> str:
    """Exact, without trailing zeros or an exponent."""
    return f"{amount.normalize():f}"
