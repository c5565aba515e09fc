"""Meta's published prices, and the market that each country is in."""

import csv
from datetime import date
from functools import cache
from pathlib import Path

import phonenumbers
from babel import Locale
from django.db import models

from campaigns.reports.models import RateCard

DOLLARS, OTHER = "USD", "Other"
_CARDS = Path(__file__).parent / "cards"
# Countries that share a calling code with another market.
_LONGER_CODES = {"KZ": "77", "DO": "1809", "JM": "1876", "PR": "1787"}


class Charge(models.TextChoices):
    """The categories that Meta prices."""

    MARKETING = "marketing"
    UTILITY = "utility"
    AUTHENTICATION = "authentication"
    SERVICE = "service"


@cache
def published_cards() -> list[RateCard]:
    """Oldest first. Each file is named for its currency and its first day."""
    cards = []
    for path in _CARDS.glob("*.csv"):
        currency, _, day = path.stem.partition("-")
        rates = {
            row["market"]: dict.fromkeys(Charge.values, row["utility_authentication_service"])
            | {Charge.MARKETING.value: row["marketing"]}
            for row in _rows(path)
        }
        cards.append(RateCard(currency=currency.upper(), starts_on=date.fromisoformat(day), rates=rates))
    return sorted(cards, key=lambda card: (card.starts_on, card.currency))


@cache
def calling_codes() -> dict[str, list[str]]:
    """By market, in the order of Meta's card."""
    newest = max(_CARDS.glob("usd-*.csv"))
    return {row["market"]: row["calling_codes_longest_match"].split() for row in _rows(newest)}


@cache
def market_of(country: str) -> str:
    code = _LONGER_CODES.get(country) or str(phonenumbers.country_code_for_region(country))
    return next((market for market, codes in calling_codes().items() if code in codes), OTHER)


def country_name(country: str) -> str:
    return Locale("en").territories.get(country, country) or "Country unknown"


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
