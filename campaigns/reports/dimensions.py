"""The ways to break figures down. Each gives every message one value, as text, which also narrows a list of rows."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Func, Model, TextField, Value, When
from django.db.models.expressions import Expression
from django.db.models.functions import Cast, Coalesce, NullIf

from campaigns.reports.charges import CATEGORY
from campaigns.reports.markets import country_name
from contacts.models import Source
from crm.whatsapp.errors import explain
from crm.whatsapp.models import Channel, Template
from deliveries import reasons
from deliveries.models import Batch, Status
from deliveries.verdict_words import WORDS, Words

NONE = "none"
KINDS = {
    "campaigns": "Campaigns",
    "automations": "Automations",
    "replies": "Replies",
    "singles": "Single templates",
}
_OTHER_REASONS = {
    "delivered": Words("Delivered", "", ""),
    "pending": Words("On the way", "", ""),
    "unknown": reasons.UNKNOWN,
    "cancelled": reasons.CANCELLED,
}

Namer = Callable[[Collection[str]], dict[str, str]]


@dataclass(frozen=True)
class Dimension:
    label: str
    key: Expression
    names: Namer


def words_of(reason: str) -> Words:
    """A reason is one of the gate's codes, Meta's error code, or how far the message got."""
    if words := _OTHER_REASONS.get(reason) or WORDS.get(reason):
        return words
    error = explain(int(reason) if _is_number(reason) else None)
    return Words(error.title, error.reason, error.advice)


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 19


def _id_of(column: str) -> Func:
    return Coalesce(Cast(column, TextField()), Value(NONE), output_field=TextField())


def _rows_of(model: type[Model], without: str) -> Namer:
    def names(values: Collection[str]) -> dict[str, str]:
        rows = model._default_manager.filter(pk__in=[value for value in values if _is_number(value)])
        return dict.fromkeys(values, "Deleted") | {NONE: without} | {str(row.pk): str(row) for row in rows}

    return names


def _each(name: Callable[[str], str]) -> Namer:
    return lambda values: {value: name(value) for value in values}


def _first_of(*cases: When, default: Any) -> Case:
    return Case(*cases, default=default, output_field=TextField())


_REASON = _first_of(
    When(status__in=[Status.DELIVERED, Status.READ], then=Value("delivered")),
    When(status=Status.FAILED, then=_id_of("error_code")),
    When(status=Status.SUPPRESSED, then=Coalesce("reason_code", Value("cancelled"), output_field=TextField())),
    When(status__in=[Status.UNKNOWN, Status.CANCELLED], then=Cast("status", TextField())),
    default=Value("pending"),
)
_KIND = _first_of(
    When(batch__is_campaign=True, then=Value("campaigns")),
    When(batch__isnull=False, then=Value("automations")),
    When(template=None, then=Value("replies")),
    default=Value("singles"),
)
_COUNTRY = Coalesce(NullIf("country", Value("")), Value(NONE), output_field=TextField())

DIMENSIONS = {
    "source": Dimension("List", _id_of("source"), _rows_of(Source, "On no list")),
    "country": Dimension("Country", _COUNTRY, _each(lambda code: country_name("" if code == NONE else code))),
    "template": Dimension("Template", _id_of("template"), _rows_of(Template, "No template")),
    "reason": Dimension("Reason", _REASON, _each(lambda reason: words_of(reason).title)),
    "category": Dimension("Meta's category", CATEGORY, _each(str.capitalize)),
    "channel": Dimension("Number", _id_of("channel"), _rows_of(Channel, "")),
    "kind": Dimension("Kind", _KIND, _each(lambda kind: KINDS.get(kind, kind))),
    "sender": Dimension("Campaign or automation", _id_of("batch"), _rows_of(Batch, "Replies and single templates")),
}
# Segments overlap, so they are not a dimension like the others.
BREAKDOWNS = {"segment": "Segment"} | {name: dimension.label for name, dimension in DIMENSIONS.items()}
