"""A trigger's or an action's settings as form fields. They judge nothing: saving the rule does."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from rest_framework import serializers

from campaigns import previews
from campaigns.automations.message_fields import MessageFields
from campaigns.automations.rules.actions.sending import fillings_for
from campaigns.automations.rules.parts import Part, Spec
from campaigns.automations.texts import EVENT
from contacts.models import Contact
from contacts.tags import tags_as_text, tags_from_text
from crm.whatsapp import content
from crm.whatsapp.models import Template

# Far more than any list may hold, and less than the csv module refuses.
_LONGEST_LIST = 100_000


class PartForm(forms.Form):
    """Shows `given`, which is what was posted or else a stored spec."""

    def __init__(self, part: Part, prefix: str, given: QueryDict | Spec, without: Iterable[str] = ()) -> None:
        self.part = part
        self.settings = {name: each for name, each in part.settings().fields.items() if name not in without}
        if not isinstance(given, QueryDict):
            given = {f"{prefix}-{name}": _as_typed(each, given.get(name)) for name, each in self.settings.items()}
        super().__init__(given, prefix=prefix)
        self.fields.update({name: _form_field(each) for name, each in self.settings.items()})

    @property
    def takes_values(self) -> str:
        """The name of the setting that may hold placeholders."""
        return next((name for name, each in self.settings.items() if each.style.get("takes_values")), "")

    def spec(self) -> Spec:
        spec: Spec = {"type": self.part.type}
        for name, setting in self.settings.items():
            value = self[name].value()
            if isinstance(value, str) and isinstance(setting, serializers.ListField):
                spec[name] = tags_from_text(value[:_LONGEST_LIST])
            elif value not in (None, ""):
                spec[name] = value.replace("\r\n", "\n") if isinstance(value, str) else value
        return spec


class EventMessageFields(MessageFields):
    """A template's variables, which the event can fill too."""

    def __init__(self, values: Mapping[str, tuple[str, str]], *args: Any, **kwargs: Any) -> None:
        self.values = values
        super().__init__(*args, **kwargs)

    def _add_variable(self, template: Template, variable: content.Variable, contact_fields: dict[str, str]) -> None:
        from_event = {EVENT + name: f"{label} (from the event)" for name, (label, _) in self.values.items()}
        super()._add_variable(template, variable, from_event | contact_fields)

    def sample(self) -> previews.Sample | None:
        if self.chosen_template is None:
            return None
        examples = {name: example for name, (_, example) in self.values.items()}
        fillings = fillings_for(self.chosen_template, {"variables": self.fillings()}, examples)
        return previews.sample(self.chosen_template, fillings, Contact.objects.all())


def _options(setting: serializers.Field) -> list[tuple[str, str]]:
    """For a list that takes only certain values."""
    return list(getattr(getattr(setting, "child", None), "choices", {}).items())


def _as_typed(setting: serializers.Field, value: Any) -> Any:
    if value is None and setting.default is not serializers.empty:
        value = setting.to_representation(setting.default)
    if isinstance(setting, serializers.ListField) and not _options(setting):
        return tags_as_text(value or [])
    return value


def _form_field(setting: serializers.Field) -> forms.Field:
    style: dict[str, Any] = setting.style
    help_text = setting.help_text or ""
    widget: forms.Widget = forms.TextInput({"autocomplete": "off", "list": style.get("list", False)})
    if isinstance(setting, serializers.BooleanField):
        return forms.BooleanField(label=setting.label, required=False)
    if "choices" in style:
        widget = forms.Select(choices=[("", style["blank"]), *style["choices"]().items()])
    elif options := _options(setting):
        widget = forms.CheckboxSelectMultiple(choices=options)
    elif isinstance(setting, serializers.ListField):
        help_text = f"{help_text} Put commas between them.".strip()
    elif isinstance(setting, serializers.IntegerField):
        widget = forms.NumberInput({"min": setting.min_value, "max": setting.max_value})
    elif isinstance(setting, serializers.TimeField):
        widget = forms.TextInput({"type": "time"})
    elif "rows" in style:
        widget = forms.Textarea({"rows": style["rows"], "dir": "auto"})
    return forms.Field(label=setting.label, help_text=help_text, required=False, widget=widget)
