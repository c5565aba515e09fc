"""The kinds of value that a condition takes: how each is read, offered and put in words."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.utils.dateformat import format as format_date

from campaigns.models import Campaign
from campaigns.segments.queries import CONSENT
from contacts.fields.definitions import fields_by_name
from contacts.grades import Grade
from contacts.models import FieldDefinition, Source
from contacts.phones import plain_digits
from crm.errors import Refusal
from crm.text import counted, storable
from crm.workspaces.details import country_choices

MAX_TEXT_LENGTH = 255
MAX_DAYS = 3650


@dataclass(frozen=True)
class Kind:
    name: str
    # Takes JSON or typed text. Raises Refusal.
    read: Callable[[object], Any]
    show: Callable[[Any], str] = str
    input_type: str = "text"
    choices: Callable[[], dict[str, str]] | None = None
    unit: str = ""
    # What the builder starts with.
    usual: str = ""


def _text(given: object, advice: str = "Give the text to look for.") -> str:
    text = storable(str(given)).strip() if type(given) in (str, int) else ""
    if not text:
        raise Refusal(advice)
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal(f"The text is over {MAX_TEXT_LENGTH} characters. Shorten it.")
    return text


def _number(given: object) -> Decimal:
    text = plain_digits(str(given)).strip() if type(given) in (str, int, float) else ""
    if not re.fullmatch(r"-?(?=\.?[0-9])[0-9]{0,15}(\.[0-9]{1,6})?", text):
        raise Refusal("Give a number such as 1500 or 12.5, without commas.")
    return Decimal(text)


def _whole(given: object, least: int, most: int, advice: str) -> int:
    with suppress(Refusal):
        if least <= (number := _number(given)) <= most and number == int(number):
            return int(number)
    raise Refusal(advice)


def _date(given: object) -> date:
    with suppress(ValueError):
        if isinstance(given, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", given):
            return date.fromisoformat(given)
    raise Refusal("Give a date, as in 2027-03-25.")


def _one_of(name: str, choices: dict[str, str], usual: str) -> Kind:
    def read(given: object) -> str:
        if not isinstance(given, str) or given not in choices:
            raise Refusal(f"Choose one of: {', '.join(choices)}.")
        return given

    return Kind(name, read, choices.__getitem__, "select", lambda: choices, usual=usual)


def _country(given: object) -> str:
    code = _text(given, "Choose a country.").upper()
    if code not in _countries():
        raise Refusal(f"“{code}” is not a country code. Use two letters, like IN, BR or GB.")
    return code


def _currency(given: object) -> str:
    if not isinstance(given, str) or not re.fullmatch("[A-Za-z]{3}", given):
        raise Refusal("Give the currency's three-letter code, such as INR, in “of”.")
    return given.upper()


def _field(given: object) -> FieldDefinition:
    name = _text(given, "Give the field's name in “of”.")
    field = fields_by_name().get(name.casefold())
    if field is None or field.is_deleted:
        raise Refusal(f"There is no field called “{name}”. Choose another.")
    return field


def _list(given: object) -> str:
    name = _text(given, "Choose a list.")
    if not Source.objects.filter(name=name).exists():
        raise Refusal(f"There is no list called “{name}”. Choose another.")
    return name


def _campaign(given: object) -> Campaign:
    text = _text(given, "Choose a campaign that has been launched.")
    launched = Campaign.objects.exclude(batch=None)
    campaign = launched.filter(pk=text).first() if re.fullmatch("[0-9]{1,18}", text) else None
    if campaign is None:
        raise Refusal("This workspace has no launched campaign with that id. Choose another.")
    return campaign


def _quoted(value: object) -> str:
    return f"“{value}”"


def _countries() -> dict[str, str]:
    return dict(country_choices())


def _lists() -> dict[str, str]:
    return {name: name for name in Source.objects.order_by("name").values_list("name", flat=True)}


def _campaigns() -> dict[str, str]:
    launched = Campaign.objects.exclude(batch=None).order_by("-pk").values_list("pk", "name", "created_at")
    return {str(pk): f"{name} ({format_date(made, 'M Y')})" for pk, name, made in launched}


TEXT = Kind("text", _text, _quoted)
TAG = Kind("tag", lambda given: _text(given, "Give a tag."), _quoted)
NUMBER = Kind("number", _number, "{:,}".format, "number")
COUNT = Kind("count", lambda given: _whole(given, 0, 10**6, "Give a whole number of orders."), str, "number", usual="2")
DAYS = Kind(
    "days",
    lambda given: _whole(given, 1, MAX_DAYS, f"Give a number of days, from 1 to {MAX_DAYS:,}."),
    lambda days: counted(days, "day"),
    "number",
    unit="days",
    usual="30",
)
DATE = Kind("date", _date, lambda day: format_date(day, "j M Y"), "date")
CONSENT_STATE = _one_of("consent", {state: words for state, (words, _) in CONSENT.items()}, "opted_in")
GRADE = _one_of("grade", {grade.value: f"“{grade.label}”" for grade in Grade}, Grade.ACTIVE.value)
COUNTRY = Kind("country", _country, lambda code: _countries()[code], "select", _countries)
LIST = Kind("list", _list, _quoted, "select", _lists)
CAMPAIGN = Kind("campaign", _campaign, _quoted, "select", _campaigns)
FIELD = Kind("field", _field)
CURRENCY = Kind("currency", _currency)
