from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from crm.links import absolute_url
from crm.pages.forms import posted
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.workspaces import invitations
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.changing import change_workspace
from crm.workspaces.forms import InviteForm
from crm.workspaces.members import change_role, remove_member, roles_managed_by
from crm.workspaces.models import Invitation, Membership, Role


@workspace_view(get=Role.VIEWER)
def members(request: WorkspaceRequest) -> HttpResponse:
    context = {
        "members": Membership.objects.select_related("user__authenticator").order_by("user__email"),
        "invitations": Invitation.objects.order_by("email"),
        "managed_roles": roles_managed_by(request.membership.user),
    }
    return render(request, "workspaces/members.html", context)


@workspace_view(post=Role.ADMIN)
def require_two_factor(request: WorkspaceRequest) -> HttpResponse:
    with refusal_as_message(request):
        change_workspace(request.actor, require_two_factor="required" in request.POST)
        messages.success(request, "Saved.")
    return redirect("workspaces:members", request.workspace.slug)


@workspace_view(post=Role.ADMIN)
def set_role(request: WorkspaceRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(Membership.objects.all(), pk=pk)
    role = request.POST.get("role", "")
    if role not in Role.values:
        messages.error(request, "Choose a role from the list.")
    else:
        with refusal_as_message(request):
            change_role(request.membership.user, member, Role(role))
            messages.success(request, f"{member.user} now has the {role} role.")
    return redirect("workspaces:members", request.workspace.slug)


@workspace_view(post=Role.ADMIN)
def remove(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _remove(request, get_object_or_404(Membership.objects.all(), pk=pk))


@workspace_view(post=Role.VIEWER)
def leave(request: WorkspaceRequest) -> HttpResponse:
    return _remove(request, request.membership)


def _remove(request: WorkspaceRequest, member: Membership) -> HttpResponse:
    with refusal_as_message(request):
        remove_member(request.membership.user, member)
        if member == request.membership:
            messages.success(request, f"You have left “{request.workspace}”.")
            return redirect("start")
        messages.success(request, f"{member.user} is no longer a member.")
    return redirect("workspaces:members", request.workspace.slug)


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
@never_cache
def invite(request: WorkspaceRequest) -> HttpResponse:
    inviter = request.membership.user
    form = InviteForm(posted(request), roles_managed_by(inviter))
    if form.is_valid():
        with refusal_on_form(form):
            invitation, token = invitations.invite(inviter, form.cleaned_data["email"], Role(form.cleaned_data["role"]))
            link = absolute_url(reverse("join", args=[token]), request)
            if settings.EMAIL_URL:
                _email(request, invitation, link)
            return render(request, "workspaces/invited.html", {"invitation": invitation, "link": link})
    return render(request, "workspaces/invite.html", {"form": form})


def _email(request: WorkspaceRequest, invitation: Invitation, link: str) -> None:
    if invitations.email_link(invitation, link):
        messages.success(request, f"The link has been emailed to {invitation.email}.")
    else:
        messages.warning(request, "The email could not be sent. Pass the link on yourself.")


@workspace_view(post=Role.ADMIN)
def revoke_invitation(request: WorkspaceRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.all(), pk=pk)
    with refusal_as_message(request):
        invitations.revoke_invitation(request.membership.user, invitation)
        messages.success(request, f"The link for {invitation.email} no longer works.")
    return redirect("workspaces:members", request.workspace.slug)
