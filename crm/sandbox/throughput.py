"""Meta's limit on a number's messages per second."""

import math
import time

SENDS_PER_SECOND = {"STANDARD": 80, "HIGH": 1000}


class Throttle:
    """A bucket that holds one second's worth of sends."""

    def __init__(self) -> None:
        self._used = 0.0
        self._last = (-math.inf, -math.inf)

    def admits(self, per_second: float, now: float) -> bool:
        if per_second == math.inf:
            return True
        # Real time counts too: a sender that paces itself must not starve under a test's frozen clock.
        real_now = time.monotonic()
        elapsed = max(now - self._last[0], real_now - self._last[1])
        self._last = (now, real_now)
        self._used = max(0.0, self._used - elapsed * per_second)
        if self._used + 1 > per_second:
            return False
        self._used += 1
        return True
