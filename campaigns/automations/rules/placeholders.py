"""Values in a rule's texts: {{first_name}}, {{first_name|there}} with a fallback, and {{event.total}}."""

import re
from collections.abc import Mapping

from campaigns.automations.rules.triggers.base import Trigger
from contacts.fields.definitions import BUILT_IN_FIELDS, fields_by_name
from contacts.fields.values import as_text
from contacts.models import Contact
from crm.errors import Refusal

EVENT = "event."
_PLACEHOLDER = re.compile(r"\{\{ ?([^\W\d][^{}|]{0,200})(?:\|([^{}]*))?\}\}")


def check_text(text: str, trigger: Trigger, field: str) -> None:
    for found in _PLACEHOLDER.finditer(text):
        name = found[1].strip()
        if name.startswith(EVENT):
            check_event_value(name, trigger, field)
        elif name.casefold() not in BUILT_IN_FIELDS and name.casefold() not in fields_by_name():
            hint = f"Write {{{{{EVENT}{name}}}}}." if name in trigger.values else "Check it, or add the field first."
            raise Refusal(f"Contacts have no field called “{name}”. {hint}", field=field)


def check_event_value(name: str, trigger: Trigger, field: str) -> None:
    if not trigger.has_any_values and name.removeprefix(EVENT) not in trigger.values:
        has = ", ".join(EVENT + each for each in trigger.values)
        raise Refusal(f"This trigger has no value called “{name[:50]}”. It has: {has}.", field=field)


def fill(text: str, contact: Contact, values: Mapping[str, str]) -> str:
    """Refuses when a value is missing and has no fallback. What a value itself holds is never filled in."""

    def value_for(found: re.Match[str]) -> str:
        name = found[1].strip()
        value = values.get(name.removeprefix(EVENT), "") if name.startswith(EVENT) else _of_contact(contact, name)
        if not value.strip() and found[2] is None:
            raise Refusal(f"There was no value for {{{{{name}}}}}. Give it a fallback: {{{{{name}|…}}}}.")
        return value.strip() or found[2].strip()

    return _PLACEHOLDER.sub(value_for, text)


def _of_contact(contact: Contact, name: str) -> str:
    built_in = {"first_name": "".join(contact.name.split()[:1]), "name": contact.name, "phone": contact.phone}
    if name.casefold() in built_in:
        return built_in[name.casefold()]
    field = None if name in contact.fields else fields_by_name().get(name.casefold())
    return as_text(contact.fields.get(field.key if field else name, ""))
