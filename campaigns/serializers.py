"""A campaign as the REST API reads and writes it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F
from rest_framework import serializers

from campaigns.doubts import GROUPS
from campaigns.models import LONGEST_WAIT_HOURS, SMALLEST_TEST_PERCENT, Campaign, Metric
from campaigns.progress import CampaignStatus, Progress, progress_of_each
from campaigns.reports.api.shapes import CostSerializer, cost_in
from campaigns.reports.charges import cost_by
from campaigns.reports.prices import billing_currency
from campaigns.responses import FOLLOW_UPS
from campaigns.versions import VARIANTS, Message
from crm.api.fields import IdField, TimeField, WithoutNulls
from crm.whatsapp.models import Channel, Template
from deliveries.api import FillingField
from deliveries.models import Exemption
from deliveries.tallying import latest_tallies


def _names(help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), required=False, max_length=500, help_text=help_text)


class _Parts(WithoutNulls):
    sources = _names()
    tags = _names()
    segments = _names("Segments' ids.")

    def to_internal_value(self, data: Any) -> Any:
        # A misspelt part would otherwise be dropped, and leave a wider audience than was meant.
        parts = data if isinstance(data, dict) else {}
        if unknown := [part for part, value in parts.items() if part not in self.fields and value is not None]:
            raise serializers.ValidationError({unknown[0]: f"The parts here are only {', '.join(self.fields)}."})
        return super().to_internal_value(data)


class ExclusionsSerializer(_Parts):
    """Anyone who matches any part is left out."""

    groups = serializers.ListField(child=serializers.ChoiceField(GROUPS), required=False)
    templates = _names("Ids. Those who had one of these in the past week.")


class FollowUpSerializer(serializers.Serializer):
    who = serializers.ChoiceField(list(FOLLOW_UPS))


class FollowedSerializer(FollowUpSerializer):
    campaign = serializers.CharField()


class AudienceSerializer(_Parts):
    """The union of the parts given, less `exclude`. {} is everyone."""

    segment = serializers.CharField(required=False, help_text="A segment's id.")
    follow_up = FollowedSerializer(required=False)
    exclude = ExclusionsSerializer(required=False)

    def to_internal_value(self, data: Any) -> Any:
        parts = [value for part, value in data.items() if part != "exclude"] if isinstance(data, dict) else []
        if parts and all(value is None for value in parts):
            raise serializers.ValidationError({"sources": "Name a list, a tag or a segment, or give {} for everyone."})
        return super().to_internal_value(data)


class VersionSerializer(WithoutNulls):
    """Another language of a variant, or the first template of another variant. The campaign's own template is A."""

    template = IdField(Template)
    variables = serializers.DictField(child=FillingField(), required=False)
    variant = serializers.ChoiceField(list(VARIANTS), required=False)

    def to_internal_value(self, data: Any) -> Message:
        given = super().to_internal_value(data)
        # A PATCH makes every field optional, but it replaces the whole list.
        if "template" not in given:
            raise serializers.ValidationError({"template": "This field is required."})
        return Message(given["template"], given.get("variables", {}), VARIANTS.index(given.get("variant", "A")))

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return {
            "template": str(instance.template_id),
            "variables": instance.variables,
            "variant": VARIANTS[instance.variant],
        }


class DraftSerializer(WithoutNulls):
    name = serializers.CharField(max_length=200)
    channel = IdField(Channel)
    template = IdField(Template)
    audience = AudienceSerializer()
    variables = serializers.DictField(child=FillingField(), required=False)
    versions = VersionSerializer(many=True, required=False)
    language_field = serializers.CharField(
        required=False, allow_blank=True, max_length=200, help_text="The contact field that picks among languages."
    )
    split_metric = serializers.ChoiceField(Metric.choices, required=False)
    test_percent = serializers.IntegerField(
        required=False, min_value=SMALLEST_TEST_PERCENT, max_value=100, help_text="The rest wait for the winner."
    )
    wait_hours = serializers.IntegerField(required=False, min_value=1, max_value=LONGEST_WAIT_HOURS)
    start_at = TimeField(required=False, allow_null=True)
    deadline = TimeField(required=False, allow_null=True)
    retries_capped = serializers.BooleanField(required=False, help_text="Try capped people once more after their hold.")


class CampaignSerializer(DraftSerializer):
    id = serializers.CharField()
    status = serializers.ChoiceField(CampaignStatus.choices)
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="`total`, and each delivery status.")
    outcomes = serializers.DictField(child=serializers.IntegerField(), help_text="The same total, as people read it.")
    cost = CostSerializer(help_text="Of the messages delivered so far.")
    held_sources = serializers.ListField(child=serializers.CharField(), help_text="Lists that wait for a decision.")
    exemptions = serializers.ListField(child=serializers.ChoiceField(Exemption.choices))
    awaits_message = serializers.BooleanField(help_text="Its template is only a suggestion, until one is given.")
    created_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)

    def to_representation(self, instance: Progress) -> dict[str, Any]:
        campaign, totals = instance.campaign, instance.totals
        versions = sorted(campaign.versions.all(), key=lambda version: version.pk)
        related = {"channel": campaign.channel, "template": campaign.template, "versions": versions}
        figures: dict[str, Any] = {"status": instance.status, "counts": totals.counts, "outcomes": totals.outcomes}
        figures["cost"] = cost_in(billing_currency(campaign.channel), self.context["costs"][campaign.batch_id])
        return super().to_representation(vars(campaign) | related | figures | {"held_sources": instance.held_sources})


def described(campaigns: Iterable[Campaign]) -> list[dict[str, Any]]:
    """In a fixed number of queries."""
    progress = progress_of_each(campaigns)
    theirs = latest_tallies().filter(batch__in=[each.campaign.batch_id for each in progress if each.campaign.batch_id])
    return list(CampaignSerializer(progress, many=True, context={"costs": cost_by(theirs, F("batch"))}).data)


class ForecastSerializer(serializers.Serializer):
    audience = serializers.IntegerField()
    sendable = serializers.IntegerField(help_text="Those who must wait included.")
    waiting = serializers.DictField(child=serializers.IntegerField())
    suppressed = serializers.DictField(child=serializers.IntegerField())
