"""The campaign editor. Its variable fields follow the template that is chosen."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Count, F, Func, TextField
from django.forms.boundfield import BoundField
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.segments.saving import all_segments
from contacts.fields import field_choices
from contacts.models import Contact, Source
from crm.api.fields import FIRST_YEAR, LAST_YEAR
from crm.text import counted, storable
from crm.whatsapp import content
from crm.whatsapp.models import Channel, Template
from crm.workspaces.tenancy import current_workspace
from deliveries.filling import Filling
from deliveries.models import Exemption

_MOST_TAGS_OFFERED = 200
_TIMING = ("start_at", "deadline", "retries_capped")


class CampaignForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=200, help_text="Only your team sees this.")
    channel = forms.TypedChoiceField(label="Send from", coerce=int)
    template = forms.TypedChoiceField(coerce=int, help_text="Only templates that Meta has approved can be sent.")
    who = forms.ChoiceField(
        label="Who is it for?",
        choices=[("chosen", "People in any segment, list or tag that I choose"), ("everyone", "Everyone")],
        widget=forms.RadioSelect,
    )
    segment = forms.ChoiceField(required=False)
    sources = forms.MultipleChoiceField(label="Lists", required=False, widget=forms.CheckboxSelectMultiple)
    tags = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: Any = None, *, initial: dict[str, Any]) -> None:
        super().__init__(data, initial={"who": "chosen"} | initial)
        self.channels = {channel.pk: channel for channel in Channel.objects.order_by("pk")}
        self.chosen_channel = self._chosen("channel", self.channels)
        self.templates = (
            _sendable_templates(self.chosen_channel, self.initial.get("template")) if self.chosen_channel else {}
        )
        self.chosen_template = self._chosen("template", self.templates)
        self.variables = content.variables_of(self.chosen_template) if self.chosen_template else []

        self._offer("channel", [(pk, str(channel)) for pk, channel in self.channels.items()])
        self._offer("template", [(pk, f"{each}, {each.category.lower()}") for pk, each in self.templates.items()])
        segments = all_segments().order_by("name").values_list("pk", "name")
        self._offer("segment", [("", "No segment"), *segments])
        lists = Source.objects.annotate(size=Count("members")).order_by("name")
        self._offer("sources", [(source.name, f"{source.name} ({source.size:,})") for source in lists])
        tags = dict.fromkeys(self.initial.get("tags", []), 0) | _commonest_tags()
        self._offer("tags", [(tag, f"{tag} ({size:,})") for tag, size in sorted(tags.items())])
        if len(self.channels) == 1:
            self.fields["channel"].widget = forms.HiddenInput()
        fields = field_choices()
        for variable in self.variables:
            self._add_variable(variable, fields)

    def _chosen(self, name: str, options: dict[int, Any]) -> Any:
        # Not through self[name], which would remember the initial value from before it is set below.
        wanted = str((self.data if self.is_bound else self.initial).get(name))
        chosen = next(
            (option for pk, option in options.items() if str(pk) == wanted), next(iter(options.values()), None)
        )
        self.initial[name] = chosen and chosen.pk
        return chosen

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def _add_variable(self, variable: content.Variable, fields: dict[str, str]) -> None:
        field, text = _names(self.chosen_template, variable)
        if field not in self.initial:
            self.initial[field], self.initial[text] = _suggestion(variable, self.chosen_template, fields)
        # The API may have named a field that no contact has yet.
        offered = fields | (
            {self.initial[field]: self.initial[field]} if self.initial[field] not in ("", *fields) else {}
        )
        self.fields[field] = forms.ChoiceField(
            label="Fill with", required=False, choices=[("", "The same for everyone"), *offered.items()]
        )
        self.fields[text] = forms.CharField(
            label="Link" if variable.is_media else "Text", required=False, max_length=2000
        )
        hint = "https://…" if variable.is_media else variable.example and f"For example: {variable.example}"
        self.fields[text].widget.attrs["placeholder"] = hint
        if self[field].value():
            self.fields[text].label = "If they have none, use"
            self.fields[text].help_text = "Leave this empty to leave those people out."

    def variable_rows(self) -> Iterator[tuple[content.Variable, BoundField, BoundField]]:
        for variable in self.variables:
            field, text = _names(self.chosen_template, variable)
            yield variable, self[field], self[text]

    def fillings(self) -> dict[str, Filling]:
        """From what has been typed so far, valid or not."""
        fillings: dict[str, Filling] = {}
        for variable, field, text in self.variable_rows():
            typed = storable(text.value() or "").strip()
            fillings[variable.key] = {"field": storable(field.value()), "fallback": typed} if field.value() else typed
        return fillings

    def audience(self) -> dict[str, Any]:
        if self["who"].value() == "everyone":
            return {}
        ticked = {part: [storable(name) for name in self[part].value() or []] for part in ("sources", "tags")}
        return {**ticked, "segment": self["segment"].value()}

    def clean(self) -> None:
        if self.audience() and not any(self.audience().values()):
            self.add_error("who", "Tick at least one list or tag, or choose a segment or Everyone.")

    def values(self) -> dict[str, Any]:
        return {
            "name": self.cleaned_data["name"],
            "channel": self.chosen_channel,
            "template": self.chosen_template,
            "audience": self.audience(),
            "variables": self.fillings(),
        }

    def field_for(self, refused: str | None) -> str | None:
        """The form's field for a refusal such as "variables.1"."""
        return next(
            (text.name for variable, _, text in self.variable_rows() if refused == f"variables.{variable.key}"), refused
        )


def initial_from(campaign: Campaign) -> dict[str, Any]:
    initial = {
        "name": campaign.name,
        "channel": campaign.channel_id,
        "template": campaign.template_id,
        "who": "chosen" if campaign.audience else "everyone",
        **campaign.audience,
    }
    for variable in content.variables_of(campaign.template):
        filling = campaign.variables.get(variable.key, "")
        parts = ("", filling) if isinstance(filling, str) else (filling["field"], filling.get("fallback", ""))
        initial.update(zip(_names(campaign.template, variable), parts, strict=True))
    return initial


def _names(template: Template, variable: content.Variable) -> tuple[str, str]:
    # With the template in the name, a value typed for one template's {{1}} never slips into another's.
    return f"field-{template.pk}-{variable.key}", f"text-{template.pk}-{variable.key}"


def _suggestion(variable: content.Variable, template: Template, fields: dict[str, str]) -> tuple[str, str]:
    if variable.key in ("first_name", "name", "customer_name") or content.is_greeted(template, variable):
        return "first_name", "there" if template.language.startswith("en") else ""
    return next((key for key in fields if key.casefold() == variable.key), ""), ""


def _sendable_templates(channel: Channel, current: object) -> dict[int, Template]:
    templates = Template.objects.filter(account=channel.account_id).order_by("category", "name", "language")
    usable = [
        each
        for each in templates
        if not content.unsupported_reason(each) and (each.status == "APPROVED" or each.pk == current)
    ]
    # Marketing without a file to supply comes first, as it is the likeliest choice.
    usable.sort(key=lambda each: (not each.is_marketing, any(v.kind != "text" for v in content.variables_of(each))))
    return {template.pk: template for template in usable}


def _commonest_tags() -> dict[str, int]:
    tags = Contact.objects.exclude(tags=[]).annotate(tag=Func(F("tags"), function="unnest", output_field=TextField()))
    return dict(tags.values_list("tag").annotate(size=Count("*")).order_by("-size")[:_MOST_TAGS_OFFERED])


class TimingForm(forms.Form):
    when = forms.ChoiceField(
        label="When should it go?", choices=[("now", "Now"), ("later", "At a set time")], widget=forms.RadioSelect
    )
    start_at = forms.DateTimeField(
        required=False, widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )
    deadline = forms.DateTimeField(
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )

    retries_capped = forms.BooleanField(
        label="Try capped people once more",
        required=False,
        help_text="When Meta's hold on each has ended, a day later.",
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        initial = {name: getattr(campaign, name) for name in _TIMING}
        super().__init__(data, initial=initial | {"when": "later" if campaign.start_at else "now"})
        zone = current_workspace().timezone.replace("_", " ")
        self.fields["start_at"].label = f"Start, in {zone} time"
        self.fields["deadline"].label = f"Deadline, in {zone} time (optional)"
        lifetime = counted(current_workspace().campaign_lifetime_days, "day")
        self.fields[
            "deadline"
        ].help_text = f"Messages still waiting then are not sent. Without one, they wait for up to {lifetime}."

    def clean(self) -> None:
        for name in ("start_at", "deadline"):
            if (time := self.cleaned_data.get(name)) and not FIRST_YEAR <= time.year <= LAST_YEAR:
                self.add_error(name, "Check the year.")
        start_at = self.cleaned_data.get("start_at")
        if self.cleaned_data.get("when") != "later":
            self.cleaned_data["start_at"] = None
        elif "start_at" not in self.errors and (start_at is None or start_at <= timezone.now()):
            self.add_error("start_at", "Choose a time that is still to come, or send it now.")

    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in _TIMING}


class ExemptionsForm(forms.Form):
    lifted = forms.MultipleChoiceField(
        label="Lift", choices=Exemption.choices, required=False, widget=forms.CheckboxSelectMultiple
    )
