"""Checking that a rule asks only for values that its trigger or a contact has."""

from campaigns.automations import texts
from campaigns.automations.rules.triggers.base import Trigger
from campaigns.automations.texts import EVENT
from crm.errors import Refusal


def check_text(text: str, trigger: Trigger, field: str) -> None:
    for name in texts.names_in(text):
        if name.startswith(EVENT):
            check_event_value(name, trigger, field)
        else:
            texts.check_field(name, field, f"Write {{{{{EVENT}{name}}}}}." if name in trigger.values else "")


def check_event_value(name: str, trigger: Trigger, field: str) -> None:
    if not trigger.has_any_values and name.removeprefix(EVENT) not in trigger.values:
        has = ", ".join(EVENT + each for each in trigger.values)
        raise Refusal(f"This trigger has no value called “{name[:50]}”. It has: {has}.", field=field)
