from contextlib import ExitStack
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from crm.api import idempotency
from crm.api.models import KeptAnswer
from crm.api.permissions import area_of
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
                    idempotency.settle(self._kept, response, is_personal=is_personal)
            return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        assert isinstance(request.auth, ApiKey)
        self.key, self.workspace, self.actor = request.auth, request.auth.workspace, Actor.of(request.auth)
        self._scope.enter_context(in_workspace(self.workspace))
        if request.method == "POST" and self.action:
            length = request.headers.get("Content-Length", "")
            self.refuse_oversized(int(length) if length.isdecimal() else 0)
            if not (self.changes_nothing or self.keeps_its_own_keys):
                self._kept = idempotency.claim(request)

    def refuse_oversized(self, length: int) -> None:
        """A route that takes files refuses too long a body here, before any of it is read."""

    def handle_exception(self, exc: Exception) -> Response:
        return exc.answer if isinstance(exc, idempotency.Repeat) else super().handle_exception(exc)


class AnyAccept(DefaultContentNegotiation):
    """For a route that answers with a file: asking for its type must not be refused, and its errors stay JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type
