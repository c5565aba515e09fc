"""A stand-in for Meta that is quick enough to measure against: `python -m benchmarks.speed.stand_in PORT`.

The sandbox models far more, and would take most of a core at this rate.
"""

import asyncio
import base64
import hmac
import sys
import time
from collections import Counter
from typing import Any
from urllib.parse import urlsplit

import orjson

from benchmarks.speed.wire import Incoming, Poster

LATENCY_SECONDS = 0.15
MESSAGES_PER_SECOND = 1000
# Seconds from Meta's answer to each webhook.
STATUSES = {"sent": 0.3, "delivered": 1.5, "read": 3.0}
WEBHOOK_CONNECTIONS = 64
APP_SECRET = "0123456789abcdef0123456789abcdef"
TEMPLATE = {
    "id": "500",
    "name": "weekly_offer",
    "language": "en",
    "category": "MARKETING",
    "status": "APPROVED",
    "components": [{"type": "BODY", "text": "Hello {{1}}, this week {{2}} is on offer. Reply STOP to opt out."}],
}
_PRICING = {"billable": True, "pricing_model": "PMP", "category": "marketing", "type": "regular"}
_TOO_FAST = {"error": {"code": 130429, "message": "(#130429) Rate limit hit", "type": "OAuthException"}}

Json = dict[str, Any]


def waba_of(number: str) -> str:
    return f"9{number}"


def signed_webhook(number: str, value: Json) -> tuple[bytes, str]:
    value = {"messaging_product": "whatsapp", "metadata": {"phone_number_id": number}, **value}
    entry = {"id": waba_of(number), "changes": [{"field": "messages", "value": value}]}
    body = orjson.dumps({"object": "whatsapp_business_account", "entry": [entry]})
    return body, "sha256=" + hmac.digest(APP_SECRET.encode(), body, "sha256").hex()


class Run:
    """What happened since the last POST to /_run."""

    def __init__(self, webhook_url: str = "", is_limited: bool = True) -> None:
        self.webhook_path, self.is_limited = urlsplit(webhook_url).path.encode(), is_limited
        self.arrivals: dict[str, float] = {}
        self.first_at: dict[str, float] = {}
        self.counts: Counter[str] = Counter()
        self._allowance: dict[str, tuple[float, float]] = {}

    def has_room(self, number: str, now: float) -> bool:
        """A number may run up to one second ahead of its rate."""
        left, then = self._allowance.get(number, (MESSAGES_PER_SECOND, now))
        left = min(MESSAGES_PER_SECOND, left + (now - then) * MESSAGES_PER_SECOND)
        self._allowance[number] = (left - (left >= 1), now)
        return left >= 1 or not self.is_limited


class StandIn:
    def __init__(self) -> None:
        self._run, self._poster, self._serial = Run(), Poster(), 0
        self._later = asyncio.get_running_loop().call_later

    def handle(self, line: Incoming, method: str, target: str, body: bytes) -> None:
        _, first, node, edge, *_ = [*target.partition("?")[0].split("/"), "", ""]
        if edge == "messages":
            self._send(line, node, orjson.loads(body))
        elif first != "_run":
            line.answer(_describe(node, edge) if method == "GET" else {"success": True})
        elif method == "POST":
            self._starting = asyncio.ensure_future(self._begin(line, orjson.loads(body)))
        elif node:
            line.answer({"at": self._run.arrivals.get(node)})
        else:
            webhooks = {"acknowledged": self._poster.acknowledged, "retried": self._poster.retried}
            line.answer({"counts": dict(self._run.counts) | webhooks, "first_at": self._run.first_at})

    async def _begin(self, line: Incoming, options: Json) -> None:
        self._run = Run(**options)
        self._poster.acknowledged = self._poster.retried = 0
        if port := urlsplit(options.get("webhook_url", "")).port:
            await self._poster.connect(port, WEBHOOK_CONNECTIONS)
        line.answer({})

    def _send(self, line: Incoming, number: str, message: Json) -> None:
        run, now, wa_id = self._run, time.time(), message["to"].removeprefix("+")
        if not run.has_room(number, now):
            run.counts["too_fast"] += 1
            self._later(LATENCY_SECONDS, line.answer, _TOO_FAST, b"400 Bad Request")
            return
        run.counts["twice" if wa_id in run.arrivals else "accepted"] += 1
        run.arrivals[wa_id] = now
        run.first_at.setdefault(number, now)
        self._serial += 1
        wamid = "wamid." + base64.b64encode(f"\x1c\x18\x0c{wa_id}\x15\x02\x11{self._serial:026X}".encode()).decode()
        answer = {"contacts": [{"input": message["to"], "wa_id": wa_id}], "messages": [{"id": wamid}]}
        self._later(LATENCY_SECONDS, line.answer, answer)
        if run.webhook_path:
            about = {
                "id": wamid,
                "recipient_id": wa_id,
                "recipient_user_id": f"IN.1{wa_id}",
                "biz_opaque_callback_data": message.get("biz_opaque_callback_data", ""),
            }
            for status, delay in STATUSES.items():
                self._later(LATENCY_SECONDS + delay, self._report, number, about, status)

    def _report(self, number: str, about: Json, status: str) -> None:
        news = about | {"status": status, "timestamp": str(int(time.time()))}
        body, signature = signed_webhook(
            number, {"statuses": [news | {"pricing": _PRICING} if status != "read" else news]}
        )
        self._poster.post(
            b"POST %s HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            b"X-Hub-Signature-256: %s\r\nContent-Length: %d\r\n\r\n%s"
            % (self._run.webhook_path, signature.encode(), len(body), body)
        )


def _describe(node: str, edge: str) -> Json:
    if edge:
        return {"data": [TEMPLATE] if edge == "message_templates" else [{"id": node.removeprefix("9")}]}
    if node.startswith("9"):
        return {"id": node, "currency": "INR"}
    return {
        "id": node,
        "verified_name": "Sample Shop",
        "display_phone_number": f"+91 90000 00{node}",
        "status": "CONNECTED",
        "quality_rating": "GREEN",
        "throughput": {"level": "HIGH"},
        "whatsapp_business_manager_messaging_limit": "TIER_UNLIMITED",
    }


async def serve(port: int) -> None:
    stand_in = StandIn()
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: Incoming(stand_in.handle), "127.0.0.1", port, backlog=4096)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1])))
