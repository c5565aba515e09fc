from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.lifecycle.deleting import delete_workspace
from campaigns.lifecycle.exporting import exports
from campaigns.lifecycle.forms import DeletionForm, RetentionForm
from campaigns.lifecycle.models import WorkspaceExport
from campaigns.models import Campaign
from contacts.models import Contact
from crm.pages.forms import posted
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.whatsapp.models import Channel
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.changing import change_workspace
from crm.workspaces.models import Membership, Role


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
def data(request: WorkspaceRequest) -> HttpResponse:
    form = RetentionForm(posted(request), initial=vars(request.workspace))
    if form.is_valid():
        change_workspace(request.actor, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect(request.path)
    context = {"form": form, "export": WorkspaceExport.objects.order_by("pk").last()}
    return render(request, "campaigns/lifecycle/data.html", context)


@workspace_view(post=Role.ADMIN)
def export(request: WorkspaceRequest) -> HttpResponse:
    exports.request_export(request.actor)
    return redirect("lifecycle:data", request.workspace.slug)


@workspace_view(get=Role.ADMIN)
def download(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    with refusal_as_message(request):
        return exports.download(get_object_or_404(WorkspaceExport, pk=pk), request.actor)
    return redirect("lifecycle:data", request.workspace.slug)


@workspace_view(post=Role.ADMIN)
def discard(request: WorkspaceRequest, pk: int) -> HttpResponse:
    exports.discard(get_object_or_404(WorkspaceExport, pk=pk), request.actor)
    return redirect("lifecycle:data", request.workspace.slug)


@workspace_view(get=Role.OWNER, post=Role.OWNER)
def delete(request: WorkspaceRequest) -> HttpResponse:
    form = DeletionForm(posted(request))
    form.fields["confirmation"].label = f"Type “{request.workspace.slug}” to confirm"
    if form.is_valid():
        with refusal_on_form(form):
            delete_workspace(request.actor, form.cleaned_data["confirmation"])
            messages.success(request, f"“{request.workspace}” is closed, and its data is being deleted.")
            return redirect("start")
    context = {
        "form": form,
        "contacts": Contact.objects.count(),
        "campaigns": Campaign.objects.count(),
        "numbers": Channel.objects.filter(disconnected_at=None).count(),
        "members": Membership.objects.count(),
    }
    return render(request, "campaigns/lifecycle/delete.html", context)
