"""The sandbox's only outgoing calls: webhooks and their handshake, to this machine alone."""

import asyncio
import ipaddress
import logging
import secrets

import aiohttp
from yarl import URL

from .cloud import Sandbox
from .errors import GraphError
from .outbox import Update, Webhook

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.02
TIMEOUT_SECONDS = 10
FIRST_RETRY_SECONDS = 0.2
LONGEST_RETRY_SECONDS = 10
GIVE_UP_SECONDS = 7 * 24 * 3600
CONCURRENT_POSTS = 8


def is_loopback(address: str) -> bool:
    try:
        url = URL(address)
        host = url.host or ""
        return url.scheme in ("http", "https") and (host == "localhost" or ipaddress.ip_address(host).is_loopback)
    except ValueError:
        return False


class Courier:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS))
        self._slots = asyncio.Semaphore(CONCURRENT_POSTS)
        self._posting: set[asyncio.Task[None]] = set()
        self._polling = asyncio.create_task(self._poll())

    @property
    def unacknowledged(self) -> int:
        return len(self._posting)

    async def close(self) -> None:
        tasks = [self._polling, *self._posting]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._session.close()

    async def verify(self, address: str, verify_token: str) -> None:
        if not is_loopback(address):
            raise GraphError(2200, "The sandbox calls only addresses on this machine, such as http://127.0.0.1:8000/.")
        challenge = str(secrets.randbelow(10**10))
        query = {"hub.mode": "subscribe", "hub.verify_token": verify_token, "hub.challenge": challenge}
        try:
            async with self._session.get(address, params=query, allow_redirects=False) as response:
                status, answer = response.status, await response.read()
        except (aiohttp.ClientError, TimeoutError, ValueError) as error:
            raise GraphError(2200, f"The callback address did not answer ({type(error).__name__}).") from None
        if status != 200 or answer.strip() != challenge.encode():
            raise GraphError(2200, f"The callback address did not echo the challenge (HTTP status {status}).")

    async def post_now(self, updates: list[Update]) -> None:
        """Return once each has been tried; those that fail are retried as usual."""
        for webhook in self._sandbox.outbox.pack(updates):
            if first_try := self._start(webhook):
                await first_try.wait()

    async def _poll(self) -> None:
        while True:
            for webhook in self._sandbox.take_webhooks():
                self._start(webhook)
            await asyncio.sleep(POLL_SECONDS)

    def _start(self, webhook: Webhook) -> asyncio.Event | None:
        if webhook.url is None:
            return None
        if not is_loopback(webhook.url):
            logger.warning("Dropped a webhook for %s: the sandbox calls only addresses on this machine.", webhook.url)
            return None
        first_try = asyncio.Event()
        task = asyncio.create_task(self._post_until_taken(webhook.url, webhook, first_try))
        self._posting.add(task)
        task.add_done_callback(self._posting.discard)
        return first_try

    async def _post_until_taken(self, url: str, webhook: Webhook, first_try: asyncio.Event) -> None:
        gap, waited = FIRST_RETRY_SECONDS, 0.0
        try:
            while not await self._post(url, webhook) and waited < GIVE_UP_SECONDS:
                first_try.set()
                await asyncio.sleep(gap)
                gap, waited = min(gap * 2, LONGEST_RETRY_SECONDS), waited + gap
        finally:
            first_try.set()

    async def _post(self, url: str, webhook: Webhook) -> bool:
        try:
            async with (
                self._slots,
                self._session.post(url, data=webhook.body, headers=webhook.headers, allow_redirects=False) as response,
            ):
                await response.read()
                return response.status == 200
        except (aiohttp.ClientError, TimeoutError):
            return False
