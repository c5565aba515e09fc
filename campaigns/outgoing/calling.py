"""The caller: one thread that has every endpoint's calls in flight at once, so that none waits for another."""

import asyncio
import logging
import threading
import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import aiohttp
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.outgoing import posting, trying
from campaigns.outgoing.models import Endpoint
from crm.wakeups import isolated, stopping
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace

logger = logging.getLogger(__name__)

# An endpoint earns calls at once by answering, and loses them by failing.
FEWEST_AT_ONCE, MOST_AT_ONCE = 4, 32
# Past this many in all, each endpoint gets one at a time, so that the process keeps files to open.
_MOST_IN_ALL = 500
# Beat's sweep comes this often, so the caller stays for a retry that falls due sooner.
SWEEP = timedelta(seconds=30)
_TICK_SECONDS, _GATHER_SECONDS, _LOOK_SECONDS, _GRACE_SECONDS = 0.1, 0.02, 1.0, 2.0

_running, _nudged = threading.Lock(), threading.Event()


def start() -> None:
    """Returns at once, so that no worker's slot waits for an endpoint."""
    _nudged.set()
    if _running.acquire(blocking=False):
        threading.Thread(target=_call_in_background, name="webhook-caller").start()


def endpoints_with_work_soon(now: datetime) -> QuerySet[Endpoint]:
    return trying.endpoints_with_work(now + SWEEP)


def has_work_soon() -> bool:
    return endpoints_with_work_soon(timezone.now()).exists()


def call_due(*, stays_for_retries: bool = False) -> None:
    """Until nothing is due or in flight."""
    with asyncio.Runner() as runner:
        caller = _Caller(runner)
        try:
            while not stopping.is_set():
                _nudged.clear()
                caller.record()
                caller.begin()
                if caller.flights:
                    caller.wait()
                elif stays_for_retries and has_work_soon():
                    _nudged.wait(_LOOK_SECONDS)
                else:
                    return
            caller.finish()
        finally:
            caller.close()


def _call_in_background() -> None:
    try:
        call_due(stays_for_retries=True)
    except Exception:
        logger.exception("Calling webhooks failed, and will be tried again.")
        _nudged.clear()
    finally:
        _running.release()
        connection.close()
    if _nudged.is_set() and not stopping.is_set():
        start()


@dataclass
class _Lane:
    workspace: Workspace
    width: int = FEWEST_AT_ONCE
    # By the call's id.
    flights: dict[int, asyncio.Task[posting.Answer]] = field(default_factory=dict)


class _Caller:
    """The event loop runs only while we wait, so the database is used between its turns, in the usual way."""

    def __init__(self, runner: asyncio.Runner) -> None:
        self._runner, self._loop = runner, runner.get_loop()
        self._session = runner.run(self._open())
        self._lanes: dict[int, _Lane] = {}

    @property
    def flights(self) -> list[asyncio.Task[posting.Answer]]:
        return [flight for lane in self._lanes.values() for flight in lane.flights.values()]

    def begin(self) -> None:
        for endpoint in trying.endpoints_with_work(timezone.now()):
            with in_workspace(endpoint.workspace), isolated(f"Calling webhook endpoint {endpoint.pk}"):
                self._begin(endpoint, self._lanes.setdefault(endpoint.pk, _Lane(endpoint.workspace)))

    def wait(self) -> None:
        """For an answer or new work, and then a moment more, as many answers at a time cost far less each."""
        flights, ends = self.flights, time.monotonic() + _LOOK_SECONDS
        while not self._runner.run(asyncio.wait(flights, timeout=_TICK_SECONDS, return_when="FIRST_COMPLETED"))[0]:
            if _nudged.is_set() or time.monotonic() > ends:
                return
        self._runner.run(asyncio.wait(flights, timeout=_GATHER_SECONDS))

    def record(self) -> None:
        for endpoint_id, lane in self._lanes.items():
            answers = {pk: lane.flights.pop(pk).result() for pk, flight in [*lane.flights.items()] if flight.done()}
            if not answers:
                continue
            failed = sum(bool(answer.problem) for answer in answers.values())
            lane.width = max(FEWEST_AT_ONCE, min(MOST_AT_ONCE, lane.width + len(answers) - 2 * failed))
            with in_workspace(lane.workspace), isolated(f"Recording the calls to webhook endpoint {endpoint_id}"):
                trying.record(endpoint_id, answers, timezone.now())

    def finish(self) -> None:
        """Whatever has no answer by then goes again when its lease ends."""
        if self.flights:
            self._runner.run(asyncio.wait(self.flights, timeout=_GRACE_SECONDS))
            self.record()

    def close(self) -> None:
        for flight in self.flights:
            flight.cancel()
        self._runner.run(self._session.close())

    async def _open(self) -> aiohttp.ClientSession:
        return posting.open_session()

    def _begin(self, endpoint: Endpoint, lane: _Lane) -> None:
        room = (lane.width if len(self.flights) < _MOST_IN_ALL else 1) - len(lane.flights)
        if room > 0:
            secrets = endpoint.signing_secrets
            for call in trying.claim(endpoint, room, list(lane.flights), timezone.now()):
                posted = posting.post(self._session, endpoint.url, call.event_id, call.body.encode(), secrets)
                lane.flights[call.pk] = self._loop.create_task(posted)
