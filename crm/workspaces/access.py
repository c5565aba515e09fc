"""The door to every page under /w/<workspace>/."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import redirect

from crm.workspaces import two_factor
from crm.workspaces.audit import Actor
from crm.workspaces.models import Membership, Role, Workspace
from crm.workspaces.tenancy import in_workspace

View = Callable[..., HttpResponseBase]

LAST_WORKSPACE_COOKIE = "last_workspace"


class WorkspaceRequest(HttpRequest):
    workspace: Workspace
    membership: Membership
    actor: Actor


def workspace_view(*, get: Role | None = None, post: Role | None = None) -> Callable[[View], View]:
    """Run the view inside the URL's workspace, for members with at least the role given for the request's method.

    A method without a role is not allowed. To an outsider the workspace does not exist.
    """
    least_roles = {method: role for method, role in [("GET", get), ("HEAD", get), ("POST", post)] if role}

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: WorkspaceRequest, workspace: str, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            memberships = Membership.unscoped.select_related("workspace")
            membership = memberships.filter(user=request.user, workspace__slug=workspace).first()
            if membership is None:
                raise Http404
            if membership.workspace.require_two_factor and not two_factor.is_on(request.user):
                return redirect("two_factor")
            request.workspace, request.membership = membership.workspace, membership
            request.actor = Actor.of(request.user)
            least = least_roles.get(request.method or "")
            if least is None:
                return HttpResponseNotAllowed(least_roles)
            if not Role(membership.role).includes(least):
                raise PermissionDenied(f"This needs the {least} role or higher. Ask an admin of this workspace.")
            with in_workspace(membership.workspace):
                response = view(request, **kwargs)
            if request.COOKIES.get(LAST_WORKSPACE_COOKIE) != workspace and "HX-Request" not in request.headers:
                response.set_cookie(
                    LAST_WORKSPACE_COOKIE, workspace, timedelta(days=365), httponly=True, samesite="Lax"
                )
            return response

        return guarded

    return decorate
