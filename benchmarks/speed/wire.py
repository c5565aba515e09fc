"""Just enough HTTP/1.1 for the stand-in. It shares the cores with what it measures, so it must cost next to nothing."""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from typing import cast

import orjson

_LENGTH = re.compile(rb"content-length: *([0-9]+)", re.IGNORECASE)
RETRY_SECONDS = 1.0


class Wire(asyncio.Protocol):
    """Cuts a connection's bytes into messages. Every peer here states its Content-Length."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._unread = b""

    def data_received(self, data: bytes) -> None:
        self._unread += data
        head, gap, rest = self._unread.partition(b"\r\n\r\n")
        length = int(stated[1]) if (stated := _LENGTH.search(head)) else 0
        if gap and len(rest) >= length:
            self._unread = rest[length:]
            self.received(head.split(b" ", 2), rest[:length])

    def received(self, start: list[bytes], body: bytes) -> None:
        raise NotImplementedError


class Incoming(Wire):
    def __init__(self, handle: Callable[["Incoming", str, str, bytes], None]) -> None:
        self._handle = handle

    def received(self, start: list[bytes], body: bytes) -> None:
        self._handle(self, start[0].decode(), start[1].decode(), body)

    def answer(self, content: object, status: bytes = b"200 OK") -> None:
        body = orjson.dumps(content)
        head = b"HTTP/1.1 %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n" % (status, len(body))
        self.transport.write(head + body)


class Poster:
    """Posts requests over a fixed number of connections, one at a time on each, until each is answered with 200."""

    def __init__(self) -> None:
        self.acknowledged = self.retried = 0
        self._waiting: deque[bytes] = deque()
        self._idle: list[_Outgoing] = []

    async def connect(self, port: int, connections: int) -> None:
        for old in self._idle:
            old.transport.close()
        self._idle.clear()
        for _ in range(connections):
            _, line = await asyncio.get_running_loop().create_connection(lambda: _Outgoing(self), "127.0.0.1", port)
            self._idle.append(line)

    def post(self, request: bytes) -> None:
        if self._idle:
            self._idle.pop(0).send(request)
        else:
            self._waiting.append(request)

    def answered(self, line: "_Outgoing", is_ok: bool) -> None:
        if is_ok:
            self.acknowledged += 1
        else:
            self.retried += 1
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self.post, line.request)
        if self._waiting:
            line.send(self._waiting.popleft())
        else:
            self._idle.append(line)


class _Outgoing(Wire):
    def __init__(self, poster: Poster) -> None:
        self._poster = poster

    def send(self, request: bytes) -> None:
        self.request = request
        self.transport.write(request)

    def received(self, start: list[bytes], body: bytes) -> None:
        self._poster.answered(self, start[1] == b"200")
