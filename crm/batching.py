"""Doing at once, on a thread of its own, the jobs of every thread that is waiting. One commit then serves them all."""

import queue
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError

Job = TypeVar("Job")
Result = TypeVar("Result")

# While jobs come in crowds, a short wait makes the next batch larger. A lone job does not wait.
_GATHERING_SECONDS = 0.002


class _Ticket(Generic[Job, Result]):
    result: Result

    def __init__(self, job: Job) -> None:
        self.job = job
        self.error: Exception | None = None
        # A bare lock, as an Event or a Future would cost about as much as the job.
        self.pending = threading.Lock()
        self.pending.acquire()


class Batcher(Generic[Job, Result]):
    """`work` returns a result for each job, in order. It must be safe to repeat for a batch that raised."""

    def __init__(self, work: Callable[[list[Job]], list[Result]]) -> None:
        self._work = work
        self._tickets: queue.SimpleQueue[_Ticket[Job, Result]] = queue.SimpleQueue()
        self._started = threading.Lock()

    def do(self, job: Job) -> Result:
        # Not before the first job, since a thread does not survive the fork that makes a web process.
        if self._started.acquire(blocking=False):
            threading.Thread(target=self._serve, name="batcher", daemon=True).start()
        ticket: _Ticket[Job, Result] = _Ticket(job)
        self._tickets.put(ticket)
        ticket.pending.acquire()
        if ticket.error:
            raise ticket.error
        return ticket.result

    def _serve(self) -> None:
        while True:
            tickets = [self._tickets.get()]
            tickets += [self._tickets.get() for _ in range(self._tickets.qsize())]
            self._settle(tickets)
            for ticket in tickets:
                ticket.pending.release()
            if len(tickets) > 1:
                time.sleep(_GATHERING_SECONDS)

    def _settle(self, tickets: list[_Ticket[Job, Result]]) -> None:
        try:
            for ticket, result in zip(tickets, self._work([ticket.job for ticket in tickets]), strict=True):
                ticket.result = result
        except Exception as error:
            # Unless it is the database's trouble, one job is at fault, and the others must not fail with it.
            is_shared = len(tickets) == 1 or isinstance(error, (OperationalError, InterfaceError))
            for ticket in tickets:
                if is_shared:
                    ticket.error = error
                else:
                    self._settle([ticket])
