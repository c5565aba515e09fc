"""The second step of signing in, and the page that turns it on and off."""

from allauth.account.stages import LoginStage, LoginStageController
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from crm.pages.qr_codes import qr_image
from crm.pages.refusals import refusal_on_form
from crm.workspaces import two_factor
from crm.workspaces.audit import Actor
from crm.workspaces.models import Authenticator, Membership, User
from crm.workspaces.two_factor_forms import ChangeForm, CodeForm, TurnOnForm
from crm.workspaces.views.entrance import form_page


class CodeStage(LoginStage):
    """allauth holds a sign-in here, whether it began with a password or with a link to choose one."""

    key = "two_factor"
    urlname = "two_factor_code"

    def handle(self) -> tuple[HttpResponse | None, bool]:
        return redirect(self.urlname) if two_factor.is_on(self.login.user) else None, True

    def is_resumable(self, request: HttpRequest) -> bool:
        """So that the sign-in page starts afresh, for somebody else."""
        return False


@never_cache
@form_page
def ask_for_code(request: HttpRequest) -> HttpResponse:
    stage = LoginStageController.enter(request, CodeStage.key)
    if stage is None:
        return redirect("start")
    form = CodeForm(request, stage.login.user)
    if form.is_valid():
        return stage.exit()
    form.fields["code"].widget.attrs["autofocus"] = True
    return render(request, "account/two_factor/code.html", {"form": form})


@never_cache
@login_required
@form_page
def manage(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    authenticator = Authenticator.objects.filter(user=request.user).first()
    return _change(request, authenticator) if authenticator else _turn_on(request, request.user)


def _turn_on(request: HttpRequest, user: User) -> HttpResponse:
    form = TurnOnForm(request, user, initial={"secret": two_factor.new_secret()})
    if form.is_valid():
        with refusal_on_form(form):
            codes = two_factor.turn_on(user, form.cleaned_data["secret"], form.cleaned_data["code"])
            # Hashing the password afresh ends every other session, none of which gave a code.
            user.set_password(form.cleaned_data["password"])
            user.save(update_fields=["password"])
            update_session_auth_hash(request, user)
            return _show_codes(request, codes)
    secret = form.cleaned_data.get("secret") if form.is_bound else form.initial["secret"]
    if not secret:
        return redirect("two_factor")
    link = two_factor.app_link(user, secret)
    context = {"form": form, "secret": secret, "link": link, "qr": qr_image(link), "required_by": _required_by(user)}
    return render(request, "account/two_factor/turn_on.html", context)


def _change(request: HttpRequest, authenticator: Authenticator) -> HttpResponse:
    user = authenticator.user
    form = ChangeForm(request, user)
    # Reloading the page of recovery codes posts an earlier form again, which names neither change.
    if request.method == "POST" and request.POST.get("change") not in ("renew", "turn_off"):
        return redirect("two_factor")
    if form.is_valid():
        if request.POST["change"] == "renew":
            return _show_codes(request, two_factor.renew_recovery_codes(user))
        with refusal_on_form(form):
            two_factor.turn_off(Actor.of(user), user)
            messages.success(request, "Two-factor sign-in is off.")
            return redirect("two_factor")
    context = {"form": form, "codes_left": len(authenticator.recovery_digests), "required_by": _required_by(user)}
    return render(request, "account/two_factor/change.html", context)


def _show_codes(request: HttpRequest, codes: list[str]) -> HttpResponse:
    # Without a redirect, so that they are never stored in a session.
    return render(request, "account/two_factor/recovery_codes.html", {"codes": codes})


def _required_by(user: User) -> list[str]:
    own = Membership.unscoped.filter(user=user, workspace__require_two_factor=True)
    return sorted(own.values_list("workspace__name", flat=True))
