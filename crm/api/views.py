from contextlib import ExitStack
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from crm.workspaces.audit import Actor
from crm.workspaces.models import ApiKey, Workspace
from crm.workspaces.tenancy import in_workspace


class WorkspaceViewSet(GenericViewSet):
    """Runs inside the workspace of the request's key. Build querysets in `get_queryset`, where it is known."""

    workspace: Workspace
    actor: Actor

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self._scope:
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        assert isinstance(request.auth, ApiKey)
        self.workspace = request.auth.workspace
        self.actor = Actor(f"API key “{request.auth.name}”")
        self._scope.enter_context(in_workspace(self.workspace))


class AnyAccept(DefaultContentNegotiation):
    """For a route that answers with a file: asking for its type must not be refused, and its errors stay JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type
