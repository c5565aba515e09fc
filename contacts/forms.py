from decimal import Decimal
from typing import Any

from django import forms

from contacts.fields import custom_fields
from contacts.fields.values import as_text, convert
from contacts.models import MAX_NAME_LENGTH, MAX_TAG_LENGTH, Contact, FieldDefinition, FieldType
from contacts.notes.models import MAX_NOTE_LENGTH
from contacts.tags import MAX_TAGS, tags_as_text, tags_from_text


class TagsField(forms.CharField):
    def clean(self, value: object) -> list[str]:
        tags = tags_from_text(super().clean(value))
        if any(len(tag) > MAX_TAG_LENGTH for tag in tags):
            raise forms.ValidationError(f"A tag can have {MAX_TAG_LENGTH} characters. Put commas between tags.")
        return tags


class DetailsForm(forms.Form):
    phone = forms.CharField(
        label="WhatsApp number", max_length=200, widget=forms.TelInput, help_text="Start with + if it is from abroad."
    )
    name = forms.CharField(label="Name (optional)", max_length=MAX_NAME_LENGTH, required=False)
    tags = TagsField(
        label="Tags (optional)",
        required=False,
        max_length=MAX_TAGS * MAX_TAG_LENGTH * 3,
        help_text="Put commas between them, and quotation marks round one that has a comma in it.",
    )


class NewContactForm(DetailsForm):
    opt_in_source = forms.CharField(
        label="Where did they agree to hear from you? (optional)",
        max_length=500,
        required=False,
        help_text="For example: at the till. Without this they get no campaigns.",
    )


class EditContactForm(DetailsForm):
    """The details, and an input of the right kind for each of the workspace's fields."""

    why = forms.ChoiceField(
        label="If you are changing the number, why?",
        choices={"mistyped": "It was mistyped, so it is somebody else's", "moved": "They have a new number"},
        required=False,
        widget=forms.RadioSelect,
        help_text="An opt-out holds either way.",
    )

    field_order = ["phone", "why"]

    def __init__(self, contact: Contact, data: Any = None) -> None:
        initial = {"phone": contact.address, "why": "mistyped", "name": contact.name}
        super().__init__(data, initial=initial | {"tags": tags_as_text(contact.tags)})
        if not contact.phone:
            del self.fields["why"]
        self.keys = {}
        for definition in custom_fields():
            self.keys[name := f"field_{definition.pk}"] = definition.key
            self.fields[name] = _input_for(definition, contact.fields.get(definition.key))

    def changed_values(self) -> dict[str, object]:
        """By key. A field that was added since the page was drawn is not in the data, and stays as it is."""
        values = {
            key: self.cleaned_data[name]
            for name, key in self.keys.items()
            if name in self.data and name in self.changed_data
        }
        return {key: _plain(value) for key, value in values.items()}


class _LinesField(forms.CharField):
    def to_python(self, value: object) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _input_for(definition: FieldDefinition, stored: object) -> forms.Field:
    value = stored if definition.type == FieldType.TEXT else convert(stored, definition.type)
    text = "" if value is None else as_text(value)
    options: dict[str, Any] = {"label": str(definition), "required": False}
    match definition.type:
        case FieldType.NUMBER:
            return forms.DecimalField(max_digits=30, initial=Decimal(text) if text else None, **options)
        case FieldType.BOOLEAN:
            return forms.ChoiceField(choices={"": "Not known", "yes": "Yes", "no": "No"}, initial=text, **options)
        case FieldType.DATE:
            # A stored time of day is kept for as long as the day is left alone.
            return forms.CharField(widget=forms.TextInput({"type": "date"}), initial=text[:10], **options)
    return _LinesField(
        widget=forms.Textarea({"rows": 3}) if "\n" in text else forms.TextInput(), initial=text, **options
    )


def _plain(value: object) -> object:
    return f"{value:f}" if isinstance(value, Decimal) else value


class OptInForm(forms.Form):
    source = forms.CharField(label="Where did they agree to hear from you?", max_length=500)


class NoteForm(forms.Form):
    text = _LinesField(
        label="Add a note (they never see it)", max_length=MAX_NOTE_LENGTH, widget=forms.Textarea({"rows": 2})
    )
