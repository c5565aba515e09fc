"""Asking for a code or the password, with a limit on guesses that every process shares."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django import forms
from django.http import HttpRequest

from crm.pages.forms import posted
from crm.workspaces import two_factor
from crm.workspaces.models import User


def _code_field(help_text: str = "", **attributes: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"})
    widget.attrs |= attributes
    return forms.CharField(max_length=40, widget=widget, help_text=help_text)


class _AccountForm(forms.Form):
    def __init__(self, request: HttpRequest, user: User, **options: Any) -> None:
        super().__init__(posted(request), **options)
        self.request, self.user = request, user


class _PasswordForm(_AccountForm):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def clean_password(self) -> str:
        password = self.cleaned_data["password"]
        if get_adapter().authenticate(self.request, email=self.user.email, password=password) != self.user:
            raise forms.ValidationError("That is not your password. Type it again.")
        return password


class CodeForm(_AccountForm):
    code = _code_field("The six digits in your authenticator app, or one of your recovery codes.")

    def clean_code(self) -> str:
        code = self.cleaned_data["code"]
        # No code is used up on a form that fails anyway.
        if self.errors:
            return code
        # Recovery codes are too long to guess, so whoever has stolen the password cannot block those as well.
        guesses = {"action": "two_factor", "key": str(self.user.pk)}
        if two_factor.is_from_an_app(code) and not ratelimit.consume(self.request, **guesses):
            raise forms.ValidationError(
                "Too many wrong codes. Try later, or use a recovery code. If they were not yours, change your password."
            )
        if not two_factor.spend_code(self.user, code):
            raise forms.ValidationError("That code is wrong, or has been used. Wait for the next one and try again.")
        ratelimit.clear(self.request, **guesses)
        return code


class TurnOnForm(_PasswordForm):
    secret = forms.RegexField(r"\A[A-Z2-7]{32}\Z", widget=forms.HiddenInput)
    code = _code_field("The six digits that the app now shows.", inputmode="numeric")

    field_order = ["code", "password"]


class ChangeForm(_PasswordForm, CodeForm):
    field_order = ["password", "code"]
