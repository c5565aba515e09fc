"""Many calls to Meta's send endpoint at once, from a thread of their own, so that the caller can use the database."""

import asyncio
import heapq
import json
import queue
import threading
import time
from collections.abc import Coroutine
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from itertools import count
from typing import Any, Self

import aiohttp
import uvloop
from django.utils import timezone

from crm.bulk import as_json
from crm.text import storable
from crm.whatsapp.errors import MetaError

CALL_TIMEOUT_SECONDS = 30
_CONNECT_TIMEOUT_SECONDS = 10
# A connection that the far end has just closed turns a send into an unknown, so idle ones are not kept for long.
_KEEP_ALIVE_SECONDS = 1.5
# At 1,000 calls a second they leave a dozen at a time, as waking for each would cost more than making it.
_SHORTEST_SLEEP_SECONDS = 0.012
# How far a prompt call may jump the line, and so the longest that a stream of them can hold another back.
_HEAD_START_SECONDS = 0.75


@dataclass(frozen=True)
class Call:
    delivery_id: int
    url: str
    body: dict[str, Any]
    access_token: str = field(repr=False)
    # Somebody is waiting for it.
    is_prompt: bool = False


class Outcome(Enum):
    ACCEPTED = auto()
    # Meta answered with an error, so it surely did not take the message.
    REFUSED = auto()
    # No connection was made, or something in front of Meta turned the call away.
    NOT_REACHED = auto()
    # The request left and no clear answer came. Meta may have taken it.
    IN_DOUBT = auto()


@dataclass(frozen=True)
class Answer:
    delivery_id: int
    outcome: Outcome
    at: datetime = field(default_factory=timezone.now)
    wamid: str = ""
    wa_id: str = ""
    held_for_quality: bool = False
    error: MetaError = field(default_factory=lambda: MetaError(None, ""))


class MessagePool:
    """`submit` starts calls; `answers` hands over those that have ended. No call is ever repeated here."""

    def __init__(self) -> None:
        self.in_flight = 0
        # Kept in case the caller could not write them down.
        self.last_answers: list[Answer] = []
        self._answers: queue.SimpleQueue[Answer] = queue.SimpleQueue()
        self._loop = uvloop.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="meta-calls", daemon=True)
        self._running: set[asyncio.Task[None]] = set()
        self._line: list[tuple[float, int, Call]] = []
        self._serials = count()

    def __enter__(self) -> Self:
        self._thread.start()
        self._session = asyncio.run_coroutine_threadsafe(self._open(), self._loop).result()
        return self

    def __exit__(self, *error: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def submit(self, calls: list[Call], moments: list[float] | None = None) -> None:
        """One leaves at each moment, by time.monotonic(), or else at once. Prompt calls take the first moments."""
        self.in_flight += len(calls)
        self._loop.call_soon_threadsafe(self._start, calls, moments or [0.0] * len(calls))

    def answers(self) -> list[Answer]:
        ended = [self._answers.get() for _ in range(self._answers.qsize())]
        self.in_flight -= len(ended)
        self.last_answers = ended
        return ended

    async def _open(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=_KEEP_ALIVE_SECONDS),
            timeout=aiohttp.ClientTimeout(total=CALL_TIMEOUT_SECONDS, connect=_CONNECT_TIMEOUT_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def _close(self) -> None:
        while self._running:
            await asyncio.gather(*self._running)
        await self._session.close()

    def _start(self, calls: list[Call], moments: list[float]) -> None:
        for call, moment in zip(calls, moments, strict=True):
            heapq.heappush(self._line, (moment - _HEAD_START_SECONDS * call.is_prompt, next(self._serials), call))
        self._spawn(self._release(moments))

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = self._loop.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def _release(self, moments: list[float]) -> None:
        for moment in moments:
            if (wait := moment - time.monotonic()) > 0:
                await asyncio.sleep(max(wait, _SHORTEST_SLEEP_SECONDS))
            self._spawn(self._run(heapq.heappop(self._line)[-1]))

    async def _run(self, call: Call) -> None:
        headers = {"Authorization": f"Bearer {call.access_token}", "Content-Type": "application/json"}
        try:
            body = as_json(call.body).encode()
            async with self._session.post(call.url, data=body, headers=headers, allow_redirects=False) as response:
                answer = _read(call.delivery_id, response.status, await response.read())
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.InvalidURL):
            answer = Answer(call.delivery_id, Outcome.NOT_REACHED)
        except Exception:  # Whatever else went wrong, the request may have left.
            answer = Answer(call.delivery_id, Outcome.IN_DOUBT)
        self._answers.put(answer)


def _read(delivery_id: int, http_status: int, raw: bytes) -> Answer:
    try:
        body = json.loads(raw)
    except ValueError:
        body = None
    if http_status < 300:
        message = _first(body, "messages")
        if message.get("id"):
            return Answer(
                delivery_id,
                Outcome.ACCEPTED,
                wamid=storable(str(message["id"]))[:1000],
                wa_id=str(_first(body, "contacts").get("wa_id") or ""),
                held_for_quality=message.get("message_status") == "held_for_quality_assessment",
            )
    error = MetaError.parse(body.get("error") if isinstance(body, dict) else None)
    if error.code is not None:
        return Answer(delivery_id, Outcome.REFUSED, error=error)
    return Answer(delivery_id, Outcome.NOT_REACHED if 400 <= http_status < 500 else Outcome.IN_DOUBT)


def _first(body: object, key: str) -> dict[str, Any]:
    items = body.get(key) if isinstance(body, dict) else None
    return items[0] if isinstance(items, list) and items and isinstance(items[0], dict) else {}
