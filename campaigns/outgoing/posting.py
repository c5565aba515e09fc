"""One HTTP call to an endpoint, and what came of it in plain words."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass

import aiohttp
from django.utils import timezone

from campaigns.outgoing import addresses, signing
from campaigns.outgoing.resolving import Resolver
from crm.text import storable

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15.0
# The status decides, so an answer's text is worth little waiting or reading.
_READING_SECONDS, MOST_BYTES_READ = 1.0, 1000
_HEADERS = {"Content-Type": "application/json", "User-Agent": "Wellsent-Webhooks", "Accept-Encoding": "identity"}


@dataclass(frozen=True)
class Answer:
    at: str
    milliseconds: int
    status_code: int | None
    # Empty for a success.
    problem: str
    text: str
    retry_after: int


def open_session() -> aiohttp.ClientSession:
    """Workspaces share it, so it keeps no cookies. A proxy would connect for us, past the check of the address."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, resolver=Resolver(), socket_factory=addresses.vetted_socket),
        cookie_jar=aiohttp.DummyCookieJar(),
        trust_env=False,
        auto_decompress=False,
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
        headers=_HEADERS,
    )


async def post(session: aiohttp.ClientSession, url: str, event_id: str, body: bytes, secrets: list[str]) -> Answer:
    now, began = timezone.now(), time.monotonic()
    status, text, wait = None, "", ""
    try:
        headers = signing.signed_headers(event_id, body, secrets, now)
        async with session.post(url, data=body, headers=headers, allow_redirects=False) as response:
            status, wait = response.status, response.headers.get("Retry-After", "")
            problem, text = _problem_with(status), await _start_of(response)
    except Exception as error:
        problem = _explained(error)
    retry_after = int(wait) if problem and wait.isascii() and wait.isdecimal() and len(wait) < 10 else 0
    return Answer(now.isoformat(), round((time.monotonic() - began) * 1000), status, problem, text, retry_after)


async def _start_of(response: aiohttp.ClientResponse) -> str:
    start = b""
    with suppress(TimeoutError, aiohttp.ClientError):
        async with asyncio.timeout(_READING_SECONDS):
            while len(start) < MOST_BYTES_READ and (more := await response.content.read(MOST_BYTES_READ - len(start))):
                start += more
    return storable(start.decode(errors="replace"))


def _problem_with(status: int) -> str:
    if 200 <= status < 300:
        return ""
    if 300 <= status < 400:
        return f"It answered {status}, a redirect, which is never followed. Give the final address."
    hints = {
        401: "Check that it has the current secret, and needs no sign-in.",
        403: "Check that it has the current secret, and needs no sign-in.",
        404: "Check the address.",
        405: "It must accept POST.",
        410: "That asks us to stop calling.",
        429: "It asks for fewer calls.",
    }
    return f"It answered {status}. {hints.get(status, 'Its own log should say why.')}"


def _explained(error: Exception) -> str:
    match error:
        case aiohttp.ClientConnectorError() if isinstance(error.__cause__, addresses.PrivateAddress):
            return addresses.PRIVATE
        case TimeoutError():
            return f"It did not answer in {TIMEOUT_SECONDS:g} seconds. It should answer first, and do its work after."
        case aiohttp.ClientConnectorDNSError() | ValueError() if not isinstance(error, aiohttp.ClientSSLError):
            return "Its name could not be found. Check the address."
        case aiohttp.ClientSSLError():
            return "No secure connection could be made. Check that its certificate is valid and made out to this name."
        case aiohttp.ClientConnectorError():
            return "It did not take the connection. Check that it is running, and can be reached from this server."
        case aiohttp.ClientError() | OSError():
            return "It closed the connection, or its answer was not HTTP."
    logger.error("A webhook could not be sent.", exc_info=error)
    return "Wellsent met an unexpected fault. The server's log has the details."
