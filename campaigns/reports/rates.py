"""Saving and deleting a workspace's own rate cards."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from babel.numbers import is_currency

from campaigns.reports.markets import DOLLARS, Charge, calling_codes
from campaigns.reports.models import RATE_DIGITS, RATE_PLACES, RateCard
from campaigns.reports.money import plain
from crm.api.fields import FIRST_YEAR, LAST_YEAR
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace

MOST_CARDS = 200
_PRICE = re.compile(rf"(?=.*[0-9])[0-9]{{0,{RATE_DIGITS - RATE_PLACES}}}(\.[0-9]{{0,{RATE_PLACES}}})?")


def save_card(
    card: RateCard,
    actor: audit.Actor,
    *,
    currency: str,
    starts_on: date,
    rates: Mapping[str, Mapping[str, str]],
    per_dollar: Decimal | None = None,
) -> RateCard:
    """Costs are worked out when they are shown, so a card for past days corrects past reports."""
    card.currency, card.starts_on, card.per_dollar = currency.strip().upper(), starts_on, per_dollar
    card.rates = {market: checked for market, prices in rates.items() if (checked := _checked(market, prices))}
    if not is_currency(card.currency):
        raise Refusal(
            "Give the three-letter code of the currency that Meta bills you in, such as EUR.", field="currency"
        )
    if not FIRST_YEAR <= starts_on.year <= LAST_YEAR:
        raise Refusal(f"Give a day between the years {FIRST_YEAR} and {LAST_YEAR}.", field="starts_on")
    if per_dollar is not None and (per_dollar <= 0 or card.currency == DOLLARS):
        raise Refusal(
            "An exchange rate must be above 0, and dollars need none. Change or clear it.", field="per_dollar"
        )
    if not card.rates and not per_dollar:
        raise Refusal("Give at least one price, or an exchange rate.", field="rates")
    with lock_workspace():
        others = RateCard.objects.exclude(pk=card.pk)
        if others.filter(currency=card.currency, starts_on=starts_on).exists():
            raise Refusal(f"You already have {card}. Edit those, or choose another day.", field="starts_on")
        if others.count() >= MOST_CARDS:
            raise Refusal(f"A workspace can have {MOST_CARDS} sets of rates. Delete an old one first.")
        card.save()
        audit.record(actor, "rates.saved", f"Saved the {card}")
    return card


def delete_card(card: RateCard, actor: audit.Actor) -> None:
    with lock_workspace():
        card.delete()
        audit.record(actor, "rates.deleted", f"Deleted the {card}")


def _checked(market: str, prices: Mapping[str, str]) -> dict[str, str]:
    if market not in calling_codes():
        raise Refusal(f"Meta has no market called “{market[:50]}”. Use the names on its rate card.", field="rates")
    typed = {category: price.strip() for category, price in prices.items() if price.strip()}
    for category, price in typed.items():
        if category not in Charge.values:
            raise Refusal(f"“{category[:50]}” is not a category. Use {', '.join(Charge.values)}.", field="rates")
        if not _PRICE.fullmatch(price):
            raise Refusal(
                f"The {category} price for {market}, “{price[:30]}”, cannot be read. "
                f"Write it like 0.0625, with a point and up to {RATE_PLACES} decimals.",
                field="rates",
            )
    return {category: plain(Decimal(price)) for category, price in typed.items()}
