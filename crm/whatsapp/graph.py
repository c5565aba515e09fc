"""Management calls to Meta's Graph API: everything except sending messages."""

import asyncio
import io
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import IO, Any
from urllib.parse import parse_qs

import aiohttp
from django.conf import settings
from yarl import URL

from crm.whatsapp.errors import MetaError, explain
from crm.whatsapp.models import Channel
from crm.whatsapp.shapes import as_dict, as_dicts, as_integer, as_text

CALL_SECONDS = 15
LIST_SECONDS = 90
LARGEST_ANSWER = 16 * 2**20
PAGE_SIZE = 100
# Meta allows an account 6,000 templates, and may give as few as 25 a page.
MOST_PAGES = 400

META_ID = re.compile(r"[0-9]{1,64}")
TOKEN = re.compile(r"[!-~]+")


class GraphError(Exception):
    """A call failed. `error` holds Meta's words, or ours when `status` is None, as there was no usable answer."""

    def __init__(self, error: MetaError, status: int | None = None, subcode: int | None = None) -> None:
        super().__init__(error.message)
        self.error = error
        self.status = status
        # Template errors come as code 100, and only this tells them apart.
        self.subcode = subcode

    @property
    def words(self) -> str:
        """For people: Meta's words and code."""
        if self.error.code is None:
            return self.error.message
        return f"Meta said: “{self.error.message or explain(self.error.code).title}” (code {self.error.code})."

    @property
    def explained(self) -> str:
        """For people: Meta's words and code, then the next step."""
        return self.words if self.error.code is None else f"{self.words} {explain(self.error.code).advice}"


def base_url(channel: Channel) -> str:
    """Where the channel's calls go. Empty when they can go nowhere."""
    if channel.is_sandbox:
        return settings.SANDBOX_API_URL
    return "" if channel.workspace.is_sample else settings.GRAPH_API_URL


@dataclass(frozen=True)
class Graph:
    url: str
    token: str = field(repr=False)

    @classmethod
    def of(cls, channel: Channel) -> "Graph":
        return cls(base_url(channel), channel.access_token)

    def get(self, meta_id: str, edge: str = "", **query: str) -> dict[str, Any]:
        return self.call("GET", node_path(meta_id, edge), params=query)

    def post(self, meta_id: str, edge: str = "", **body: object) -> dict[str, Any]:
        return self.call("POST", node_path(meta_id, edge), json=body or None)

    def delete(self, meta_id: str, edge: str = "", **query: str) -> dict[str, Any]:
        return self.call("DELETE", node_path(meta_id, edge), params=query)

    def get_all(self, meta_id: str, edge: str, **query: str) -> list[dict[str, Any]]:
        """Every page of a list, or an error: never a part of it."""
        rows: list[dict[str, Any]] = []
        cursors: list[str] = []
        query["limit"] = str(PAGE_SIZE)
        deadline = time.monotonic() + LIST_SECONDS
        while len(cursors) < MOST_PAGES and time.monotonic() < deadline:
            page = self.get(meta_id, edge, **query)
            if not isinstance(page.get("data"), list):
                raise failure("Meta's answer held no list. Try again later.")
            rows += as_dicts(page["data"])
            paging = as_dict(page.get("paging"))
            if not paging.get("next"):
                return rows
            query["after"] = _next_cursor(paging)
            if not query["after"] or query["after"] in cursors:
                break
            cursors.append(query["after"])
        raise failure("Meta did not give the whole list. Try again later.")

    def call(self, method: str, path: str, *, seconds: int | None = None, **request: Any) -> dict[str, Any]:
        """`path` must be checked already. `request` is aiohttp's: params, json, data and headers."""
        if not self.token:
            raise failure("This number is disconnected. Connect it again first.")
        if not self.url:
            raise failure("This is a sample number, and its sandbox is not running. Start it with “wellsent demo”.")
        content = io.BytesIO()
        status = self.exchange(
            method, f"{self.url}/{path}", content, LARGEST_ANSWER, seconds or CALL_SECONDS, **request
        )
        try:
            answer = json.loads(content.getvalue())
        except (ValueError, RecursionError):
            answer = None
        if isinstance(answer, dict) and "error" in answer:
            error = MetaError.parse(self._without_token(answer["error"]))
            error = MetaError(error.code, error.message or f"Meta answered with HTTP {status}.")
            raise GraphError(error, status, as_integer(as_dict(answer["error"]).get("error_subcode")))
        if not isinstance(answer, dict) or not 200 <= status < 300:
            message = f"Meta's answer could not be read (HTTP {status}). Try again later."
            raise GraphError(MetaError(None, message), status)
        # Such as an unpausing, which Meta can decline without calling it an error.
        if answer.get("success") is False:
            reason = as_text(self._without_token(answer.get("reason")))
            message = f"Meta said: “{reason}”" if reason else "Meta declined, and gave no reason. Try again later."
            raise GraphError(MetaError(None, message), status)
        return answer

    def exchange(self, method: str, url: str | URL, into: IO[bytes], largest: int, seconds: int, **request: Any) -> int:
        """Make one request with the token, following no redirect. Writes the answer, and returns its status."""
        if not TOKEN.fullmatch(self.token):
            raise failure("The access token holds a space or another character that no token has. Copy it again.")
        request["headers"] = {"Authorization": f"Bearer {self.token}"} | request.get("headers", {})
        # A thread of its own, as the caller's may already run an event loop.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, _exchange(method, url, into, largest, seconds, request)).result()

    def _without_token(self, error: object) -> object:
        """Meta quotes a token that it finds malformed."""
        if isinstance(error, dict):
            return {key: self._without_token(value) for key, value in error.items()}
        if isinstance(error, str):
            return re.sub(rf"(?<![A-Za-z0-9]){re.escape(self.token)}(?![A-Za-z0-9])", "[hidden]", error)
        return error


def node_path(meta_id: str, edge: str = "") -> str:
    if not META_ID.fullmatch(meta_id):
        raise failure("Meta's IDs are digits only. Copy the ID again.")
    return f"{meta_id}/{edge}".rstrip("/")


async def _exchange(
    method: str, url: str | URL, into: IO[bytes], largest: int, seconds: int, request: dict[str, Any]
) -> int:
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=seconds)) as session,
            session.request(method, url, allow_redirects=False, **request) as reply,
        ):
            async for chunk in reply.content.iter_any():
                if into.tell() + len(chunk) > largest:
                    raise failure("Meta's answer was too large to read. Try again later.")
                into.write(chunk)
            return reply.status
    # aiohttp's exceptions carry the request's headers, so none of them is chained.
    except TimeoutError:
        raise failure(f"Meta did not answer within {seconds} seconds. Try again later.") from None
    except (aiohttp.ClientError, OSError):
        raise failure("Meta could not be reached. Check this server's connection and try again.") from None


def _next_cursor(paging: dict[str, Any]) -> str:
    """Only the cursor is taken from `next`: the token must never follow an address that an answer names."""
    if cursor := as_text(as_dict(paging.get("cursors")).get("after"), 4000):
        return cursor
    query = as_text(paging["next"], 8000).partition("?")[2]
    return parse_qs(query).get("after", [""])[0]


def failure(message: str) -> GraphError:
    return GraphError(MetaError(None, message))
