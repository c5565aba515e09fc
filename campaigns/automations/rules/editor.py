"""The editor's state: a rule, finished or not, as forms that read when, if, then."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.automations.message_fields import sendable_templates
from campaigns.automations.rules.actions import ACTIONS
from campaigns.automations.rules.actions.sending import Send
from campaigns.automations.rules.models import MAX_NAME_LENGTH, Repeat, Rule
from campaigns.automations.rules.part_forms import EventMessageFields, PartForm
from campaigns.automations.rules.parts import Spec
from campaigns.automations.rules.saving import MAX_ACTIONS
from campaigns.automations.rules.triggers import TRIGGERS
from campaigns.automations.texts import EVENT
from campaigns.segments import builder
from crm.errors import Refusal
from crm.whatsapp import content
from crm.whatsapp.models import Channel, Template

# Sending is one action, which the editor offers as two.
TEMPLATE = "send_template"
_KINDS = {Send.type: "send a text", TEMPLATE: "send a template"}
_LEFT_OUT = {Send.type: ["template", "variables"], TEMPLATE: ["template", "variables", "text", "buttons"]}
# A marketing template would leave out every buyer who has not opted in.
_ORDER_NEWS = ("order", "fulfilment")
BLANK: dict[str, Any] = {"when": {"type": "keyword"}, "then": [{"type": Send.type}], "repeat": Repeat.ALWAYS}

Values = dict[str, tuple[str, str]]


class DetailsForm(forms.Form):
    name = forms.CharField(label="Name this rule", max_length=MAX_NAME_LENGTH)
    repeat = forms.ChoiceField(label="How often", choices=Repeat.choices)
    skips_frequency_cap = forms.BooleanField(
        label="Lift the frequency cap for its marketing, down to one message a day", required=False
    )


class ActionRow:
    def __init__(self, prefix: str, kind: str, given: QueryDict | Spec, values: Values, trigger: str) -> None:
        self.prefix, self.kind = prefix, kind
        self.form = PartForm(ACTIONS[Send.type if kind == TEMPLATE else kind], prefix, given, _LEFT_OUT.get(kind, []))
        self.message = self._message(given, values, trigger in _ORDER_NEWS) if kind == TEMPLATE else None
        self.problem = ""

    def _message(self, given: QueryDict | Spec, values: Values, is_about_an_order: bool) -> EventMessageFields | None:
        channels = {str(each.pk): each for each in Channel.objects.order_by("-disconnected_at", "pk")}
        channel = channels.get(self.form["channel"].value() or "") or next(iter(channels.values()), None)
        if channel is None:
            return None
        select: Any = self.form.fields["channel"].widget
        select.choices = [(pk, str(each)) for pk, each in channels.items()]
        posted = given if isinstance(given, QueryDict) else None
        chosen = str((posted.get(f"{self.prefix}-message-template") if posted else given.get("template")) or "")
        template = Template.objects.filter(pk=chosen).first() if chosen.isdecimal() else None
        if is_about_an_order and not chosen:
            template = _likeliest_utility_template(channel)
        variables = None if posted else given.get("variables")
        prefix = f"{self.prefix}-message"
        return EventMessageFields(
            values, channel, posted, prefix=prefix, template=template, variables=variables, redrawing=True
        )

    def spec(self) -> Spec:
        spec = self.form.spec()
        if self.message and (template := self.message.chosen_template):
            spec |= {"channel": self.message.channel.pk, "template": template.pk, "variables": self.message.fillings()}
        return spec


def _likeliest_utility_template(channel: Channel) -> Template | None:
    """News of an order has a place for its number, which Meta's own `hello_world` lacks."""
    utility = [each for each in sendable_templates(channel).values() if each.category == "UTILITY"]
    return min(utility, key=lambda each: not content.variables_of(each), default=None)


class Editor:
    triggers = {name: trigger.label for name, trigger in TRIGGERS.items()}
    kinds = _KINDS | {name: action.label for name, action in ACTIONS.items() if name != Send.type}

    def __init__(self, stored: dict[str, Any], posted: QueryDict | None, *, judging: bool, is_admin: bool) -> None:
        entered = stored if posted is None else posted.dict()
        self.details = DetailsForm(posted if judging else None, initial=entered)
        if not is_admin:
            del self.details.fields["skips_frequency_cap"]
        if posted is None:
            self.when = PartForm(TRIGGERS[stored["when"]["type"]], "when", stored["when"])
            self.condition = stored.get("condition") or {"match": "all", "conditions": []}
        else:
            chosen = posted.get("when-type", "")
            trigger = TRIGGERS.get(chosen, TRIGGERS[BLANK["when"]["type"]])
            self.when = PartForm(trigger, "when", posted if posted.get("when-drawn") == chosen else {})
            self.condition = builder.definition_in(posted)
        self.values = self._values()
        self.then = self._stored_rows(stored["then"]) if posted is None else self._posted_rows(posted)
        self.builder = builder.Builder(self.condition)
        self.problem = ""

    @property
    def has_room(self) -> bool:
        return len(self.then) < MAX_ACTIONS

    @property
    def placeholders(self) -> list[str]:
        return [f"{{{{{name}}}}}" for name in ["first_name|there", *(EVENT + each for each in self.values)]]

    def parts(self) -> dict[str, Any]:
        condition = self.condition if self.condition["conditions"] else None
        return {"when": self.when.spec(), "condition": condition, "then": [row.spec() for row in self.then]}

    def show(self, refusal: Refusal) -> None:
        """Beside the field that it is about."""
        part, _, rest = (refusal.field or "").partition(".")
        position, _, name = rest.partition(".")
        self.problem = "The rule is not saved yet. Mend what is marked below."
        if part == "when" and rest in self.when.fields:
            self.when.add_error(rest, refusal.message)
        elif part == "then" and position:
            row = self.then[int(position)]
            if name in row.form.fields:
                row.form.add_error(name, refusal.message)
            else:
                row.problem = refusal.message
        else:
            self.problem = refusal.message

    def _values(self) -> Values:
        """A tap also has the values of the event that its message was sent for."""
        when = self.when.spec()
        values = TRIGGERS[when["type"]].values_of(when)
        if str(when.get("rule", "")).isdecimal() and (asker := Rule.objects.filter(pk=when["rule"]).first()):
            return TRIGGERS[asker.when["type"]].values_of(asker.when) | values
        return values

    def _row(self, prefix: str, kind: str, given: QueryDict | Spec) -> ActionRow:
        return ActionRow(prefix, kind, given, self.values, self.when.part.type)

    def _stored_rows(self, specs: list[Spec]) -> list[ActionRow]:
        return [
            self._row(f"then{number}", TEMPLATE if "template" in spec else spec["type"], spec)
            for number, spec in enumerate(specs)
        ]

    def _posted_rows(self, posted: QueryDict) -> list[ActionRow]:
        """A row keeps its prefix when others come and go."""
        prefixes = [f"then{number}" for number in range(MAX_ACTIONS)]
        kept = [each for each in dict.fromkeys(posted.getlist("then")) if each in prefixes]
        rows = []
        for prefix in kept:
            kind = posted.get(f"{prefix}-type", "")
            if kind in self.kinds and prefix != posted.get("remove"):
                given = posted if posted.get(f"{prefix}-drawn") == kind else {}
                rows.append(self._row(prefix, kind, given))
        if "add" in posted and (free := [each for each in prefixes if each not in kept]):
            rows.append(self._row(free[0], "tag", {}))
        return rows
