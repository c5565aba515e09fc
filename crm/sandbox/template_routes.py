"""The Graph endpoints that create, edit, unpause and delete templates."""

import json
import re
from dataclasses import replace

from aiohttp import web

from . import nodes
from .access import NODE, Access, parameters_of, success, unknown_object
from .errors import GraphError, Json, TemplateError
from .media import DAY
from .number import MANAGEMENT, Number
from .seeding import graph_id
from .template_format import checked_components
from .templates import CATEGORIES, Template

NAME_BLOCKED_FOR = 30 * DAY
CREATIONS_AN_HOUR, EDITS_IN_30_DAYS, MOST_TEMPLATES = 100, 10, 6000


class TemplateRoutes:
    def __init__(self, access: Access) -> None:
        self.access, self.sandbox = access, access.sandbox

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(NODE + "/message_templates", self.list_all),
            web.post(NODE + "/message_templates", self.create),
            web.delete(NODE + "/message_templates", self.delete),
            web.post(NODE + "/unpause", self.unpause),
        ]

    def names_one(self, request: web.Request) -> bool:
        accounts = list(self.sandbox.accounts.values())
        return any(account.template_with_id(request.match_info["id"]) for account in accounts)

    def describe(self, request: web.Request) -> web.Response:
        template = self._template(request)[1]
        return web.json_response(nodes.describe_template(template, request.query.get("fields"), self.sandbox.clock()))

    async def list_all(self, request: web.Request) -> web.Response:
        return web.json_response(nodes.list_templates(self.access.account(request), request.url, self.sandbox.clock()))

    async def create(self, request: web.Request) -> web.Response:
        account, given, now = self.access.account(request), await parameters_of(request), self.sandbox.clock()
        name, language = given.get("name"), given.get("language")
        if not isinstance(name, str) or not re.fullmatch("[a-z0-9_]{1,512}", name):
            raise TemplateError("A template's name can have only small letters, digits and underscores.")
        if not isinstance(language, str) or not re.fullmatch("[a-z]{2,3}(_[A-Z]{2,3})?", language):
            raise TemplateError("The language is not one that templates can be written in.")
        if (name, language) in account.templates:
            raise TemplateError(f"There is already {language} content for this template.", 2388024)
        if now < account.names_blocked_until.get((name, language), 0):
            raise TemplateError(f"New {language} content can't be added while the old is being deleted.", 2388023)
        if len(account.templates) >= MOST_TEMPLATES:
            raise TemplateError("This account has as many templates as it may.", 2388019)
        if sum(at > now - 3600 for at in account.created_at) >= CREATIONS_AN_HOUR:
            raise GraphError(80008, f"An account may create {CREATIONS_AN_HOUR} templates an hour.")
        template_id = graph_id(account.id, name, language, len(account.created_at))
        template = self._as_given(Template(template_id, name, "", [], language, "PENDING", "POSITIONAL"), given)
        account.templates[name, language] = template
        account.created_at.append(now)
        self.sandbox.await_review(self.access.caller(request, MANAGEMENT), template)
        return web.json_response({"id": template.id, "status": template.status, "category": template.category})

    async def edit(self, request: web.Request) -> web.Response:
        (number, template), now = self._template(request), self.sandbox.clock()
        if template.status not in ("APPROVED", "REJECTED", "PAUSED"):
            raise TemplateError("Only an approved, rejected or paused template can be edited.", 2388039)
        edited = self._as_given(template, await parameters_of(request))
        if template.status == "APPROVED":
            lately = [at for at in template.edited_at if at > now - 30 * DAY]
            if edited.category != template.category:
                raise TemplateError("The category of an approved template cannot be changed.")
            if len(lately) >= EDITS_IN_30_DAYS or any(at > now - DAY for at in lately):
                raise TemplateError("An approved template can be edited once in 24 hours, and 10 times in 30 days.")
            template.edited_at.append(now)
        template.components, template.parameter_format = edited.components, edited.parameter_format
        template.category, template.status = edited.category, "PENDING"
        self.sandbox.await_review(number, template)
        return success()

    async def unpause(self, request: web.Request) -> web.Response:
        number, template = self._template(request)
        if template.status != "PAUSED":
            raise TemplateError("This template is not paused.")
        if number.refuse_unpausing_because is not None:
            return web.json_response({"success": False, "reason": number.refuse_unpausing_because})
        number.reviewer.set_status(template, "REINSTATED")
        return success()

    async def delete(self, request: web.Request) -> web.Response:
        account, given = self.access.account(request), await parameters_of(request)
        named = [each for each in list(account.templates.values()) if each.name == given.get("name")]
        doomed = [each for each in named if str(given.get("hsm_id", each.id)) == each.id]
        if not doomed:
            raise TemplateError("No template has this name and id.")
        for template in doomed:
            del account.templates[template.name, template.language]
            if template.status == "APPROVED":
                account.names_blocked_until[template.name, template.language] = self.sandbox.clock() + NAME_BLOCKED_FOR
            self.access.caller(request, MANAGEMENT).reviewer.set_status(template, "PENDING_DELETION")
        return success()

    def _as_given(self, template: Template, given: Json) -> Template:
        """A checked copy, so that a refused edit changes nothing."""
        components = given.get("components")
        try:
            components = json.loads(components) if isinstance(components, str) else components
        except (ValueError, RecursionError):
            components = None
        copy = replace(
            template,
            components=components or [],
            category=str(given.get("category", template.category)).upper(),
            parameter_format=str(given.get("parameter_format", template.parameter_format)).upper(),
        )
        if copy.category not in CATEGORIES or copy.parameter_format not in ("NAMED", "POSITIONAL"):
            raise TemplateError(f"category must be one of {CATEGORIES}, and parameter_format NAMED or POSITIONAL.")
        copy.components = checked_components(copy, self.sandbox.shelf)
        return copy

    def _template(self, request: web.Request) -> tuple[Number, Template]:
        number = self.access.caller(request, MANAGEMENT)
        template = number.account.template_with_id(request.match_info["id"])
        if template is None:
            raise unknown_object(request)
        return number, template
