"""What the REST routes for rules take and give. Each trigger's and action's schema comes from its own settings."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from campaigns.automations.rules import api_events, log
from campaigns.automations.rules.actions import ACTIONS
from campaigns.automations.rules.models import MAX_NAME_LENGTH, Repeat, Result, Rule
from campaigns.automations.rules.parts import Part
from campaigns.automations.rules.saving import MAX_ACTIONS
from campaigns.automations.rules.triggers import TRIGGERS
from crm.api.fields import TimeField, WithoutNulls

MAX_VALUE_LENGTH = 2000


def _one_of(name: str, table: Mapping[str, Part]) -> PolymorphicProxySerializer:
    shapes: dict[str, Any] = {}
    for key, part in table.items():
        attributes = {"type": serializers.RegexField(f"^{key}$"), "__doc__": f"{part.label.capitalize()}."}
        shapes[key] = type(f"{key.title().replace('_', '')}{name}Serializer", (part.settings,), attributes)
    return PolymorphicProxySerializer(f"Rule{name}", shapes, resource_type_field_name="type")


@extend_schema_field(_one_of("Trigger", TRIGGERS))
class TriggerField(serializers.JSONField):
    pass


@extend_schema_field(_one_of("Action", ACTIONS))
class ActionField(serializers.JSONField):
    pass


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "number"}, {"type": "boolean"}]})
class EventValueField(serializers.JSONField):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict | list) or len(str(data)) > MAX_VALUE_LENGTH:
            raise serializers.ValidationError(f"Give a number, true, false or up to {MAX_VALUE_LENGTH:,} characters.")
        return super().to_internal_value(data)


class RuleSerializer(WithoutNulls):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    when = TriggerField()
    condition = serializers.DictField(required=False, allow_null=True, help_text="A segment's definition: the “if”.")
    then = serializers.ListField(child=ActionField(), min_length=1, max_length=MAX_ACTIONS)
    repeat = serializers.ChoiceField(Repeat.choices, required=False)
    skips_frequency_cap = serializers.BooleanField(required=False, help_text="Lifts it, down to one message a day.")
    is_on = serializers.BooleanField(required=False, help_text="True unless you say otherwise.")
    created_at = serializers.DateTimeField(read_only=True)


RuleCountsSerializer = type(
    "RuleCountsSerializer", (serializers.Serializer,), {result: serializers.IntegerField() for result in Result.values}
)


class CountedRuleSerializer(RuleSerializer):
    counts = RuleCountsSerializer(help_text="The log's lines, by result.")
    skipped_for_no_opt_in = serializers.IntegerField(help_text="Events whose message was left out for want of one.")

    def to_representation(self, instance: Rule) -> dict[str, Any]:
        counts, skipped = log.counts_of(instance)
        counted = {"counts": counts, "skipped_for_no_opt_in": skipped}
        return super().to_representation(vars(instance) | counted)


class ReadyMadeRuleSerializer(serializers.Serializer):
    name = serializers.CharField()
    purpose = serializers.CharField()
    when = serializers.DictField()
    then = serializers.ListField(child=serializers.DictField(), help_text="A null template is yours to choose.")
    repeat = serializers.ChoiceField(Repeat.choices)


class WaitingCountSerializer(serializers.Serializer):
    count = serializers.IntegerField(min_value=1, help_text="The rule's counts.unconfirmed, as you have seen it.")


class RuleStepSerializer(serializers.Serializer):
    type = serializers.CharField()
    done = serializers.BooleanField(help_text="For a message, that it has a delivery, which may be suppressed.")
    words = serializers.CharField()
    delivery = serializers.CharField(source="delivery.pk", allow_null=True)


class RuleLogLineSerializer(serializers.Serializer):
    id = serializers.CharField(source="firing.pk")
    contact = serializers.CharField(source="firing.contact_id")
    event = serializers.CharField(
        source="firing.summary", help_text="Empty unless the key may read contacts, messages and orders."
    )
    happened_at = serializers.DateTimeField(source="firing.happened_at")
    result = serializers.ChoiceField(Result.choices, source="firing.result")
    reason = serializers.CharField(source="firing.reason")
    decided_at = serializers.DateTimeField(source="firing.decided_at", allow_null=True)
    steps = RuleStepSerializer(many=True)


class RuleTouchSerializer(serializers.Serializer):
    contact = serializers.CharField(source="contact.pk")
    event = serializers.CharField(source="summary")
    at = serializers.DateTimeField()
    message = serializers.CharField(help_text="The rule's first message, as they would read it.")
    obstacle = serializers.CharField(help_text="Why that would wait, or be left out.")


class RuleDryRunSerializer(serializers.Serializer):
    tried_on = serializers.CharField()
    is_cut_short = serializers.BooleanField(help_text="There were more events than a dry run looks at.")
    events = serializers.IntegerField()
    firings = serializers.IntegerField()
    people = serializers.IntegerField()
    conditions_not_met = serializers.IntegerField()
    too_soon = serializers.IntegerField()
    sample = RuleTouchSerializer(many=True, help_text="Empty unless the key may read contacts and the trigger's area.")


class PostedEventSerializer(WithoutNulls):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=api_events.MAX_NAME_LENGTH, help_text="Capitals make no difference.")
    phone = serializers.CharField(max_length=200, write_only=True)
    contact = serializers.CharField(source="contact_id", read_only=True)
    external_id = serializers.CharField(
        max_length=255, required=False, help_text="Your own id for it, so that posting it again starts nothing."
    )
    data = serializers.DictField(  # type: ignore[assignment]
        child=EventValueField(allow_null=True), required=False, help_text="A message can use these as event.KEY."
    )
    at = TimeField(required=False, help_text="Now, if left out.")
    is_backfill = serializers.BooleanField(
        required=False, write_only=True, help_text="True when you load past events, so that they wait to be confirmed."
    )

    def validate_data(self, data: dict[str, Any]) -> dict[str, Any]:
        if len(data) > api_events.MAX_VALUES or any(len(key) > api_events.MAX_NAME_LENGTH for key in data):
            most = f"{api_events.MAX_VALUES} values, with keys of up to {api_events.MAX_NAME_LENGTH} characters"
            raise serializers.ValidationError(f"An event can carry {most}.")
        return data
