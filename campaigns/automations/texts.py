"""Values in a text: {{first_name}}, {{first_name|there}} with a fallback, and a rule's {{event.total}}."""

import re
from collections.abc import Mapping

from contacts.fields.definitions import BUILT_IN_FIELDS, fields_by_name
from contacts.fields.values import as_text
from contacts.models import Contact
from crm.errors import Refusal

EVENT = "event."
_PLACEHOLDER = re.compile(r"\{\{ ?([^\W\d][^{}|]{0,200})(?:\|([^{}]*))?\}\}")


class NoValue(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(f"There was no value for {{{{{name}}}}}. Give it a fallback: {{{{{name}|…}}}}.")
        self.name = name


def names_in(text: str) -> list[str]:
    return [found[1].strip() for found in _PLACEHOLDER.finditer(text)]


def check_field(name: str, place: str, hint: str = "") -> None:
    if name.casefold() not in BUILT_IN_FIELDS and name.casefold() not in fields_by_name():
        hint = hint or "Check it, or add the field first."
        raise Refusal(f"Contacts have no field called “{name}”. {hint}", field=place)


def fill(text: str, contact: Contact, values: Mapping[str, str]) -> str:
    """Raises NoValue when one is missing and has no fallback. What a value itself holds is never filled in."""

    def value_for(found: re.Match[str]) -> str:
        name = found[1].strip()
        value = values.get(name.removeprefix(EVENT), "") if name.startswith(EVENT) else _of_contact(contact, name)
        if not value.strip() and found[2] is None:
            raise NoValue(name)
        return value.strip() or found[2].strip()

    return _PLACEHOLDER.sub(value_for, text)


def _of_contact(contact: Contact, name: str) -> str:
    built_in = {"first_name": "".join(contact.name.split()[:1]), "name": contact.name, "phone": contact.phone}
    if name.casefold() in built_in:
        return built_in[name.casefold()]
    field = None if name in contact.fields else fields_by_name().get(name.casefold())
    return as_text(contact.fields.get(field.key if field else name, ""))
