"""Looking up endpoints' names."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from socket import getaddrinfo

from aiohttp.abc import AbstractResolver, ResolveResult

_NUMERIC = socket.AI_NUMERICHOST | socket.AI_NUMERICSERV


class Resolver(AbstractResolver):
    """A lookup cannot be cut short, so each has a thread of its own: one workspace's dead names could fill a pool.

    aiohttp looks a name up only once at a time, which keeps the threads about as few as the endpoints.
    """

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        look_up = partial(getaddrinfo, host, port, family, socket.SOCK_STREAM, flags=socket.AI_ADDRCONFIG)
        own_thread = ThreadPoolExecutor(1, "webhook-lookup")
        answer = asyncio.wrap_future(own_thread.submit(look_up))
        own_thread.shutdown(wait=False)
        return [
            ResolveResult(hostname=host, host=str(address[0]), port=port, family=kind, proto=protocol, flags=_NUMERIC)
            for kind, _, protocol, _, address in await answer
        ]

    async def close(self) -> None:
        """It holds nothing between lookups."""
