from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from crm.api import idempotency
from crm.api.models import KeptAnswer
from crm.api.permissions import area_of
from crm.bodies import MB, stated_length
from crm.workspaces import scopes
from crm.workspaces.audit import Actor
from crm.workspaces.models import ApiKey, Workspace
from crm.workspaces.tenancy import in_workspace


class WorkspaceViewSet(GenericViewSet):
    """Runs inside the workspace of the request's key. Build querysets in `get_queryset`, where it is known."""

    workspace: Workspace
    key: ApiKey
    actor: Actor

    # Each of these can be given to `@action`. The first is for a route whose scope is not that of its package.
    area = ""
    # A second scope, for a route that reaches into another area.
    also_needs = ""
    # A POST that only asks a question, so a read-only key may use it.
    changes_nothing = False
    # Its use case keeps the Idempotency-Key in the row that it creates.
    keeps_its_own_keys = False
    # No scope is enough, as the route could hand out more rights than the key has.
    needs_full_access = False

    _kept: KeptAnswer | None = None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self._scope:
            response = None
            try:
                response = super().dispatch(request, *args, **kwargs)
            finally:
                if self._kept:
                    areas = {area_of(self), self.also_needs.partition(":")[0]}
                    is_personal = not areas.isdisjoint({"contacts", "orders", "messages"})
                    # The caller is still owed the answer, and a key that is left unsettled stays used.
                    with suppress(OperationalError, InterfaceError):
                        idempotency.settle(self._kept, response, is_personal=is_personal)
            return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        assert isinstance(request.auth, ApiKey)
        self.key, self.workspace, self.actor = request.auth, request.auth.workspace, Actor.of(request.auth)
        self._scope.enter_context(in_workspace(self.workspace))
        if self.action:
            self.refuse_oversized(stated_length(request))
            if request.method == "POST" and not (self.changes_nothing or self.keeps_its_own_keys):
                self._kept = idempotency.claim(request)

    def may_read(self, *areas: str) -> bool:
        """For a route that leaves out of its answer what the key could not ask for directly."""
        return all(scopes.allows(self.key.scopes, f"{area}:{scopes.READ}") for area in areas)

    def refuse_oversized(self, length: int) -> None:
        """Before any of the body is read. A route that takes files has a limit of its own."""
        if length > (most := settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
            raise ParseError(f"The body is over {most // MB} MB. Send less at a time.")

    def handle_exception(self, exc: Exception) -> Response:
        return exc.answer if isinstance(exc, idempotency.Repeat) else super().handle_exception(exc)


class AnyAccept(DefaultContentNegotiation):
    """For a route that answers with a file: asking for its type must not be refused, and its errors stay JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type
