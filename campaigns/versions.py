"""Which of a campaign's templates each person gets: by the split test's draw, then by their language."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.conf.locale import LANG_INFO
from django.db.models import Case, F, Func, IntegerField, Q, QuerySet, TextField, Value, When
from django.db.models.expressions import Combinable
from django.db.models.functions import Lower, Replace, Trim
from django.db.models.lookups import Exact, GreaterThanOrEqual, In

from campaigns.models import Campaign
from contacts.fields import field_choices, field_text
from crm.whatsapp.content import variables_of
from crm.whatsapp.models import Template

VARIANTS = "ABCD"


@dataclass(frozen=True)
class Message:
    template: Template
    variables: Mapping[str, Any]
    # Its place in VARIANTS.
    variant: int = 0

    @property
    def letter(self) -> str:
        return VARIANTS[self.variant]

    @property
    def language(self) -> str:
        return language_name(self.template.language)


@dataclass(frozen=True)
class Plan:
    """Each variant's first message is its default. Any others say the same in other languages."""

    messages: list[Message]
    language_field: str = ""
    seed: str = ""
    test_percent: int = 100

    @classmethod
    def of(cls, campaign: Campaign) -> "Plan":
        others = campaign.versions.select_related("template").order_by("pk")
        messages = [Message(campaign.template, campaign.variables)]
        messages += [Message(each.template, each.variables, each.variant) for each in others]
        return cls(messages, campaign.language_field, str(campaign.split_seed), campaign.test_percent)

    @property
    def templates(self) -> list[Template]:
        return [message.template for message in self.messages]

    @property
    def variants(self) -> list[list[Message]]:
        numbers = sorted({message.variant for message in self.messages})
        return [[message for message in self.messages if message.variant == number] for number in numbers]

    @property
    def is_split(self) -> bool:
        return len(self.variants) > 1

    @property
    def keeps_some_back(self) -> bool:
        return self.is_split and self.test_percent < 100

    def as_values(self) -> dict[str, Any]:
        """For drafts.create_draft and drafts.change_draft."""
        main, *others = self.messages
        return {"template": main.template, "variables": main.variables, "versions": others}

    def with_template(self, old: Template, new: Template) -> "Plan":
        """The new one's variables are filled as the old one's were."""
        keys = {variable.key for variable in variables_of(new)}
        messages = [
            Message(new, {key: value for key, value in each.variables.items() if key in keys}, each.variant)
            if each.template == old
            else each
            for each in self.messages
        ]
        return replace(self, messages=messages)

    def parts(self) -> list[tuple[Message, Q]]:
        """Every contact is in exactly one. Those kept back for the winner have variant A until there is one."""
        if not self.is_split:
            return self.parts_of(0)
        drawn = Case(When(self.kept_back(), then=0), default=self.drawn_variant())
        return [
            (message, who & Q(Exact(drawn, variant)))
            for variant in range(len(self.variants))
            for message, who in self.parts_of(variant)
        ]

    def parts_of(self, variant: int) -> list[tuple[Message, Q]]:
        """As if everyone got this variant."""
        messages = self.variants[variant]
        if len(messages) == 1:
            return [(messages[0], Q(pk__isnull=False))]
        key = next((key for key in field_choices() if key.casefold() == self.language_field.casefold()), "")
        said = Replace(Lower(Trim(field_text(key))), Value("-"), Value("_"), output_field=TextField())
        # "pt_PT" and "Portuguese (Brazil)" are both Portuguese, where there is nothing closer.
        roughly = Func(said, Value("^[^_( ]+"), function="substring", output_field=TextField())
        codes = [message.template.language for message in messages]
        chosen = Case(
            *(When(In(said, _names(code)), then=number) for number, code in enumerate(codes)),
            *(When(In(said, _names(_base(code))), then=number) for number, code in enumerate(codes)),
            *(When(In(roughly, _names(_base(code))), then=number) for number, code in enumerate(codes)),
            default=0,
        )
        return [(message, Q(Exact(chosen, number))) for number, message in enumerate(messages)]

    def drawn_variant(self, contact_id: str = "pk") -> Combinable:
        return self._draw("variant", contact_id) % len(self.variants)

    def kept_back(self, contact_id: str = "pk") -> Q:
        return Q(GreaterThanOrEqual(self._draw("share", contact_id) % 100, self.test_percent))

    def _draw(self, purpose: str, contact_id: str) -> Func:
        """The same number for a person whenever it is asked, and an unrelated one in every other campaign."""
        return Func(
            Value(f"{self.seed}:{purpose}:"),
            F(contact_id),
            arg_joiner=" || ",
            template="('x' || left(md5(%(expressions)s::text), 7))::bit(28)::int",
            output_field=IntegerField(),
        )


def campaigns_using(template: Template) -> QuerySet[Campaign]:
    return Campaign.objects.filter(Q(template=template) | Q(versions__template=template)).distinct()


def language_name(code: str) -> str:
    base, _, region = code.partition("_")
    name = LANG_INFO.get(base.lower(), {}).get("name")
    return code if name is None else f"{name} ({region})" if region else name


def _base(code: str) -> str:
    return code.partition("_")[0]


def _names(code: str) -> list[str]:
    """How a contact's field may spell it: the code, or the language's name in English or in itself."""
    known = LANG_INFO.get(code.lower().replace("_", "-"), {})
    return [name.lower() for name in (code, known.get("name"), known.get("name_local")) if name]
