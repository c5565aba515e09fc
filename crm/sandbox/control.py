"""The controls and the record as JSON under /_sandbox/, for a test in another process."""

import dataclasses
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from .cloud import Sandbox
from .crowd import QUIET, REALISTIC, Crowd
from .errors import Json
from .number import Number

CROWDS = {"quiet": QUIET, "realistic": REALISTIC}
NUMBER_ACTIONS = (
    *("add_template", "drop_connections", "lift_restriction", "recategorise", "receive_text", "refuse_calls"),
    *("renew_token", "restrict", "revoke_token", "set_messaging_limit", "set_preference", "set_template_status"),
    *("approve", "reject", "set_template_quality", "tap_button", "user_id_of", "warn_of_category"),
)
HANDSET_ACTIONS = (
    *("chat", "choose", "contact", "delete", "edit", "file"),
    *("location", "react", "send", "text", "unsupported", "wrote_at"),
)
# The JSON types that each setting takes.
Settings = dict[str, Any]
SANDBOX_SETTINGS: Settings = {
    "latency": int | float,
    "us_marketing_paused": bool,
    "crowd": Crowd,
    "review_seconds": int | float | None,
}
ACCOUNT_SETTINGS: Settings = {"disable_marketing_messages_on_cloud_api": bool, "currency": str}
NUMBER_SETTINGS: Settings = {
    **dict.fromkeys(("quality_rating", "messaging_limit", "throughput", "status"), str),
    **dict.fromkeys(("webhook_url", "can_send_message", "refuse_unpausing_because"), str | None),
    **dict.fromkeys(("registered", "webhooks_before_response"), bool),
    **dict.fromkeys(("refuse_uploads_with", "refuse_receipts_with"), int | None),
    "sends_per_second": int | float | None,
}
RECIPIENT_SETTINGS: Settings = {
    **dict.fromkeys(("behaviour", "opts_out_by", "reply_text", "wa_id"), str | None),
    **dict.fromkeys(("fail_with", "refuse_with"), int | list | None),
    "name": str,
}


class Control:
    def __init__(self, sandbox: Sandbox, pending_webhooks: Callable[[], int]) -> None:
        self.sandbox = sandbox
        self.pending_webhooks = pending_webhooks

    def routes(self) -> list[web.RouteDef]:
        table = (
            ("GET", "", self.overview),
            ("PATCH", "", self.change_sandbox),
            ("POST", "shape_webhooks", self.shape_webhooks),
            ("POST", "numbers", self.add_number),
            ("GET", "numbers/{id}", self.record),
            ("PATCH", "numbers/{id}", self.change_number),
            ("POST", "numbers/{id}/{action}", self.act),
            ("POST", "numbers/{id}/handsets/{phone}/{action}", self.use_handset),
            ("PATCH", "accounts/{id}", self.change_account),
            ("PATCH", "recipients/{phone}", self.change_recipient),
        )
        return [web.route(method, f"/_sandbox/{path}", _as_json(view)) for method, path, view in table]

    async def overview(self, request: web.Request) -> Json:
        numbers = [
            number.credentials() | {"calls": len(number.calls), "messages": len(number.messages)}
            for number in self.sandbox.numbers.values()
        ]
        return {"pending_webhooks": self.pending_webhooks(), "numbers": numbers}

    async def change_sandbox(self, request: web.Request) -> Json:
        changes = await _arguments(request)
        if "crowd" in changes:
            crowd = changes["crowd"]
            changes["crowd"] = Crowd(**crowd) if isinstance(crowd, dict) else _look_up(CROWDS, crowd, "crowd")
        return _change(self.sandbox, changes, SANDBOX_SETTINGS)

    async def shape_webhooks(self, request: web.Request) -> Json:
        self.sandbox.shape_webhooks(**await _arguments(request))
        return {"result": None}

    async def add_number(self, request: web.Request) -> Json:
        return self.sandbox.add_number(**await _arguments(request)).credentials()

    async def record(self, request: web.Request) -> Json:
        number = self._number(request)
        return {
            "pending_webhooks": self.pending_webhooks(),
            "webhook_url": number.webhook_url,
            "calls": [_plain(call) for call in number.calls],
            "messages": [_plain(message) for message in number.messages],
            "marked_read": number.marked_read,
            "bill": [
                {"country": country, "category": category, "messages": count}
                for (country, category), count in number.bill().items()
            ],
        }

    async def change_number(self, request: web.Request) -> Json:
        return _change(self._number(request), await _arguments(request), NUMBER_SETTINGS)

    async def act(self, request: web.Request) -> Json:
        number = self._number(request)
        actions = {name: getattr(number, name) for name in NUMBER_ACTIONS}
        return {
            "result": _plain(_look_up(actions, request.match_info["action"], "action")(**await _arguments(request)))
        }

    async def use_handset(self, request: web.Request) -> Json:
        handset = self._number(request).handset(request.match_info["phone"])
        actions = {name: getattr(handset, name) for name in HANDSET_ACTIONS}
        return {"result": _look_up(actions, request.match_info["action"], "action")(**await _arguments(request))}

    async def change_account(self, request: web.Request) -> Json:
        account = _look_up(self.sandbox.accounts, request.match_info["id"], "account")
        return _change(account, await _arguments(request), ACCOUNT_SETTINGS)

    async def change_recipient(self, request: web.Request) -> Json:
        person = self.sandbox.recipient(request.match_info["phone"])
        return _change(person, await _arguments(request), RECIPIENT_SETTINGS)

    def _number(self, request: web.Request) -> Number:
        return _look_up(self.sandbox.numbers, request.match_info["id"], "number")


def _as_json(view: Callable[[web.Request], Awaitable[Json]]) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        # A browser names the page's origin. No web page has any business here.
        if "Origin" in request.headers:
            return web.json_response({"error": "The sandbox's controls are not for web pages."}, status=403)
        try:
            return web.json_response(await view(request))
        except (ValueError, TypeError, RecursionError) as error:
            return web.json_response({"error": str(error)}, status=400)

    return handle


async def _arguments(request: web.Request) -> Json:
    arguments = await request.json() if await request.read() else {}
    if not isinstance(arguments, dict):
        raise ValueError("The request's body must be a JSON object.")
    return arguments


def _look_up(choices: dict[str, Any], name: str, kind: str) -> Any:
    if name not in choices:
        raise ValueError(f"There is no {kind} {name!r}. Choose from: {', '.join(choices)}.")
    return choices[name]


def _change(target: object, changes: Json, settings: Settings) -> Json:
    for name, value in changes.items():
        if not isinstance(value, _look_up(settings, name, "setting")):
            raise ValueError(f"{name} takes {settings[name]}, not {value!r}.")
    for name, value in changes.items():
        setattr(target, name, value)
    return {name: _plain(getattr(target, name)) for name in settings}


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value
