"""Rules to start from. Each opens in the editor, and nothing runs until it is saved."""

from dataclasses import dataclass
from typing import Any

from campaigns.automations.rules.models import Repeat
from campaigns.automations.rules.parts import Spec


@dataclass(frozen=True)
class Recipe:
    name: str
    purpose: str
    icon: str
    when: Spec
    then: list[Spec]
    repeat: Repeat = Repeat.ALWAYS

    def details(self) -> dict[str, Any]:
        return {"name": self.name, "when": self.when, "then": self.then, "repeat": self.repeat}


RECIPES = {
    "welcome": Recipe(
        "Welcome message",
        "Greets each person the first time that they write to you.",
        "mood-smile",
        {"type": "message", "first_only": True},
        [{"type": "send", "text": "Hi {{first_name|there}}, thanks for writing to us! How can we help?"}],
        Repeat.ONCE,
    ),
    "away": Recipe(
        "Away message",
        "Tells those who write after hours that you will answer when you open.",
        "moon",
        {
            "type": "message",
            "opens": "09:00",
            "closes": "18:00",
            "open_days": ["mon", "tue", "wed", "thu", "fri", "sat"],
        },
        [{"type": "send", "text": "Thanks for your message. We are closed now, and will answer as soon as we open."}],
        Repeat.TWICE_DAILY,
    ),
    "cart_reminder": Recipe(
        "Cart reminder",
        "One reminder, an hour after a checkout is left. It stops if they buy, and needs their opt-in.",
        "shopping-cart",
        {"type": "abandoned_checkout", "after_minutes": 60},
        # The template is theirs to choose.
        [{"type": "send", "template": None}],
        Repeat.DAILY,
    ),
    "another_channel": Recipe(
        "Capped or unreachable: hand over to another channel",
        "Tags those whom WhatsApp would not reach and tells the team, so that you can email or text them instead.",
        "arrows-split",
        {"type": "delivery", "outcomes": ["capped", "unreachable"]},
        [
            {"type": "tag", "tag": "Reach another way"},
            {"type": "notify", "text": "WhatsApp did not reach some people. Export the tag “Reach another way”."},
        ],
    ),
    "order_confirmation": Recipe(
        "Order confirmation",
        "Tells each buyer that you have their order. With a utility template it needs no marketing opt-in.",
        "receipt",
        {"type": "order"},
        [{"type": "send", "template": None}],
    ),
    "cash_on_delivery": Recipe(
        "Cash-on-delivery confirmation",
        "Asks those who will pay at the door to confirm their order before you ship it.",
        "coin",
        {"type": "order", "payment": "cash_on_delivery"},
        [{"type": "send", "template": None}],
    ),
    "cash_on_delivery_cancelled": Recipe(
        "Cash on delivery: they cancel",
        "When someone taps “Cancel order”, tags them and asks for a person in the inbox.",
        "hand-stop",
        {"type": "button", "labels": ["Cancel order"]},
        [{"type": "tag", "tag": "Cancelled at confirmation"}, {"type": "assign"}],
    ),
    "shipping_update": Recipe(
        "Shipping update",
        "Sends the tracking link when a Shopify order is shipped.",
        "map-pin",
        {"type": "fulfilment"},
        [{"type": "send", "template": None}],
    ),
}
