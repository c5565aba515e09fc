"""When a campaign goes, and which rules are lifted for it."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.dateparse import parse_datetime

from campaigns.models import Campaign
from campaigns.scheduling import in_our_zone
from crm.api.fields import FIRST_YEAR, LAST_YEAR
from crm.errors import Refusal
from crm.text import counted
from crm.workspaces.tenancy import current_workspace
from deliveries.models import Exemption


class WallClockField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        if value in self.empty_values:
            return None
        try:
            typed = parse_datetime(str(value).strip())
        except ValueError:
            typed = None
        if typed is None:
            raise forms.ValidationError("Choose a date and a time.")
        if not FIRST_YEAR <= typed.year <= LAST_YEAR:
            raise forms.ValidationError("Check the year.")
        try:
            return typed if typed.tzinfo else in_our_zone(typed)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class ScheduleForm(forms.Form):
    start_at = WallClockField()
    deadline = WallClockField(required=False)

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, initial={"start_at": campaign.start_at, "deadline": campaign.deadline})
        zone = current_workspace().timezone.replace("_", " ")
        lifetime = counted(current_workspace().campaign_lifetime_days, "day")
        start, deadline = self.fields["start_at"], self.fields["deadline"]
        start.label, deadline.label = f"Start, in {zone} time", f"Deadline, in {zone} time (optional)"
        deadline.help_text = f"Messages still waiting then are not sent. Without one, they wait for up to {lifetime}."


class TimingForm(ScheduleForm):
    when = forms.ChoiceField(
        label="When should it go?", choices=[("now", "Now"), ("later", "At a set time")], widget=forms.RadioSelect
    )
    start_at = WallClockField(required=False)
    retries_capped = forms.BooleanField(
        label="Try capped people once more",
        required=False,
        help_text="When Meta's hold on each has ended, a day later.",
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(campaign, data)
        self.initial.update(when="later" if campaign.start_at else "now", retries_capped=campaign.retries_capped)

    def clean(self) -> None:
        start_at = self.cleaned_data.get("start_at")
        if self.cleaned_data.get("when") != "later":
            self.errors.pop("start_at", None)
            self.cleaned_data["start_at"] = None
        elif "start_at" not in self.errors and (start_at is None or start_at <= timezone.now()):
            self.add_error("start_at", "Choose a time that is still to come, or send it now.")

    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("start_at", "deadline", "retries_capped")}


class ExemptionsForm(forms.Form):
    lifted = forms.MultipleChoiceField(
        label="Lift", choices=Exemption.choices, required=False, widget=forms.CheckboxSelectMultiple
    )
