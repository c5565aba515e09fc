"""The REST API, as far as an assistant may use it: it reads, checks wording, and saves a campaign's draft."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import aiohttp
from mcp.server.mcpserver.exceptions import ToolError
from yarl import URL

from crm.runtime.errors import CannotStart

# Clients commonly give up on a tool after a minute, and would then show none of our words.
CALL_SECONDS = 50
_LARGEST_PAGE = 500

Json = dict[str, Any]


class NotFound(ToolError):
    pass


@dataclass(frozen=True)
class Rest:
    address: str
    key: str = field(repr=False)

    @classmethod
    def from_settings(cls, settings: Mapping[str, str]) -> "Rest":
        address, key = (settings.get(name, "").strip() for name in ("WELLSENT_URL", "WELLSENT_API_KEY"))
        if not _is_an_address(address):
            raise CannotStart("Set WELLSENT_URL to the address of your Wellsent, such as http://127.0.0.1:8000.")
        if not re.fullmatch("[!-~]+", key):
            raise CannotStart("Set WELLSENT_API_KEY to a key alone. Make one in Wellsent under Settings, API keys.")
        # People paste the API's address, or that of the page that they are on.
        url = URL(address)
        return cls(str(url.origin()) + re.sub(r"/(api/v1|w)(/.*)?$", "", url.raw_path).rstrip("/"), key)

    async def get(self, route: str, **query: object) -> Json:
        return await self._call("GET", route, params={name: str(value) for name, value in query.items()})

    async def rows(self, route: str, **query: object) -> list[Json]:
        return (await self.get(route, **query))["results"]

    async def all_rows(self, route: str, **query: object) -> list[Json]:
        page = await self.get(route, page_size=_LARGEST_PAGE, **query)
        rows = page["results"]
        while page["next"]:
            # Only the query is taken: behind a proxy, `next` may name another host, which must not get the key.
            page = await self.get(route, **URL(page["next"]).query)
            rows += page["results"]
        return rows

    async def check_wording(self, definition: Json) -> Json:
        return await self._call("POST", "template-drafts/check/", json=definition)

    async def save_draft(self, campaign: Json) -> Json:
        return await self._call("POST", "campaigns/", json=campaign)

    async def page_of(self, campaign: Json) -> str:
        return f"{self.address}/w/{(await self.get('workspace/'))['slug']}/campaigns/{campaign['id']}/"

    async def _call(self, method: str, route: str, **request: Any) -> Json:
        headers = {"Authorization": f"Bearer {self.key}", "Accept": "application/json"}
        url = f"{self.address}/api/v1/{route}"
        try:
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=CALL_SECONDS), headers=headers) as session,
                session.request(method, url, allow_redirects=False, **request) as reply,
            ):
                return self._read(reply.status, await reply.read())
        # aiohttp's exceptions carry the request's headers, so none of them is chained.
        except TimeoutError:
            raise ToolError(f"Wellsent did not answer within {CALL_SECONDS} seconds. Try again later.") from None
        except aiohttp.ClientSSLError:
            raise ToolError(
                f"No trusted HTTPS connection could be made to {self.address}. Check WELLSENT_URL. If its certificate "
                "comes from a private authority, set SSL_CERT_FILE to that authority's certificate."
            ) from None
        except (aiohttp.ClientError, OSError):
            raise ToolError(
                f"Wellsent could not be reached at {self.address}. Check that it is running, and WELLSENT_URL."
            ) from None

    def _read(self, status: int, content: bytes) -> Json:
        try:
            answer = json.loads(content)
        except ValueError:
            answer = None
        if isinstance(answer, dict) and 200 <= status < 300:
            return answer
        error = answer.get("error") if isinstance(answer, dict) else None
        if status >= 500:
            raise ToolError(f"Wellsent is not working at present (HTTP {status}). Try again later, or read its log.")
        if not isinstance(error, dict) or "message" not in error:
            raise ToolError(
                f"{self.address} did not answer as Wellsent does (HTTP {status}). Set WELLSENT_URL to the address "
                "that your browser ends up at, with the same http or https."
            )
        if status in (401, 403):
            raise ToolError(f"{error['message']} Then put it in WELLSENT_API_KEY, and restart the assistant.")
        raise (NotFound if status == 404 else ToolError)(error["message"])


def _is_an_address(text: str) -> bool:
    try:
        url = URL(text)
        return url.scheme in ("http", "https") and bool(url.host and url.port) and "@" not in url.raw_authority
    except ValueError:
        return False
