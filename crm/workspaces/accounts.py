"""How django-allauth signs people in here."""

import logging
from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import user_pk_to_url_str
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest
from django.urls import reverse

from crm.errors import Refusal
from crm.links import absolute_url
from crm.text import storable
from crm.workspaces.forms import PASSWORD_HELP
from crm.workspaces.models import User

logger = logging.getLogger(__name__)


def user_with(email: str) -> User:
    user = User.objects.filter(email=storable(email).strip().lower()).first()
    if user is None:
        raise Refusal(f"Nobody has the address {email!r}. Check it on the workspace's Members page.")
    return user


def password_link(user: User) -> str:
    """Lets its holder choose the user's password, once."""
    return _link_for_key(f"{user_pk_to_url_str(user)}-{allauth_forms.default_token_generator.make_token(user)}")


def _link_for_key(key: str) -> str:
    # Never the request's host: whoever asks for a reset chooses that, and would be sent the key.
    user_id, _, token = key.partition("-")
    return absolute_url(reverse("account_reset_password_from_key", args=[user_id, token]))


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": "That email address and password do not match. Check both and try again.",
        "too_many_login_attempts": "Too many wrong passwords. Wait five minutes, then try again.",
    }

    def get_login_stages(self) -> list[str]:
        return [*super().get_login_stages(), "crm.workspaces.views.two_factor.CodeStage"]

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return super().get_client_ip(request)
        except (ImproperlyConfigured, PermissionDenied):
            # It has not come through all of our proxies, so what it says of itself counts for nothing.
            return request.META["REMOTE_ADDR"]

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _link_for_key(key)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("start")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # An error page would tell a stranger that the address has an account.
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("An email could not be sent. Check EMAIL_URL.")

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth counts per host name as well, so each new Host header would get five more guesses.
        return credentials.get("email", "").lower()


class _Tidy:
    """Our labels in place of allauth's, without the placeholders that repeat them."""

    fields: dict[str, Any]
    labels = {
        "login": "Email address",
        "email": "Email address",
        "oldpassword": "Current password",
        "password1": "New password",
        "password2": "New password again",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = PASSWORD_HELP if name == "password1" else ""
            field.widget.attrs.pop("placeholder", None)


class SignInForm(_Tidy, allauth_forms.LoginForm):
    pass


class ChangePasswordForm(_Tidy, allauth_forms.ChangePasswordForm):
    pass


class AskForResetForm(_Tidy, allauth_forms.ResetPasswordForm):
    pass


class ChoosePasswordForm(_Tidy, allauth_forms.ResetPasswordKeyForm):
    pass
