"""A button's sender knows what it is for: "Cancel" under an order is about the order, not about marketing."""

from collections.abc import Callable

from contacts.replies import Reading
from crm.whatsapp import content
from deliveries.models import Delivery

# Each is given a message and the label of one of its buttons. True if that button is there for opting out, false if it
# is for something else, and None for a message that is not its own.
purposes: list[Callable[[Delivery, str], bool | None]] = []


def labels_of(message: Delivery) -> list[str]:
    if message.template:
        return content.quick_replies(message.template)
    buttons = (message.content or {}).get("interactive", {}).get("action", {}).get("buttons", [])
    return [button["reply"]["title"] for button in buttons]


def read_answer(message: Delivery, text: str, usual: Reading) -> Reading:
    """For a tap on the message, or a reply that quotes it. `usual` is what its words alone would mean."""
    for label in labels_of(message):
        if label.strip().casefold() == text.strip().casefold():
            for purpose in purposes:
                if (opts_out := purpose(message, label)) is not None:
                    return Reading.OPT_OUT if opts_out else usual if usual is Reading.OPT_IN else Reading.NONE
    return usual
