from typing import Any

from django import forms

from campaigns.models import Campaign
from campaigns.recovery.queues import possible_restarts
from campaigns.recovery.restarting import LARGEST_FIRST_DAY, SMALLEST_FIRST_DAY
from crm.whatsapp.holds import RESTART_ALLOWANCE
from deliveries.incidents.models import Incident


class RestartForm(forms.Form):
    campaign = forms.TypedChoiceField(
        required=False,
        empty_value=None,
        error_messages={"invalid_choice": "That campaign has started or gone meanwhile. Choose another."},
    )
    first_day = forms.IntegerField(
        label="Messages on the first day",
        initial=RESTART_ALLOWANCE,
        min_value=SMALLEST_FIRST_DAY,
        max_value=LARGEST_FIRST_DAY,
        help_text=f"From {SMALLEST_FIRST_DAY} to {LARGEST_FIRST_DAY}. Go low if this has happened before.",
    )
    order_updates = forms.BooleanField(required=False)
    offers = forms.BooleanField(required=False)

    def __init__(self, data: Any, incident: Incident) -> None:
        super().__init__(data)
        self._campaigns = {str(campaign.pk): campaign for campaign in possible_restarts(incident.channel)}
        self.fields["campaign"].choices = [(pk, pk) for pk in self._campaigns]  # type: ignore[attr-defined]
        if incident.days.exists():
            del self.fields["first_day"]

    def clean_campaign(self) -> Campaign | None:
        return self._campaigns.get(self.cleaned_data["campaign"])
