"""Checking what people type about a workspace or an account, and the choices that they are offered."""

from functools import cache
from importlib.resources import files
from zoneinfo import available_timezones

import phonenumbers
from babel import Locale
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from crm.errors import Refusal
from crm.text import storable


def checked_name(name: str, longest: int = 100) -> str:
    name = " ".join(storable(name).split())
    if not 0 < len(name) <= longest:
        raise Refusal(f"Give a name of 1 to {longest} characters.", field="name")
    return name


def checked_email(email: str) -> str:
    email = email.strip().lower()
    problem = Refusal(f"{email[:80]!r} is not an email address. Write it like name@example.com.", field="email")
    if len(email) > 254 or storable(email) != email:
        raise problem
    try:
        validate_email(email)
    except ValidationError:
        raise problem from None
    return email


def checked_country(code: str) -> str:
    if code.strip().upper() not in phonenumbers.SUPPORTED_REGIONS:
        raise Refusal(f"{code[:80]!r} is not a country code. Use two letters, like IN, BR or GB.", field="country")
    return code.strip().upper()


def checked_zone(name: str) -> str:
    zone = _zones_by_lower_name().get(name.strip().lower())
    if zone is None:
        advice = "Use a name like Asia/Kolkata or Europe/London."
        raise Refusal(f"{name[:80]!r} is not a time zone. {advice}", field="timezone")
    return zone


@cache
def country_choices() -> list[tuple[str, str]]:
    names = Locale("en", "GB").territories
    return sorted(((code, names[code]) for code in phonenumbers.SUPPORTED_REGIONS), key=lambda choice: choice[1])


def zone_choices(*also: str) -> list[tuple[str, str]]:
    """Today's names only, city first, so that typing a city's name finds it."""
    lines = (files("tzdata.zoneinfo") / "zone.tab").read_text(encoding="utf-8").splitlines()
    zones = {"UTC", *also, *(line.split("\t")[2] for line in lines if not line.startswith("#"))}
    labelled = ((zone, ", ".join(reversed(zone.replace("_", " ").split("/")))) for zone in zones)
    return sorted(labelled, key=lambda choice: choice[1])


@cache
def _zones_by_lower_name() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}
