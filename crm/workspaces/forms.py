from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from crm.workspaces.changing import MOST_CAP_DAYS, MOST_CAP_MESSAGES, default_of
from crm.workspaces.details import country_choices, zone_choices
from crm.workspaces.members import ROLE_SUMMARIES
from crm.workspaces.models import Role, User, Workspace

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


def _time_field(label: str) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, widget=widget, input_formats=["%H:%M"], required=False)


class RulesForm(forms.Form):
    """Each tick box turns on the fields whose names start with its own."""

    quiet_hours = forms.BooleanField(label="Hold marketing messages at night", required=False)
    quiet_hours_start = _time_field("From")
    quiet_hours_end = _time_field("Until")
    frequency_cap = forms.BooleanField(label="Limit how often each person gets marketing", required=False)
    frequency_cap_messages = forms.IntegerField(
        label="Messages, at most", min_value=1, max_value=MOST_CAP_MESSAGES, required=False
    )
    frequency_cap_days = forms.IntegerField(
        label="In this many days", min_value=1, max_value=MOST_CAP_DAYS, required=False
    )

    RULES = {
        "quiet_hours": ["quiet_hours_start", "quiet_hours_end"],
        "frequency_cap": ["frequency_cap_messages", "frequency_cap_days"],
    }

    def __init__(self, data: Any, workspace: Workspace) -> None:
        super().__init__(data)
        for rule, parts in self.RULES.items():
            self.initial[rule] = is_on = getattr(workspace, parts[0]) is not None
            self.initial.update({part: getattr(workspace, part) if is_on else default_of(part) for part in parts})

    def clean(self) -> dict[str, Any]:
        values = {}
        for rule, parts in self.RULES.items():
            for part in parts:
                values[part] = self.cleaned_data.get(part) if self.cleaned_data[rule] else None
                if self.cleaned_data[rule] and values[part] is None and part not in self.errors:
                    self.add_error(part, "Fill this in, or turn the rule off.")
        return values
