"""Whatever answers a customer's message by itself, such as a rule, registers here so that they get only one answer."""

from collections.abc import Callable

from crm.events.models import Event
from deliveries.models import InboundMessage

Check = Callable[[InboundMessage], bool]

_checks: list[Check] = []


def register(has_answered: Check) -> None:
    """Call in `AppConfig.ready`. It is asked once the message's `message.received` events have been handled."""
    if has_answered not in _checks:
        _checks.append(has_answered)


def may_yet_be_answered(message: InboundMessage) -> bool:
    return Event.objects.filter(kind="message.received", payload__inbound_id=message.pk).exists()


def is_answered(message: InboundMessage) -> bool:
    return any(has_answered(message) for has_answered in _checks)
