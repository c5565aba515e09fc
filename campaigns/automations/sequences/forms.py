import re
from datetime import timedelta
from typing import Any

from django import forms

from campaigns.automations.sequences.figures import UNITS, in_units
from campaigns.automations.sequences.models import (
    MAX_NAME_LENGTH,
    Action,
    IfSuppressed,
    Otherwise,
    Previous,
    Sequence,
    Step,
    Trigger,
)
from campaigns.automations.sequences.running import LIFTABLE, MOST_STALE_HOURS
from campaigns.segments.saving import all_segments
from contacts.models import MAX_TAG_LENGTH
from crm.whatsapp.models import Channel
from deliveries.singles import MAX_TEXT_LENGTH


class SettingsForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, help_text="Only your team sees it.")
    trigger = forms.ChoiceField(label="Who joins", choices=Trigger.choices, widget=forms.RadioSelect)
    tag = forms.CharField(max_length=MAX_TAG_LENGTH, required=False)
    repeats = forms.BooleanField(
        label="People may go through it more than once",
        required=False,
        help_text="Never twice at the same time, and at most once an hour.",
    )
    exit_on_reply = forms.BooleanField(label="They write to you", required=False)
    exit_on_order = forms.BooleanField(label="They place an order", required=False)
    exit_on_opt_out = forms.BooleanField(
        label="They opt out", required=False, help_text="Marketing to them stops either way."
    )
    stale_hours = forms.IntegerField(
        label="Drop a message that is this many hours late",
        min_value=1,
        max_value=MOST_STALE_HOURS,
        help_text="After a pause or downtime, people skip what is stale and carry on at the usual pace.",
    )

    def __init__(self, data: Any, sequence: Sequence) -> None:
        super().__init__(data, initial=forms.model_to_dict(sequence))
        self.fields["segment"] = forms.ModelChoiceField(
            all_segments().order_by("name"), required=False, empty_label="Choose one"
        )
        if sequence.pk is None:
            numbers = Channel.objects.order_by("-disconnected_at", "pk")
            self.fields["channel"] = forms.ModelChoiceField(numbers, label="Send from", empty_label=None)


class LengthWidget(forms.MultiWidget):
    template_name = "campaigns/sequences/length.html"

    def decompress(self, value: timedelta | None) -> list[Any]:
        return list(in_units(value or timedelta()))

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        # The field's own class would replace it.
        context["widget"]["subwidgets"][1]["attrs"]["class"] = "form-select"
        return context

    def id_for_label(self, id_: str) -> str:
        return f"{id_}_0"


class LengthField(forms.MultiValueField):
    """A number and its unit."""

    def __init__(self, **kwargs: Any) -> None:
        units = [(unit, unit) for unit in UNITS]
        amount = forms.NumberInput({"min": 0})
        unit = forms.Select({"aria-label": "Unit"}, units)
        parts = [forms.IntegerField(min_value=0, max_value=10**8), forms.ChoiceField(choices=units)]
        super().__init__(parts, widget=LengthWidget([amount, unit]), **kwargs)

    def compress(self, data_list: list[Any]) -> timedelta:
        return data_list[0] * UNITS[data_list[1]]


class StepForm(forms.Form):
    wait = LengthField(label="Wait first", help_text="Counted from the step before, or from joining. 0 is at once.")
    text = forms.CharField(
        max_length=MAX_TEXT_LENGTH,
        widget=forms.Textarea({"rows": 4}),
        help_text="It reaches only those who wrote to you in the last 24 hours. It can hold {{first_name|there}}.",
    )
    tag = forms.CharField(max_length=MAX_TAG_LENGTH)
    previous = forms.ChoiceField(label="This sequence's last message to them", choices=Previous.choices)
    has_condition = forms.BooleanField(label="Only for people who match conditions", required=False)
    otherwise = forms.ChoiceField(label="Everyone else will", choices=Otherwise.choices)
    if_suppressed = forms.ChoiceField(
        label="If it is held back",
        choices=IfSuppressed.choices,
        widget=forms.RadioSelect,
        help_text="By Meta's marketing cap (131049), your frequency cap or a missing opt-in, for example.",
    )
    patience = LengthField(label="Give up after")

    def __init__(self, data: Any, step: Step) -> None:
        super().__init__(data, initial=forms.model_to_dict(step) | {"has_condition": bool(step.condition)})
        needed = {"text": step.action == Action.TEXT, "tag": step.action == Action.TAG}
        for name, is_needed in (needed | {"if_suppressed": step.sends, "patience": step.sends}).items():
            if not is_needed:
                del self.fields[name]


class PhonesForm(forms.Form):
    phones = forms.CharField(
        label="Phone numbers",
        widget=forms.Textarea({"rows": 5}),
        help_text="One on each line. An unknown number becomes a contact, and gets no marketing until they opt in.",
    )

    def clean_phones(self) -> list[str]:
        return [each for each in re.split(r"[\r\n,;]+", self.cleaned_data["phones"]) if each.strip()]


class SegmentChoiceForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["segment"] = forms.ModelChoiceField(all_segments().order_by("name"), empty_label="Choose one")


class LiftForm(forms.Form):
    exemptions = forms.MultipleChoiceField(
        label="Lift for this sequence",
        choices=[(rule.value, rule.label) for rule in LIFTABLE],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
