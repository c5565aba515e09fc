"""The Graph endpoints: who may call them, and what each one does."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from aiohttp import web
from aiohttp.typedefs import Handler

from . import nodes, sending
from .access import NODE, Access, parameters_of, success
from .cloud import Sandbox
from .courier import Courier
from .errors import GraphError, Json
from .media_routes import MediaRoutes
from .number import MANAGEMENT, MESSAGING, Number
from .outbox import Update
from .record import Call
from .registration import register
from .template_routes import TemplateRoutes

MAX_CALLBACK_URL = 200
MAX_BLOCKED_HOOKS = 512


@web.middleware
async def graph_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except GraphError as error:
        return web.json_response(error.body(), status=error.http_status)


class Graph:
    def __init__(self, sandbox: Sandbox, courier: Courier | None) -> None:
        self.sandbox = sandbox
        self.courier = courier
        self.access = Access(sandbox)
        self.media, self.templates = MediaRoutes(self.access), TemplateRoutes(self.access)
        self.hook_errors: list[Exception] = []
        self._hook_threads = ThreadPoolExecutor(MAX_BLOCKED_HOOKS, thread_name_prefix="sandbox-on-call")

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post(NODE + "/{endpoint:messages|marketing_messages}", self.send),
            *self.media.routes(),
            *self.templates.routes(),
            web.get(NODE, self.read_node),
            web.post(NODE, self.change_node),
            web.post(NODE + "/register", self.register_number),
            web.get(NODE + "/phone_numbers", self.list_numbers),
            web.get(NODE + "/subscribed_apps", self.list_subscriptions),
            web.post(NODE + "/subscribed_apps", self.subscribe),
            web.delete(NODE + "/subscribed_apps", self.unsubscribe),
            web.route("*", "/{path:.*}", self.unknown_path),
        ]

    def close(self) -> None:
        self._hook_threads.shutdown(wait=False, cancel_futures=True)

    async def send(self, request: web.Request) -> web.Response:
        body = await parameters_of(request)
        number = self.sandbox.numbers.get(request.match_info["id"])
        if number is None or "status" in body:
            return web.json_response(sending.mark_read(self.access.number(request, MESSAGING), body))
        call = sending.record_call(number, request.match_info["endpoint"], body)
        if self.sandbox.on_call:
            await self._run_hook(self.sandbox.on_call, call)
        try:
            acceptance = sending.accept(self.sandbox, self.access.number(request, MESSAGING), call)
        except GraphError as error:
            call.error_code = error.code
            await asyncio.sleep(self.sandbox.latency)
            raise
        hang_up = number.connections_to_drop > 0
        if hang_up:
            number.connections_to_drop -= 1
        await self._release(number, acceptance.updates)
        if self.sandbox.latency:
            await asyncio.sleep(self.sandbox.latency)
        if hang_up and request.transport:
            request.transport.abort()
        return web.json_response(acceptance.response)

    async def read_node(self, request: web.Request) -> web.Response:
        fields = request.query.get("fields")
        if request.match_info["id"] in self.sandbox.numbers:
            return web.json_response(nodes.describe_number(self.access.number(request, MANAGEMENT), fields))
        if request.match_info["id"] in self.sandbox.shelf.media:
            return self.media.describe(request)
        if self.templates.names_one(request):
            return self.templates.describe(request)
        return web.json_response(nodes.describe_account(self.access.account(request), fields))

    async def change_node(self, request: web.Request) -> web.Response:
        if self.templates.names_one(request):
            return await self.templates.edit(request)
        number = self.access.number(request, MANAGEMENT)
        configuration = (await parameters_of(request)).get("webhook_configuration")
        if not isinstance(configuration, dict):
            raise GraphError(100, "The parameter webhook_configuration is required, as a JSON object.")
        number.override_url = await self._verified_override(number, configuration)
        return success()

    async def register_number(self, request: web.Request) -> web.Response:
        register(self.access.number(request, MESSAGING), await parameters_of(request))
        return success()

    async def list_numbers(self, request: web.Request) -> web.Response:
        numbers = self.sandbox.numbers_of(self.access.account(request).id)
        described = [nodes.describe_number(number, request.query.get("fields")) for number in numbers]
        return web.json_response(nodes.page(described, request.url))

    async def list_subscriptions(self, request: web.Request) -> web.Response:
        apps = []
        for app, override in list(self.access.account(request).subscriptions.items()):
            about = {"id": app.id, "name": "Sandbox app", "link": f"https://apps.example/{app.id}"}
            apps.append(
                {"whatsapp_business_api_data": about} | ({"override_callback_uri": override} if override else {})
            )
        return web.json_response({"data": apps})

    async def subscribe(self, request: web.Request) -> web.Response:
        account, caller = self.access.account(request), self.access.caller(request, MANAGEMENT)
        account.subscriptions[caller.app] = await self._verified_override(caller, await parameters_of(request))
        return success()

    async def unsubscribe(self, request: web.Request) -> web.Response:
        self.access.account(request).subscriptions.pop(self.access.caller(request, MANAGEMENT).app, None)
        return success()

    async def unknown_path(self, request: web.Request) -> web.Response:
        raise GraphError(2500, f"Unknown path components: {request.method} {request.path}", bare=True)

    async def _verified_override(self, number: Number, parameters: Json) -> str | None:
        address, verify_token = parameters.get("override_callback_uri"), parameters.get("verify_token")
        if not address:
            return None
        if not number.subscribed:
            raise GraphError(100, "Before overriding the callback address, subscribe the app to this account.")
        if not isinstance(address, str) or len(address) > MAX_CALLBACK_URL:
            raise GraphError(
                100, f"Param override_callback_uri must be a URL of at most {MAX_CALLBACK_URL} characters."
            )
        if not verify_token or not isinstance(verify_token, str):
            raise GraphError(100, "The parameter verify_token is required.")
        if self.courier:
            await self.courier.verify(address, verify_token)
        return address

    async def _run_hook(self, hook: Callable[[Call], object], call: Call) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._hook_threads, hook, call)
        except Exception as error:
            # Kept for the server to raise when it stops, so that a test's broken hook cannot pass unseen.
            self.hook_errors.append(error)

    async def _release(self, number: Number, updates: list[Update]) -> None:
        if number.webhooks_before_response:
            if self.courier:
                await self.courier.post_now(updates)
                return
            for update in updates:
                update.due = self.sandbox.clock()
        elif self.courier:
            for update in updates:
                update.due += self.sandbox.latency
        self.sandbox.outbox.add(updates)
