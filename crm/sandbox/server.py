"""Serves a sandbox on 127.0.0.1, from a thread of its own."""

import asyncio
import os
import socket
import threading
from concurrent.futures import Future
from typing import Self

from aiohttp import web

from .cloud import Sandbox
from .control import Control
from .courier import Courier
from .graph import Graph, graph_errors
from .media import LARGEST

HOST = "127.0.0.1"
GRAPH_VERSION = "v27.0"
BACKLOG = 1024
SHUTDOWN_SECONDS = 0.5


class PortUnavailable(OSError):
    pass


class SandboxServer:
    """A context manager. With `push_webhooks=False` it makes no call of its own, not even a handshake."""

    def __init__(self, sandbox: Sandbox, port: int = 0, push_webhooks: bool = True) -> None:
        self.sandbox = sandbox
        self.port = port
        self.push_webhooks = push_webhooks
        self._courier: Courier | None = None

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}/{GRAPH_VERSION}"

    @property
    def control_url(self) -> str:
        return f"http://{HOST}:{self.port}/_sandbox/"

    @property
    def pending_webhooks(self) -> int:
        """Updates that have not left yet, plus webhooks that have not been answered with 200."""
        return asyncio.run_coroutine_threadsafe(self._count_on_loop(), self._loop).result()

    def __enter__(self) -> Self:
        try:
            listener = socket.create_server((HOST, self.port), backlog=BACKLOG)
        except (OSError, OverflowError) as error:
            cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else "Not a port number"
            raise PortUnavailable(
                f"The sandbox cannot listen on port {self.port}: {cause.lower()}. Choose another port."
            ) from None
        self.port = listener.getsockname()[1]
        started: Future[None] = Future()
        self._thread = threading.Thread(target=self._run, args=(listener, started), name="sandbox", daemon=True)
        self._thread.start()
        started.result()
        return self

    def __exit__(self, *exception: object) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        if self._graph.hook_errors:
            raise self._graph.hook_errors[0]

    def _run(self, listener: socket.socket, started: Future[None]) -> None:
        try:
            with listener:
                asyncio.run(self._serve(listener, started))
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    async def _serve(self, listener: socket.socket, started: Future[None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._stopping = asyncio.Event()
        self._courier = Courier(self.sandbox) if self.push_webhooks else None
        self._graph = Graph(self.sandbox, self._courier)
        app = web.Application(middlewares=[graph_errors], client_max_size=2 * LARGEST)
        app.add_routes([*Control(self.sandbox, self._count_pending).routes(), *self._graph.routes()])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=SHUTDOWN_SECONDS)
        await runner.setup()
        try:
            await web.SockSite(runner, listener, backlog=BACKLOG).start()
            started.set_result(None)
            await self._stopping.wait()
        finally:
            await runner.cleanup()
            self._graph.close()
            if self._courier:
                await self._courier.close()

    def _count_pending(self) -> int:
        return len(self.sandbox.outbox) + (self._courier.unacknowledged if self._courier else 0)

    async def _count_on_loop(self) -> int:
        # From another thread, a webhook on its way from the outbox to the courier would be in neither count.
        return self._count_pending()
