"""The action that sends a message, as a text or a template."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from campaigns.automations import texts
from campaigns.automations.rules import parts, placeholders
from campaigns.automations.rules.actions.base import Action, Done, channel_for
from campaigns.automations.rules.models import Firing, Rule
from campaigns.automations.rules.parts import Settings, Spec
from campaigns.automations.rules.triggers.base import Trigger
from campaigns.automations.texts import EVENT
from crm.api.fields import IdField
from crm.errors import Refusal
from crm.whatsapp import content
from crm.whatsapp.models import Channel, Template, connected_channels
from deliveries import filling, singles
from deliveries.api import FillingField
from deliveries.models import Batch, Exemption

# Meta's limits for a message with reply buttons.
MAX_BUTTONS, MAX_LABEL_LENGTH, MAX_BODY_WITH_BUTTONS = 3, 20, 1024


class SendSettings(Settings):
    text = serializers.CharField(
        label="Text", max_length=singles.MAX_TEXT_LENGTH, required=False, style={"rows": 4, "takes_values": True}
    )
    buttons = parts.texts_field(
        "Reply buttons", most=MAX_BUTTONS, length=MAX_LABEL_LENGTH, required=False, help_text="Optional, up to three."
    )
    template = IdField(Template, required=False)
    variables = serializers.DictField(
        child=FillingField(), required=False, help_text='As a campaign\'s, or {"field": "event.order_number"}.'
    )
    opt_out_buttons = parts.texts_field(
        "Buttons that opt out of marketing",
        most=10,
        length=200,
        required=False,
        help_text="Optional. One that plainly says so, such as “Stop offers”, always does. “Cancel” does not.",
    )
    channel = parts.channel_field("From", "The number that they wrote to")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        template = attrs.get("template")
        if bool(template) == ("text" in attrs):
            raise serializers.ValidationError({"text": "Give either a text or a template."})
        if attrs.get(misplaced := "buttons" if template else "variables"):
            raise serializers.ValidationError({misplaced: f"A {'template' if template else 'text'} takes none."})
        labels = [
            each.casefold() for each in (content.quick_replies(template) if template else attrs.get("buttons", []))
        ]
        if not template and len(set(labels)) < len(labels):
            raise serializers.ValidationError({"buttons": "Two buttons have the same words. Change one."})
        if labels and len(attrs.get("text", "")) > MAX_BODY_WITH_BUTTONS:
            raise serializers.ValidationError(
                {"text": f"With buttons, a text can have {MAX_BODY_WITH_BUTTONS:,} characters."}
            )
        if unknown := [each for each in attrs.get("opt_out_buttons", []) if each.casefold() not in labels]:
            raise serializers.ValidationError({"opt_out_buttons": f"The message has no button “{unknown[0]}”."})
        if template and "channel" not in attrs:
            attrs["channel"] = connected_channels().filter(account=template.account_id).first()
            if attrs["channel"] is None:
                raise serializers.ValidationError({"channel": "No number can send this template. Connect one."})
        return attrs


class Send(Action):
    type, label, settings = "send", "send a message", SendSettings
    reaches_them = True

    def words(self, spec: Spec) -> str:
        if "template" in spec:
            return f"send the template {parts.name_of(Template, spec['template'])}"
        buttons = f", with {parts.either(spec['buttons'])} to tap" if spec.get("buttons") else ""
        return f"send “{spec['text']}”{buttons}"

    def check(self, spec: Spec, trigger: Trigger) -> None:
        template = template_of(spec)
        if template is None:
            placeholders.check_text(spec["text"], trigger, "text")
            return
        variables = spec.get("variables", {})
        filling.check(Channel.objects.get(pk=spec["channel"]), template, variables, complete=True)
        for key, given in variables.items():
            if _is_from_the_event(given):
                placeholders.check_event_value(given["field"], trigger, f"variables.{key}")
        if trigger.is_marketing and not template.is_marketing:
            raise Refusal("Meta counts this reminder as marketing. Choose a marketing template.", field="template")

    def perform(self, spec: Spec, firing: Firing, position: int) -> Done:
        if why := firing.facts.get("no_reply"):
            raise Refusal(why)
        channel, template = channel_for(spec, firing.contact_id, firing.facts), template_of(spec)
        message: dict[str, Any]
        if template:
            message = {"template": template, "variables": fillings_for(template, spec, firing.values)}
        else:
            text = texts.fill(spec["text"], firing.contact, firing.values)
            message = {"text": text, "content": _with_buttons(text, spec["buttons"]) if spec.get("buttons") else None}
        delivery = singles.send_message(
            channel,
            firing.contact,
            batch=_batch(firing.rule, channel),
            idempotency_key=f"firing:{firing.pk}:{position}:{firing.decided_at}",
            **message,
        )
        return Done(f"The template {template.name}" if template else "A text", delivery.key)


def template_of(spec: Spec) -> Template | None:
    template = Template.objects.filter(pk=spec["template"]).first() if "template" in spec else None
    if template is None and "template" in spec:
        raise Refusal("Its template has been deleted. Choose another in the rule.")
    return template


def fillings_for(template: Template, spec: Spec, values: Mapping[str, str]) -> dict[str, filling.Filling]:
    """With the event's values put in. The gate names a variable that is left blank."""
    fillings = {}
    for variable in content.variables_of(template):
        given = spec.get("variables", {}).get(variable.key, "")
        if _is_from_the_event(given):
            value = values.get(given["field"].removeprefix(EVENT), "").strip()
            # What came from outside must not name one of the workspace's own files.
            is_usable = value and (not variable.is_media or value.startswith("https://"))
            # A blank would send the template's sample file in place of the person's own. No contact has this field.
            nothing = given if variable.is_media else ""
            given = value if is_usable else given.get("fallback") or nothing
        fillings[variable.key] = given
    return fillings


def exemptions_of(rule: Rule) -> list[str]:
    return [Exemption.FREQUENCY_CAP] if rule.skips_frequency_cap else []


def _is_from_the_event(given: filling.Filling) -> bool:
    return not isinstance(given, str) and given.get("field", "").startswith(EVENT)


def _batch(rule: Rule, channel: Channel) -> Batch:
    details = {"is_campaign": False, "label": rule.name, "link": rule.link, "exemptions": exemptions_of(rule)}
    return Batch.objects.get_or_create(cause=rule.cause, channel=channel, defaults=details)[0]


def _with_buttons(text: str, labels: list[str]) -> dict[str, Any]:
    if len(text) > MAX_BODY_WITH_BUTTONS:
        raise Refusal(f"Filled in, the text is over the {MAX_BODY_WITH_BUTTONS:,} characters allowed with buttons.")
    buttons = [{"type": "reply", "reply": {"id": f"rule-{n}", "title": label}} for n, label in enumerate(labels)]
    body = {"type": "button", "body": {"text": text}, "action": {"buttons": buttons}}
    return {"type": "interactive", "interactive": body}
