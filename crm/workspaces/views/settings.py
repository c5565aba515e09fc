from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from crm.links import absolute_url
from crm.pages.forms import posted
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.api_keys import create_api_key, revoke_api_key, workspace_keys
from crm.workspaces.changing import change_workspace
from crm.workspaces.forms import ApiKeyForm, WorkspaceForm
from crm.workspaces.models import AuditEntry, Role
from crm.workspaces.rules_form import RulesForm


@workspace_view(get=Role.VIEWER, post=Role.ADMIN)
def general(request: WorkspaceRequest) -> HttpResponse:
    form = WorkspaceForm(posted(request), initial=vars(request.workspace))
    return _change(request, form, "workspaces/general.html")


@workspace_view(get=Role.VIEWER, post=Role.ADMIN)
def rules(request: WorkspaceRequest) -> HttpResponse:
    return _change(request, RulesForm(posted(request), request.workspace), "workspaces/rules.html")


def _change(request: WorkspaceRequest, form: WorkspaceForm | RulesForm, template: str) -> HttpResponse:
    if form.is_valid():
        with refusal_on_form(form):
            change_workspace(request.actor, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(request.path)
    return render(request, template, {"form": form})


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
@never_cache
def api_keys(request: WorkspaceRequest) -> HttpResponse:
    form, secret = ApiKeyForm(posted(request)), ""
    if form.is_valid():
        with refusal_on_form(form):
            # Shown in this answer, without a redirect, so that the key is never stored in a session.
            secret = create_api_key(request.actor, form.cleaned_data["name"], form.chosen_scopes())
            form = ApiKeyForm()
    context = {"form": form, "secret": secret, "keys": workspace_keys(), "api_url": absolute_url("/api/v1/", request)}
    return render(request, "workspaces/api_keys.html", context)


@workspace_view(post=Role.ADMIN)
def revoke_key(request: WorkspaceRequest, prefix: str) -> HttpResponse:
    key = get_object_or_404(workspace_keys(), prefix=prefix)
    revoke_api_key(request.actor, key)
    messages.success(request, f"The key “{key.name}” no longer works.")
    return redirect("workspaces:api_keys", request.workspace.slug)


@workspace_view(get=Role.ADMIN)
def audit_log(request: WorkspaceRequest) -> HttpResponse:
    return render(request, "workspaces/audit_log.html", {"page": paginate(request, AuditEntry.objects.all())})
