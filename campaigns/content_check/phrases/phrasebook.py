"""What each language's list holds. An entry is a regular expression in lower case, and accents do not matter."""

from dataclasses import dataclass

NUMBER = r"(?:\d{1,12}(?:[.,]\d{1,3}){0,4}|\{\{\s*\w+\s*\}\})"
_BEFORE = r"(?:[₹$€£₺₦]|rs\.?|r\$|rp\.?|inr|usd|aed)"
_AFTER = r"(?:[₹$€£₺]|rs|rupees|rupaye|रुपये|euros?|reais|pesos|tl|ريال|درهم|جنيه)"
_MONEY = rf"(?:{_BEFORE} ?{NUMBER}(?: ?(?:rb|ribu|k))?|{NUMBER} ?{_AFTER})"
AMOUNT = rf"(?:{NUMBER} ?(?:[%٪]|per ?cent)|[%٪]{NUMBER}|{_MONEY})"
# Up to three words.
FEW = r"(?:\S+ ){0,3}?"


@dataclass(frozen=True)
class Phrasebook:
    # Each names one particular benefit, so two different ones make two offers.
    offers: tuple[str, ...]
    # These sell, unless the sentence is a record.
    benefits: tuple[str, ...]
    # These sell wherever they stand: a call to buy, another product, a cart, a referral, a greeting.
    pitches: tuple[str, ...]
    # The marks of a receipt or of an opt-out's confirmation.
    records: tuple[str, ...]
    # With one of these, a sentence is more than a record.
    urgings: tuple[str, ...]
    asks_for_a_reply: tuple[str, ...]
