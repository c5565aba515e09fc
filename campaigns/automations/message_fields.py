"""The part of a form that says which template to send, and how each of its variables is filled."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.forms.boundfield import BoundField

from campaigns import previews
from campaigns.studio.reading import link_targets
from contacts.fields import field_choices
from contacts.models import Contact
from crm.errors import Refusal
from crm.media.choosing import file_field
from crm.text import storable
from crm.whatsapp import content
from crm.whatsapp.models import Channel, Template
from deliveries import filling

# In place of a field's key, in "Fill with".
_TRACKED_LINK = "{link}"


class MessageFields(forms.Form):
    """Include campaigns/automations/message_fields.html with it as `fields`, inside the page's own form.

    That posts the form to the same page through htmx as they choose and type. Answer with `redrawing`, which shows
    `data` back without judging it. Once it is valid, read `chosen_template` and `fillings()`.
    """

    template = forms.TypedChoiceField(coerce=int, help_text="Only templates that Meta has approved can be sent.")

    def __init__(
        self,
        channel: Channel,
        data: Mapping[str, Any] | None = None,
        *,
        prefix: str = "message",
        template: Template | None = None,
        variables: Mapping[str, filling.Filling] | None = None,
        redrawing: bool = False,
    ) -> None:
        initial = _as_initial(template, variables or {}) if template else {}
        entered = {
            name.removeprefix(f"{prefix}-"): data[name] for name in data or () if data and name.startswith(f"{prefix}-")
        }
        super().__init__(None if redrawing else data, prefix=prefix, initial=initial | entered)
        self.channel = channel
        self.templates = sendable_templates(channel, template and template.pk)
        offered = {str(pk): each for pk, each in self.templates.items()}
        self.chosen_template = offered.get(str(self.initial.get("template")), next(iter(offered.values()), None))
        self.initial["template"] = self.chosen_template and self.chosen_template.pk
        choice = self.fields["template"]
        assert isinstance(choice, forms.ChoiceField)
        choice.choices = [(pk, f"{each}, {each.category.lower()}") for pk, each in self.templates.items()]
        choice.help_text += _not_offered(channel)
        if self.chosen_template:
            contact_fields = field_choices()
            for variable in content.variables_of(self.chosen_template):
                self._add_variable(self.chosen_template, variable, contact_fields)

    def _add_variable(self, template: Template, variable: content.Variable, contact_fields: dict[str, str]) -> None:
        field, text = _names(template, variable)
        if field not in self.initial:
            self.initial[field], self.initial[text] = _suggestion(variable, template, contact_fields)
        choices = {"": "The same for everyone"} | contact_fields
        if variable.kind == "text" and not variable.key.startswith("header."):
            choices[_TRACKED_LINK] = "A link whose clicks are counted"
        # The API may have named a field that no contact has yet.
        choices.setdefault(self.initial[field], self.initial[field])
        self.fields[field] = forms.ChoiceField(label="Fill with", required=False, choices=list(choices.items()))
        is_fallback = self[field].value() not in (None, "", _TRACKED_LINK)
        if variable.is_media:
            self.fields[text] = file_field(template, variable, is_fallback=is_fallback)
        else:
            is_link = variable.is_tracked or self[field].value() == _TRACKED_LINK
            self.fields[text] = forms.CharField(label="Link" if is_link else "Text", required=False, max_length=2000)
            hint = "https://…" if is_link else variable.example and f"For example: {variable.example}"
            self.fields[text].widget.attrs["placeholder"] = hint
        if is_fallback:
            self.fields[text].label = "If they have none, use"
            self.fields[text].help_text = "Leave this empty to leave those people out."

    def variable_rows(self) -> Iterator[tuple[content.Variable, BoundField, BoundField]]:
        if self.chosen_template:
            for variable in content.variables_of(self.chosen_template):
                field, text = _names(self.chosen_template, variable)
                yield variable, self[field], self[text]

    def fillings(self) -> dict[str, filling.Filling]:
        """From what has been typed so far, valid or not."""
        fillings: dict[str, filling.Filling] = {}
        for variable, field, text in self.variable_rows():
            typed = storable(text.value() or "").strip()
            if field.value() == _TRACKED_LINK:
                fillings[variable.key] = {"link": typed}
            else:
                fillings[variable.key] = (
                    {"field": storable(field.value()), "fallback": typed} if field.value() else typed
                )
        return fillings

    def sample(self) -> previews.Sample | None:
        template = self.chosen_template
        return previews.sample(template, self.fillings(), Contact.objects.all()) if template else None

    def clean(self) -> None:
        if self.errors or not self.chosen_template:
            return
        try:
            filling.check(self.channel, self.chosen_template, self.fillings(), complete=True)
        except Refusal as refusal:
            names = {f"variables.{variable.key}": text.name for variable, _, text in self.variable_rows()}
            self.add_error(names.get(refusal.field or "", "template"), refusal.message)


def _as_initial(template: Template, variables: Mapping[str, filling.Filling]) -> dict[str, Any]:
    initial: dict[str, Any] = {"template": template.pk}
    for variable in content.variables_of(template):
        if (given := variables.get(variable.key)) is not None:
            parts = "" if isinstance(given, str) else given.get("field", _TRACKED_LINK), filling.typed_part(given)
            initial.update(zip(_names(template, variable), parts, strict=True))
    return initial


def _names(template: Template, variable: content.Variable) -> tuple[str, str]:
    # With the template in the name, a value typed for one template's {{1}} never slips into another's.
    return f"field-{template.pk}-{variable.key}", f"text-{template.pk}-{variable.key}"


def _suggestion(variable: content.Variable, template: Template, fields: dict[str, str]) -> tuple[str, str]:
    if variable.is_tracked:
        return "", link_targets(template).get(variable.key, "")
    if variable.key in ("first_name", "name", "customer_name") or content.is_greeted(template, variable):
        return "first_name", "there" if template.language.startswith("en") else ""
    return next((key for key in fields if key.casefold() == variable.key), ""), ""


def _not_offered(channel: Channel) -> str:
    approved = Template.objects.filter(account=channel.account_id, status="APPROVED")
    names = sorted({each.name for each in approved if content.unsupported_reason(each)})
    listed = ", ".join(names[:5]) + (" and others" if len(names) > 5 else "")
    return f" Not offered, as Wellsent cannot send their kind: {listed}." if names else ""


def sendable_templates(channel: Channel, current: object = None) -> dict[int, Template]:
    templates = Template.objects.filter(account=channel.account_id).order_by("category", "name", "language")
    usable = [
        each
        for each in templates
        if not content.unsupported_reason(each) and (each.status == "APPROVED" or each.pk == current)
    ]
    # Marketing without a file to supply comes first, as it is the likeliest choice.
    usable.sort(key=lambda each: (not each.is_marketing, any(v.kind != "text" for v in content.variables_of(each))))
    return {template.pk: template for template in usable}
