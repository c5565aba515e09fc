"""Which messages Meta charges for. It holds no rates: a test multiplies the bill by its own."""

import time
from collections import Counter
from dataclasses import dataclass, field

from .errors import Json
from .record import Message

ANSWER_AN_AD_WITHIN, FREE_ENTRY_LASTS = 24 * 3600, 72 * 3600


@dataclass
class Meter:
    free_replies_a_month: int = 1000
    replies: Counter[str] = field(default_factory=Counter)  # by month
    # Both by person.
    came_from_ad_at: dict[str, float] = field(default_factory=dict)
    free_until: dict[str, float] = field(default_factory=dict)

    def price(self, message: Message, person: str, category: str) -> Json:
        """Ask once for each message that goes out, as it uses up the free replies."""
        clicked_at = self.came_from_ad_at.pop(person, None)
        if clicked_at is not None and message.at - clicked_at < ANSWER_AN_AD_WITHIN:
            self.free_until[person] = message.at + FREE_ENTRY_LASTS
        if message.at < self.free_until.get(person, 0):
            kind, category = "free_entry_point", "referral_conversion"
        elif category == "service" and self._reply_is_free(message):
            kind = "free_customer_service"
        else:
            kind = "regular"
        return {"billable": kind == "regular", "pricing_model": "PMP", "type": kind, "category": category}

    def _reply_is_free(self, message: Message) -> bool:
        if message.body.get("type") == "reaction":
            return True
        month = time.strftime("%Y-%m", time.gmtime(message.at))
        self.replies[month] += 1
        return self.replies[month] <= self.free_replies_a_month


def bill_for(messages: list[Message]) -> Counter[tuple[str, str]]:
    """How many were delivered and charged, by the recipient's country and the category."""
    return Counter(
        (message.country, message.pricing["category"])
        for message in messages
        if message.status in ("delivered", "read") and message.pricing and message.pricing["billable"]
    )
