from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from crm.workspaces import scopes
from crm.workspaces.details import country_choices, zone_choices
from crm.workspaces.members import ROLE_SUMMARIES
from crm.workspaces.models import Role, User

PASSWORD_HELP = "At least 10 characters. A few unrelated words work well."


def _new_password_field() -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(widget=widget, strip=False, help_text=PASSWORD_HELP)


class WorkspaceForm(forms.Form):
    name = forms.CharField(label="Business name", max_length=100)
    country = forms.ChoiceField(
        choices=lambda: [("", "Choose a country"), *country_choices()],
        help_text="Phone numbers without a country code are read as this country’s.",
    )
    timezone = forms.ChoiceField(
        label="Time zone",
        widget=forms.Select({"data-guess-zone": True}),
        help_text="Times are shown, and campaigns are scheduled, in this zone.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zone_field = self.fields["timezone"]
        assert isinstance(zone_field, forms.ChoiceField)
        zone_field.choices = [("", "Choose a city"), *zone_choices(self.initial.get("timezone", "UTC"))]


class SetUpForm(WorkspaceForm):
    email = forms.EmailField(label="Your email address", widget=forms.EmailInput({"autocomplete": "username"}))
    password = _new_password_field()

    field_order = ["email", "password"]

    def clean_password(self) -> str:
        validate_password(self.cleaned_data["password"], User(email=self.cleaned_data.get("email", "")))
        return self.cleaned_data["password"]


class JoinForm(forms.Form):
    name = forms.CharField(label="Your name (optional)", max_length=150, required=False)
    password = _new_password_field()

    def __init__(self, data: Any, email: str) -> None:
        super().__init__(data)
        self.email = email

    def clean_password(self) -> str:
        validate_password(self.cleaned_data["password"], User(email=self.email))
        return self.cleaned_data["password"]


class InviteForm(forms.Form):
    email = forms.EmailField(label="Email address")

    def __init__(self, data: Any, roles: list[Role]) -> None:
        super().__init__(data)
        choices = [(role.value, f"{role.label}: {ROLE_SUMMARIES[role]}") for role in roles]
        self.fields["role"] = forms.ChoiceField(choices=choices, widget=forms.RadioSelect, initial=Role.MARKETER)


class ApiKeyForm(forms.Form):
    name = forms.CharField(label="What will use the key?", max_length=50, help_text="For example, “Online shop”.")
    access = forms.ChoiceField(
        label="What may it do?",
        choices=[("full", "Everything"), ("read", "Only read"), ("chosen", "Only what I choose")],
        widget=forms.RadioSelect,
        initial="full",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["access"].required = not self.is_bound
        levels = [("none", "No access"), (scopes.READ, "Read"), (scopes.WRITE, "Read and change")]
        for area, meaning in scopes.AREAS.items():
            self.fields[area] = forms.ChoiceField(label=meaning, choices=levels, required=not self.is_bound)

    def areas(self) -> list[forms.BoundField]:
        return [self[area] for area in scopes.AREAS]

    def chosen_scopes(self) -> list[str] | None:
        given = self.cleaned_data
        chosen = [f"{area}:{given[area]}" for area in scopes.AREAS if given[area] in (scopes.READ, scopes.WRITE)]
        return {"read": scopes.READ_ONLY, "chosen": chosen}.get(given["access"])
