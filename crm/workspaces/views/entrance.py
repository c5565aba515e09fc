"""The pages that come before any workspace."""

import logging
from ipaddress import ip_address

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from crm.links import absolute_url
from crm.pages.forms import posted
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.runtime.logs import SHOWN_IN_FULL
from crm.workspaces import creating, invitations, two_factor
from crm.workspaces.access import LAST_WORKSPACE_COOKIE
from crm.workspaces.forms import JoinForm, SetUpForm, WorkspaceForm
from crm.workspaces.models import Membership, User

logger = logging.getLogger(__name__)

form_page = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("account_login" if User.objects.exists() else "set_up")
    own = two_factor.open_memberships(request.user).select_related("workspace").order_by("id")
    workspaces = {member.workspace.slug: member.workspace for member in own}
    if not workspaces:
        return redirect("two_factor" if Membership.unscoped.filter(user=request.user).exists() else "new_workspace")
    last = workspaces.get(request.COOKIES.get(LAST_WORKSPACE_COOKIE, ""))
    return redirect((last or next(iter(workspaces.values()))).home_path)


@form_page
def set_up(request: HttpRequest) -> HttpResponse:
    if User.objects.exists():
        return redirect("start")
    token = salted_hmac("first-run set-up", "", algorithm="sha256").hexdigest()[:32]
    if not _is_from_this_machine(request) and not constant_time_compare(request.GET.get("token", ""), token):
        link = absolute_url(f"{reverse('set_up')}?token={token}")
        logger.warning("To set Wellsent up, open %s", link, extra=SHOWN_IN_FULL)
        return render(request, "workspaces/set_up_link.html", status=403)
    form = SetUpForm(posted(request))
    if form.is_valid():
        with refusal_on_form(form):
            operator, workspace = creating.set_up(**form.cleaned_data)
            login(request, operator)
            return redirect(workspace.home_path)
    return render(request, "workspaces/set_up.html", {"form": form})


def _is_from_this_machine(request: HttpRequest) -> bool:
    """A proxy or a tunnel also connects from this machine, so any sign of one counts against it."""
    if settings.PUBLIC_URL or any(header in request.headers for header in ["X-Forwarded-For", "Forwarded"]):
        return False
    host, _ = split_domain_port(request.get_host())
    return _is_loopback(request.META.get("REMOTE_ADDR", "")) and (host == "localhost" or _is_loopback(host))


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address.strip("[]").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


@login_required
@form_page
def new_workspace(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = WorkspaceForm(posted(request))
    if form.is_valid():
        with refusal_on_form(form):
            workspace = creating.create_workspace(owner=request.user, **form.cleaned_data)
            messages.success(request, f"“{workspace}” is ready.")
            return redirect(workspace.home_path)
    has_workspace = Membership.unscoped.filter(user=request.user).exists()
    return render(request, "workspaces/new.html", {"form": form, "has_workspace": has_workspace})


@never_cache
@form_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitations.open_invitation(token)
    if invitation is None:
        return render(request, "workspaces/invitation_closed.html", status=404)
    form = None
    if request.user.is_authenticated:
        if request.method == "POST":
            with refusal_as_message(request):
                invitations.accept(invitation, request.user)
                return redirect(invitation.workspace.home_path)
    elif not User.objects.filter(email=invitation.email).exists():
        form = JoinForm(posted(request), invitation.email)
        if form.is_valid():
            with refusal_on_form(form):
                login(request, invitations.accept_as_new_user(invitation, **form.cleaned_data))
                return redirect(invitation.workspace.home_path)
    return render(request, "workspaces/join.html", {"invitation": invitation, "form": form})


@form_page
def forgotten_password(request: HttpRequest) -> HttpResponse:
    if settings.EMAIL_URL:
        return allauth_views.password_reset(request)
    return render(request, "account/no_email.html")
