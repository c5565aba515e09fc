"""Reading a Graph request: its parameters, whose token it bears, and whether that may touch the object it names."""

import json
from typing import Any

from aiohttp import web

from .accounts import Account
from .cloud import Sandbox
from .errors import GraphError, Json
from .number import MANAGEMENT, Number

VERSION = r"/{version:v\d+\.\d+}"
NODE = VERSION + "/{id}"


class Access:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox

    def caller(self, request: web.Request, permission: str) -> Number:
        """The number that this request's token was issued with."""
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        token = token if scheme.lower() in ("bearer", "oauth") else request.query.get("access_token", "")
        if not token:
            raise GraphError(200, "(#200) Provide a valid access token", bare=True)
        caller = next((number for number in self.sandbox.numbers.values() if number.access_token == token), None)
        if caller is None:
            raise GraphError(190, "Invalid OAuth access token - Cannot parse access token", bare=True)
        if caller.token_revoked:
            raise GraphError(190, "Error validating access token: Session has expired.", bare=True, subcode=463)
        if permission not in caller.permissions:
            raise GraphError(200, f"(#200) This call requires the {permission} permission", bare=True)
        return caller

    def number(self, request: web.Request, permission: str) -> Number:
        caller = self.caller(request, permission)
        number = self.sandbox.numbers.get(request.match_info["id"])
        if number is None or number.account is not caller.account:
            raise unknown_object(request)
        return number

    def account(self, request: web.Request) -> Account:
        account = self.caller(request, MANAGEMENT).account
        if account.id != request.match_info["id"]:
            raise unknown_object(request)
        return account


async def parameters_of(request: web.Request) -> Json:
    """Graph reads parameters from the query, a form or a JSON body alike."""
    given: Any
    try:
        if request.content_type == "application/json":
            given = json.loads(await request.read() or b"{}")
        else:
            given = {name: value for name, value in (await request.post()).items() if isinstance(value, str)}
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise GraphError(100, "The request's body must be a JSON object.")
    return dict(request.query) | given if request.query_string else given


def success() -> web.Response:
    return web.json_response({"success": True})


def unknown_object(request: web.Request) -> GraphError:
    message = (
        f"Unsupported {request.method.lower()} request. Object with ID '{request.match_info['id']}' does not exist, "
        "cannot be loaded due to missing permissions, or does not support this operation."
    )
    return GraphError(100, message, bare=True, subcode=33)
