"""What a field of each type may hold."""

import math
import re
from collections.abc import Mapping
from datetime import date, datetime

from contacts.fields.definitions import define_fields
from contacts.models import FieldDefinition, FieldType
from crm.errors import Refusal

MAX_VALUE_LENGTH = 10_000

# A date is ISO 8601 text. A decimal is text when a float would change it, as it would 12.50.
FieldValue = str | int | float | bool

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,29})(\.[0-9]{1,30})?(e[+-][0-9]{2})?")
_ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9]{2}.{0,20})?")
_ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_NEEDS: dict[str, str] = {
    FieldType.TEXT: f"text of up to {MAX_VALUE_LENGTH:,} characters",
    FieldType.NUMBER: "a number, such as 12 or 12.5",
    FieldType.DATE: "a date, written as 2026-12-31",
    FieldType.BOOLEAN: "true or false",
}


def convert(value: object, field_type: str) -> FieldValue | None:
    """The value as a field of that type stores it; None if it is not of that type."""
    if not isinstance(value, FieldValue) or (isinstance(value, float) and not math.isfinite(value)):
        return None
    text = as_text(value).strip()
    match field_type:
        case FieldType.NUMBER:
            return _number(text)
        case FieldType.DATE:
            return _date(text)
        case FieldType.BOOLEAN:
            return _ANSWERS.get(text.lower())
    return text if len(text) <= MAX_VALUE_LENGTH else None


def as_text(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def checked_value(field: FieldDefinition, value: object) -> FieldValue:
    converted = convert(value, field.type)
    if converted is None:
        given = f"“{as_text(value)[:50]}” is not" if isinstance(value, FieldValue) else "A list or an object is not"
        raise Refusal(f"The field “{str(field)[:50]}” needs {_NEEDS[field.type]}. {given}.", field="fields")
    return converted


def typed_values(given: Mapping[str, object]) -> dict[str, FieldValue]:
    """By the fields' keys, without blanks. A new field takes its first value's type. Call under lock_workspace()."""
    filled = {name: value for name, value in given.items() if not is_blank(value)}
    fields = define_fields({name: _type_of(value) for name, value in filled.items()}) if filled else {}
    return {field.key: checked_value(field, filled[name]) for name, field in fields.items()}


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _type_of(value: object) -> FieldType:
    if isinstance(value, bool):
        return FieldType.BOOLEAN
    if isinstance(value, int | float):
        return FieldType.NUMBER
    return FieldType.DATE if convert(value, FieldType.DATE) else FieldType.TEXT


def _number(text: str) -> FieldValue | None:
    found = _NUMBER.fullmatch(text)
    if found is None:
        return None
    if not any(found.groups()):
        return int(text)
    return float(text) if found[2] or repr(float(text)) == text else text


def _date(text: str) -> str | None:
    found = _ISO_DATE.fullmatch(text)
    try:
        return found and (datetime if found[1] else date).fromisoformat(text).isoformat()
    except ValueError:
        return None
