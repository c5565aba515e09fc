"""Registering a number with its two-step PIN."""

import re

from .errors import GraphError, Json
from .number import Number
from .sending import check_messaging_product

MAX_ATTEMPTS = 10
ATTEMPT_WINDOW_SECONDS = 72 * 3600


def register(number: Number, body: Json) -> None:
    check_messaging_product(body)
    pin, now = body.get("pin"), number.clock()
    if not isinstance(pin, str) or not re.fullmatch(r"[0-9]{6}", pin):
        raise GraphError(100, "Param pin must be 6 digits long.")
    if now < number.register_blocked_until:
        raise GraphError(133016)
    if sum(now - at < ATTEMPT_WINDOW_SECONDS for at in number.register_attempts) >= MAX_ATTEMPTS:
        number.register_blocked_until = now + ATTEMPT_WINDOW_SECONDS
        raise GraphError(133016)
    number.register_attempts.append(now)
    if number.pin not in (None, pin):
        raise GraphError(133005)
    number.pin = pin
    number.registered = True
