"""The second step: each variant's template and variables, in each of its languages."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.automations.message_fields import MessageFields, sendable_templates
from campaigns.models import LONGEST_WAIT_HOURS, SMALLEST_TEST_PERCENT, Campaign, Metric
from campaigns.versions import VARIANTS, Message, Plan, language_name
from contacts.fields import field_choices
from crm.whatsapp.models import Template
from deliveries.filling import Filling

_SPLIT_SETTINGS = ("split_metric", "test_percent", "wait_hours")
_LANGUAGE_FIELDS = ("language", "locale", "lang", "preferred_language", "preferred language")


@dataclass(frozen=True)
class Translation:
    language: str
    fields: MessageFields
    is_used: bool


@dataclass(frozen=True)
class VariantFields:
    number: int
    main: MessageFields
    translations: list[Translation]

    @property
    def letter(self) -> str:
        return VARIANTS[self.number]


class MessageForm(forms.Form):
    """With `redrawing`, it shows `data` back without judging it."""

    variant_count = forms.TypedChoiceField(
        label="Split test",
        coerce=int,
        choices=[(1, "No test: one message"), *((n, f"Compare {n} templates") for n in range(2, len(VARIANTS) + 1))],
    )
    split_metric = forms.ChoiceField(label="Judge by", choices=Metric.choices, required=False)
    test_percent = forms.IntegerField(
        label="Test on (% of the audience)",
        min_value=SMALLEST_TEST_PERCENT,
        max_value=100,
        required=False,
        help_text="The rest wait, and get the winner, or A if there is none.",
    )
    wait_hours = forms.IntegerField(
        label="Judge after (hours)", min_value=1, max_value=LONGEST_WAIT_HOURS, required=False
    )

    def __init__(self, campaign: Campaign, data: Mapping[str, Any] | None = None, *, redrawing: bool = False) -> None:
        self.campaign, self._saved = campaign, Plan.of(campaign)
        self._entered, self._redrawing = data, redrawing
        contact_fields = field_choices()
        initial = {name: getattr(campaign, name) for name in _SPLIT_SETTINGS}
        initial |= {"variant_count": len(self._saved.variants), "language_field": self._language_field(contact_fields)}
        initial |= {name: data[name] for name in initial if data and name in data}
        super().__init__(None if redrawing else data, initial=initial)
        self.fields["language_field"] = forms.ChoiceField(
            label="Each person's language",
            required=False,
            choices=[
                ("", "One language for everyone"),
                *((key, f"From {each}") for key, each in contact_fields.items()),
            ],
            help_text="A field that holds a code or a name, such as hi or Hindi. Anyone else gets the template above.",
        )
        count = next((n for n in range(1, len(VARIANTS) + 1) if str(n) == str(initial["variant_count"])), 1)
        self.variants: list[VariantFields] = []
        for number in range(count):
            self.variants.append(self._variant(number))

    @property
    def has_translations(self) -> bool:
        return any(variant.translations for variant in self.variants)

    @property
    def uses_languages(self) -> bool:
        return self.has_translations and bool(self.initial["language_field"])

    def plan(self) -> Plan:
        """From what has been typed so far, valid or not."""
        messages = [
            Message(fields.chosen_template, fields.fillings(), number)
            for number, fields in self._in_use()
            if fields.chosen_template
        ]
        language_field = self.initial["language_field"] if self.uses_languages else ""
        return Plan(messages, language_field, str(self.campaign.split_seed))

    def is_valid(self) -> bool:
        verdicts = [fields.is_valid() for _, fields in self._in_use()]
        return super().is_valid() and all(verdicts)

    def values(self) -> dict[str, Any]:
        plan = self.plan()
        settings = {name: self.cleaned_data[name] for name in _SPLIT_SETTINGS if self.cleaned_data[name]}
        return plan.as_values() | settings | {"language_field": plan.language_field}

    def _in_use(self) -> Iterator[tuple[int, MessageFields]]:
        for variant in self.variants:
            yield variant.number, variant.main
            if self.uses_languages:
                yield from ((variant.number, each.fields) for each in variant.translations if each.is_used)

    def _language_field(self, contact_fields: Mapping[str, str]) -> str:
        wanted = _LANGUAGE_FIELDS if self.campaign.awaits_message else [self.campaign.language_field.casefold()]
        return next((key for key in contact_fields if key.casefold() in wanted), "")

    def _variant(self, number: int) -> VariantFields:
        saved = self._saved.variants[number] if number < len(self._saved.variants) else []
        template, variables = (saved[0].template, saved[0].variables) if saved else (self._unused_template(), {})
        main = self._fields(VARIANTS[number].lower(), template, variables)
        chosen = main.chosen_template
        if chosen is None:
            return VariantFields(number, main, [])
        kept = {each.template.language: each for each in saved[1:]} if chosen == template else {}
        others = {
            each.language: Message(each, _without_fallbacks(main.fillings()))
            for each in main.templates.values()
            if each.name == chosen.name and each != chosen
        }
        translations = []
        for code, message in sorted((others | kept).items()):
            prefix = f"{main.prefix}{message.template.pk}"
            was_shown = self._entered is not None and f"{prefix}-template" in self._entered
            is_used = f"{prefix}-used" in (self._entered or ()) if was_shown else code in kept or not kept
            fields = self._fields(prefix, message.template, message.variables)
            translations.append(Translation(language_name(code), fields, is_used))
        return VariantFields(number, main, translations)

    def _fields(self, prefix: str, template: Template | None, variables: Mapping[str, Filling]) -> MessageFields:
        return MessageFields(
            self.campaign.channel,
            self._entered,
            prefix=prefix,
            template=template,
            variables=variables,
            redrawing=self._redrawing,
        )

    def _unused_template(self) -> Template | None:
        used = {each.main.chosen_template.name for each in self.variants if each.main.chosen_template}
        return next(
            (each for each in sendable_templates(self.campaign.channel).values() if each.name not in used), None
        )


def _without_fallbacks(fillings: Mapping[str, Filling]) -> dict[str, Filling]:
    """A fallback such as "there" is a word of the other language."""
    return {
        key: each if isinstance(each, str) else {part: each[part] for part in each if part != "fallback"}
        for key, each in fillings.items()
    }
