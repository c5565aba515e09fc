"""What the routes take and give."""

from datetime import timedelta
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaigns.automations.sequences import enrolling, figures, models, watching
from campaigns.automations.sequences.enrolling import MOST_PHONES
from campaigns.automations.sequences.models import Sequence
from campaigns.automations.sequences.ready_made import RECIPES
from campaigns.automations.sequences.running import LIFTABLE, MOST_STALE_HOURS
from campaigns.automations.sequences.steps import LONGEST_PATIENCE, LONGEST_WAIT, MAX_STEPS
from campaigns.segments.models import Segment
from contacts.models import MAX_TAG_LENGTH
from crm.api.fields import IdField, WithoutNulls
from crm.whatsapp.models import Channel, Template
from deliveries.api import FillingField
from deliveries.singles import MAX_TEXT_LENGTH


@extend_schema_field({"type": "integer", "minimum": 0})
class SecondsField(serializers.Field):
    def __init__(self, longest: timedelta, **kwargs: Any) -> None:
        self.whole_number = serializers.IntegerField(min_value=0, max_value=int(longest.total_seconds()))
        super().__init__(**kwargs)

    def to_representation(self, value: timedelta) -> int:
        return int(value.total_seconds())

    def to_internal_value(self, data: Any) -> timedelta:
        return timedelta(seconds=self.whole_number.run_validation(data))


class SequenceStepSerializer(WithoutNulls):
    id = serializers.CharField(read_only=True)
    wait_seconds = SecondsField(LONGEST_WAIT, source="wait", required=False, help_text="The wait before it.")
    action = serializers.ChoiceField(models.Action.choices, required=False, help_text="`template` unless given.")
    template = IdField(Template, required=False, allow_null=True)
    variables = serializers.DictField(child=FillingField(), required=False)
    text = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TEXT_LENGTH)
    tag = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TAG_LENGTH)
    condition = serializers.JSONField(required=False, allow_null=True, help_text="A segment's definition.")
    previous = serializers.ChoiceField(
        models.Previous.choices, required=False, help_text="What must have become of the last message."
    )
    otherwise = serializers.ChoiceField(models.Otherwise.choices, required=False)
    if_suppressed = serializers.ChoiceField(models.IfSuppressed.choices, required=False)
    deadline_seconds = SecondsField(
        LONGEST_PATIENCE, source="patience", required=False, help_text="How long a hold is waited for."
    )
    batch = serializers.CharField(source="batch_id", read_only=True, allow_null=True, help_text="Its messages.")


class PlacedStepSerializer(SequenceStepSerializer):
    number = serializers.IntegerField(min_value=1, required=False, write_only=True, help_text="Its place, from 1.")


class SequenceSettingsSerializer(WithoutNulls):
    name = serializers.CharField(max_length=models.MAX_NAME_LENGTH)
    trigger = serializers.ChoiceField(models.Trigger.choices, required=False)
    segment = IdField(Segment, required=False, allow_null=True)
    tag = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TAG_LENGTH)
    repeats = serializers.BooleanField(required=False, help_text="People may go through it again.")
    exit_on_reply = serializers.BooleanField(required=False)
    exit_on_order = serializers.BooleanField(required=False)
    exit_on_opt_out = serializers.BooleanField(required=False)
    stale_hours = serializers.IntegerField(
        min_value=1, max_value=MOST_STALE_HOURS, required=False, help_text="A message later than this is dropped."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        implied = [name for name in ("segment", "tag") if attrs.get(name)]
        if len(implied) > 1:
            raise serializers.ValidationError({"tag": "Give a segment or a tag, not both."})
        return {"trigger": implied[0]} | attrs if implied else attrs


class NewSequenceSerializer(SequenceSettingsSerializer):
    channel = IdField(Channel)
    steps = serializers.ListField(child=SequenceStepSerializer(), max_length=MAX_STEPS)
    draft = serializers.BooleanField(default=False, help_text="Otherwise it is live at once.")


class SequenceSerializer(SequenceSettingsSerializer):
    id = serializers.CharField()
    channel = serializers.CharField(source="channel_id")
    status = serializers.ChoiceField(models.SequenceStatus.choices)
    steps = SequenceStepSerializer(many=True, source="current_steps")
    exemptions = serializers.ListField(child=serializers.CharField())
    created_at = serializers.DateTimeField()


class SequencePeopleSerializer(serializers.Serializer):
    joined = serializers.IntegerField()
    under_way = serializers.IntegerField()
    finished = serializers.IntegerField()
    left = serializers.IntegerField()
    exits = serializers.DictField(child=serializers.IntegerField())


class StepReportSerializer(serializers.Serializer):
    id = serializers.CharField(source="step.pk")
    here = serializers.DictField(child=serializers.IntegerField(), help_text="Those at it now, by state.")
    results = serializers.DictField(child=serializers.IntegerField(), help_text="Those who have had it.")
    counts = serializers.DictField(child=serializers.IntegerField(), source="messages.counts")
    outcomes = serializers.DictField(child=serializers.IntegerField(), source="messages.outcomes")


class SequenceReportSerializer(serializers.Serializer):
    people = SequencePeopleSerializer()
    awaiting_confirmation = serializers.IntegerField()
    still_to_take = serializers.IntegerField(help_text="Of a crowd that is being started or passed over.")
    is_taking_stock = serializers.BooleanField(
        help_text="Those who were there already are still being found, so `awaiting_confirmation` may yet rise."
    )
    problem = serializers.CharField(allow_null=True, help_text="Why nobody can join through its segment, and the fix.")
    steps = StepReportSerializer(many=True)
    cautions = serializers.DictField(child=serializers.CharField(), help_text="By step id.")

    def to_representation(self, instance: Sequence) -> dict[str, Any]:
        steps, problem = figures.step_figures(instance), watching.problem_with(instance)
        return super().to_representation(
            {
                "people": figures.people_of([instance])[instance.pk],
                "awaiting_confirmation": watching.awaiting(instance).count(),
                "still_to_take": enrolling.still_to_take(instance),
                "is_taking_stock": instance.is_taking_stock and not problem,
                "problem": problem,
                "steps": steps,
                "cautions": figures.cautions(instance, [each.step for each in steps]),
            }
        )


class ReadyMadeSequenceSerializer(WithoutNulls):
    recipe = serializers.ChoiceField(list(RECIPES))
    channel = IdField(Channel)
    template = IdField(Template)
    variables = serializers.DictField(child=FillingField(), default=dict)


class EnrolSerializer(WithoutNulls):
    phones = serializers.ListField(child=serializers.CharField(), required=False, max_length=MOST_PHONES)
    segment = IdField(Segment, required=False)
    count = serializers.IntegerField(required=False, help_text="With a segment: how many would join, to confirm it.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("phones" in attrs) == ("segment" in attrs):
            raise serializers.ValidationError({"phones": "Give either phones or a segment."})
        return attrs


class ConfirmNewcomersSerializer(serializers.Serializer):
    count = serializers.IntegerField(help_text="The report's `awaiting_confirmation`.")
    start = serializers.BooleanField(help_text="False passes them over.")


class EnrolledSerializer(serializers.Serializer):
    id = serializers.CharField(help_text="The sequence's.")
    enrolled = serializers.IntegerField(help_text="Without those who are in it or have been through it.")


class SequenceExemptionsSerializer(serializers.Serializer):
    exemptions = serializers.ListField(child=serializers.ChoiceField([rule.value for rule in LIFTABLE]))


class EnrolmentSerializer(serializers.Serializer):
    id = serializers.CharField()
    contact = serializers.CharField(source="contact_id", allow_null=True)
    phone = serializers.CharField(source="contact.phone", allow_null=True)
    cause = serializers.CharField()
    state = serializers.ChoiceField(models.State.choices)
    step = serializers.CharField(source="step_id", allow_null=True)
    exit = serializers.ChoiceField(models.Exit.choices, allow_blank=True)
    created_at = serializers.DateTimeField()
    next_at = serializers.DateTimeField(allow_null=True, help_text="When the step is due, or the hold is looked at.")
