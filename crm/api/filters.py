"""Filters that refuse what the database cannot compare."""

from datetime import UTC, datetime
from typing import Any

import django_filters as filters
from django_filters.fields import IsoDateTimeField

from crm.api.fields import FIRST_YEAR, LAST_YEAR


class _TimeField(IsoDateTimeField):
    def clean(self, value: Any) -> datetime | None:
        if (time := super().clean(value)) is None:
            return None
        # A first sync may well ask for everything since the year 1.
        if not FIRST_YEAR <= time.year <= LAST_YEAR:
            return datetime(FIRST_YEAR if time.year < FIRST_YEAR else LAST_YEAR, 1, 1, tzinfo=UTC)
        # PostgreSQL takes no offset over 16 hours.
        return time.astimezone(UTC)


class TimeFilter(filters.IsoDateTimeFilter):
    field_class = _TimeField


class WholeNumberFilter(filters.NumberFilter):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"decimal_places": 0, "max_digits": 18})
