"""A date in one of a contact's fields. No event announces it, so each such rule looks once a day."""

import calendar
from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
from django.db.models.functions import Substr
from django.utils import timezone
from django.utils.dateformat import format as format_date
from rest_framework import serializers

from campaigns.automations.rules.parts import Settings, Spec
from campaigns.automations.rules.triggers.base import MOST_IN_A_DRY_RUN, Happening, Trigger
from contacts.fields.definitions import custom_fields, field_text, fields_by_name
from contacts.models import Contact, FieldType
from crm.text import counted

_DAYS_TRIED = 7


def _date_fields() -> dict[str, str]:
    return {field.key: str(field) for field in custom_fields() if field.type == FieldType.DATE}


class DateSettings(Settings):
    field = serializers.CharField(label="Date field", style={"choices": _date_fields, "blank": "Choose…"})
    yearly = serializers.BooleanField(label="Every year, as for a birthday", default=False)
    days_after = serializers.IntegerField(
        label="Days after it", min_value=-365, max_value=3650, default=0, help_text="0 is the day. -3 is three before."
    )
    at = serializers.TimeField(label="At", format="%H:%M", default=time(10), help_text="In the workspace's time zone.")

    def validate_field(self, name: str) -> str:
        field = fields_by_name().get(name.casefold())
        if field is None or field.key not in _date_fields():
            raise serializers.ValidationError(f"No date field is called “{name[:50]}”. Add one under Contacts, Fields.")
        return field.key


class Date(Trigger):
    type, label, settings = "date", "a contact's date comes round", DateSettings
    values = {"date": ("The date", "14 March")}
    may_echo = False
    tried_on = f"the next {_DAYS_TRIED} days"

    def words(self, spec: Spec) -> str:
        days = spec["days_after"]
        near = f"{counted(abs(days), 'day')} {'after' if days > 0 else 'before'}" if days else "the day of"
        name = _date_fields().get(spec["field"], spec["field"])
        return f"it is {spec['at']}, {near} their “{name}”{', every year' if spec['yearly'] else ''}"

    def recent(self, when: Spec, now: datetime) -> list[Happening]:
        found: list[Happening] = []
        for ahead in range(_DAYS_TRIED):
            day = first_day(when, now) + timedelta(ahead)
            found += [on_day(when, pk, day) for pk in people_due(when, day)[: MOST_IN_A_DRY_RUN - len(found)]]
        return found


def moment_on(when: Spec, day: date) -> datetime:
    return datetime.combine(day, time.fromisoformat(when["at"]), timezone.get_current_timezone())


def first_day(when: Spec, now: datetime) -> date:
    today = timezone.localdate(now)
    return today if moment_on(when, today) >= now else today + timedelta(1)


def people_due(when: Spec, day: date) -> QuerySet[Contact, int]:
    wanted = day - timedelta(when["days_after"])
    texts = [wanted.isoformat()[5 if when["yearly"] else 0 :]]
    if texts == ["02-28"] and not calendar.isleap(wanted.year):
        texts.append("02-29")
    written = Substr(field_text(when["field"]), *((6, 5) if when["yearly"] else (1, 10)))
    return Contact.objects.alias(written=written).filter(written__in=texts).values_list("pk", flat=True)


def on_day(when: Spec, contact_id: int, day: date) -> Happening:
    words = format_date(day - timedelta(when["days_after"]), "j F")
    occasion, summary = f"date:{day}:{contact_id}", f"{when['field']}: {words}"
    return Happening(contact_id, occasion, moment_on(when, day), summary, {"date": words})
