from django import forms
from django.utils.html import format_html

from campaigns.outgoing.models import MAX_NAME_LENGTH, MAX_URL_LENGTH, SUBSCRIBABLE, CallState, EventType


class EndpointForm(forms.Form):
    url = forms.CharField(
        label="Address",
        max_length=MAX_URL_LENGTH,
        help_text="Where the other system takes webhooks. Use https, as they hold your customers' details.",
        widget=forms.URLInput({"placeholder": "https://example.com/webhooks"}),
    )
    name = forms.CharField(max_length=MAX_NAME_LENGTH, required=False, help_text="Rules and alerts call it by this.")
    events = forms.MultipleChoiceField(
        label="Call it when",
        choices=[(each.value, format_html("{} <code>{}</code>", each.label, each.value)) for each in SUBSCRIBABLE],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none if only rules should call it.",
    )
    is_on = forms.BooleanField(label="On", required=False, help_text="While it is off, no event is kept for it.")


class LogFilterForm(forms.Form):
    state = forms.ChoiceField(label="Result", choices=[("", "Any result"), *CallState.choices], required=False)
    type = forms.ChoiceField(
        label="Event", choices=[("", "Any event"), *((each, each) for each in EventType.values)], required=False
    )

    def chosen(self) -> dict[str, str]:
        return {name: value for name, value in self.cleaned_data.items() if value} if self.is_valid() else {}
