"""What the sandbox saw and did, for a test to compare with the product's own account."""

import base64
import os
from dataclasses import dataclass

from .errors import Json

STATUS_STRENGTH = {"accepted": 0, "sent": 1, "failed": 2, "delivered": 3, "read": 4}


@dataclass(slots=True)
class Call:
    """One request to send a message, whether accepted or refused."""

    ordinal: int  # from 1, for each number
    phone_number_id: str
    endpoint: str  # "messages" or "marketing_messages"
    to: str | None
    body: Json
    at: float
    error_code: int | None = None


@dataclass(slots=True)
class Message:
    """One accepted message. `status` and `error_code` follow the webhooks that have left the sandbox."""

    wamid: str
    to: str
    callback_data: str | None
    template: str | None
    body: Json
    at: float
    country: str
    pricing: Json | None = None
    status: str = "accepted"
    error_code: int | None = None

    def note(self, status: str, error_code: int | None) -> None:
        if error_code is not None:
            self.error_code = error_code
        if STATUS_STRENGTH[status] > STATUS_STRENGTH[self.status]:
            self.status = status


def new_wamid() -> str:
    """Never seeded: the product's database outlives a sandbox, and must not see an id twice."""
    return "wamid.HBgM" + base64.b64encode(os.urandom(28)).decode()
