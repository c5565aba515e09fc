"""What conditions ask of a contact, in SQL. Each answer is true or false, never null, so that it can be negated."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from django.db.models import Count, DecimalField, Exists, F, Func, OuterRef, Q, QuerySet, Subquery, Sum, Value, lookups
from django.db.models.fields import TextField
from django.db.models.functions import Coalesce, Left, Lower, NullIf, Trim
from django.utils import timezone

from contacts.fields.definitions import custom_fields
from contacts.filters import MARKETING
from contacts.grades import grade_at
from contacts.models import SourceMember
from contacts.orders.models import Order
from contacts.reachability import is_unreachable
from deliveries.outcomes import latest_attempts


@dataclass(frozen=True)
class Asked:
    """One condition's checked values, at one moment."""

    now: datetime
    value: Any
    # A field's definition, or a currency.
    of: Any
    within_days: int | None


Test = Callable[[Asked], Q]
Reading = Callable[[Asked], Any]

CONSENT = {
    "opted_in": ("opted in", MARKETING["opted_in"][1]),
    "none": ("without an opt-in", MARKETING["none"][1]),
    "opted_out": ("opted out", MARKETING["opted_out"][1]),
    "review": ("possibly opted out", MARKETING["review"][1]),
    "blocked": ("blocked", MARKETING["blocked"][1]),
    "retired": ("retired", Q(retired_at__isnull=False)),
    "unreachable": ("unreachable", is_unreachable()),
}

_NUMBER = r"^-?[0-9]+(?:\.[0-9]+)?$"
_DATE = r"^[0-9]{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9]|3[01])"
_CITY = re.compile(r"((default|billing|shipping|address|home|\d) )*(city|town|cidade|ciudad|ville|stadt|kota|शहर)")


def compared(read: Reading, lookup: Any, wanted: Reading = lambda asked: asked.value) -> Test:
    """False for somebody who has no such value."""
    return lambda asked: Q(Coalesce(lookup(read(asked), wanted(asked)), Value(False)))


def present(read: Reading) -> Test:
    return lambda asked: Q(lookups.IsNull(read(asked), False))


def has_tag(asked: Asked) -> Q:
    return Q(tags__contains=[asked.value])


def on_list(asked: Asked) -> Q:
    return Q(Exists(SourceMember.objects.filter(contact=OuterRef("pk"), source__name=asked.value)))


def ever(column: str) -> Test:
    return lambda asked: Q((f"{column}__isnull", False))


def lately(column: str) -> Test:
    return lambda asked: ever(column)(asked) & Q((f"{column}__gte", asked.now - timedelta(asked.value)))


def has_grade(asked: Asked) -> Q:
    return Q(lookups.Exact(grade_at(asked.now), asked.value))


def in_campaign(result: Q) -> Test:
    return lambda asked: Q(Exists(latest_attempts().filter(result, contact=OuterRef("pk"), batch=asked.value.batch_id)))


def text_field(asked: Asked) -> Func:
    return _field(asked.of.key)


def number_field(asked: Asked) -> Func:
    # Cut short, as PostgreSQL refuses a number of very many digits.
    digits = _matching(Left(_field(asked.of.key), 1000), _NUMBER)
    return Func(digits, template="(%(expressions)s)::numeric", output_field=DecimalField())


def date_field(asked: Asked) -> Func:
    """As text, which sorts as dates do, and which cannot fail on 31 February."""
    return _matching(_field(asked.of.key), _DATE)


def date_field_near(direction: int) -> Test:
    def test(asked: Asked) -> Q:
        today: date = timezone.localdate(asked.now)
        ends = sorted([today, today + timedelta(direction * asked.value)])
        return compared(date_field, lookups.Range, lambda _: [day.isoformat() for day in ends])(asked)

    return test


def field_says(*words: str) -> Test:
    return compared(lambda asked: Lower(_field(asked.of.key)), lookups.In, lambda _: words)


def city_fields() -> list[str]:
    cities = [field.key for field in custom_fields() if _CITY.fullmatch(re.sub(r"[\s_:-]+", " ", str(field).lower()))]
    return sorted(cities, key=lambda key: (len(key), key))


def city(asked: Asked) -> Func:
    """From a field such as City, else from their latest order that has one."""
    latest = _orders(asked).exclude(city="").order_by("-placed_at", "-pk").values("city")[:1]
    return Coalesce(*map(_field, city_fields()), Subquery(latest), Value(None), output_field=TextField())


def order_count(asked: Asked) -> Func:
    return Coalesce(Subquery(_orders(asked).values("contact").annotate(n=Count("pk")).values("n")), 0)


def total_spent(asked: Asked) -> Func:
    totals = _orders(asked).filter(currency=asked.of).values("contact").annotate(spent=Sum("total"))
    return Coalesce(Subquery(totals.values("spent")), Decimal(0), output_field=DecimalField())


def bought(*columns: str) -> Test:
    def test(asked: Asked) -> Q:
        line = Q(*((f"lines__{column}", asked.value) for column in columns), _connector=Q.OR)
        return Q(Exists(_orders(asked).filter(line)))

    return test


def _orders(asked: Asked) -> QuerySet[Order]:
    orders = Order.objects.filter(contact=OuterRef("pk"), cancelled=False)
    return orders.filter(placed_at__gte=asked.now - timedelta(asked.within_days)) if asked.within_days else orders


def _field(key: str) -> Func:
    text = Func(F("fields"), Value(key), function="jsonb_extract_path_text", output_field=TextField())
    return NullIf(Trim(text), Value(""), output_field=TextField())


def _matching(text: Func, pattern: str) -> Func:
    return Func(text, Value(pattern), function="substring", output_field=TextField())
