"""REST: the routes of `campaigns/` that come before a launch."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field, inline_serializer
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import audience, checking, drafts, previews, rehearsing
from campaigns.models import Campaign
from campaigns.reports.money import plain
from campaigns.serializers import CampaignSerializer, FollowUpSerializer, ForecastSerializer, described
from campaigns.versions import Plan
from contacts.models import Contact
from crm.api.fields import IdField, WithoutNulls, validated
from crm.api.views import WorkspaceViewSet
from crm.errors import Refusal
from crm.whatsapp.models import Template
from deliveries.api import DeliverySerializer
from deliveries.verdict_words import WORDS


class FixSerializer(serializers.Serializer):
    fix = serializers.CharField(help_text="The `fix` of one of the check's warnings.")


class WarningSerializer(serializers.Serializer):
    title = serializers.CharField()
    advice = serializers.CharField()
    fix = serializers.CharField(source="fix.code", allow_null=True)
    fix_label = serializers.CharField(source="fix.label", allow_null=True)


class CountryCostSerializer(serializers.Serializer):
    country = serializers.CharField()
    category = serializers.CharField()
    people = serializers.IntegerField()
    amount = serializers.SerializerMethodField()
    currency = serializers.CharField(source="price.currency")

    def get_amount(self, line: Any) -> str:
        return plain(line.price.amount * line.people)


class GateReasonSerializer(serializers.Serializer):
    code = serializers.CharField()
    title = serializers.CharField()
    reason = serializers.CharField()
    advice = serializers.CharField()


class CheckSerializer(serializers.Serializer):
    problem = serializers.CharField(source="problem.message", allow_null=True, help_text="Why it cannot be launched.")
    forecast = ForecastSerializer(source="tally")
    warnings = WarningSerializer(source="cautions", many=True)
    costs = CountryCostSerializer(source="estimate.lines", many=True, help_text="Estimates, if all are delivered.")
    finishes_at = serializers.DateTimeField(source="schedule.ends_at", allow_null=True)
    reasons = serializers.SerializerMethodField(help_text="The forecast's reason codes in words.")

    @extend_schema_field(GateReasonSerializer(many=True))
    def get_reasons(self, check: checking.Check) -> list[dict[str, str]]:
        return [{"code": code} | WORDS[code]._asdict() for code in {**check.tally.suppressed, **check.tally.waiting}]


class GroupMemberSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    phone = serializers.CharField()
    reason_code = serializers.CharField(source="verdict.code", allow_null=True)


class WhoseSerializer(WithoutNulls):
    contact = IdField(Contact, required=False, help_text="Whose values fill it. By default, the audience's first.")
    template = IdField(Template, required=False, help_text="The first who gets this one of the campaign's templates.")


class TestSendSerializer(WhoseSerializer):
    to = serializers.CharField(max_length=200, help_text="A staff test number.")


class CampaignPreviewSerializer(serializers.Serializer):
    contact = serializers.CharField(allow_null=True)
    template = serializers.CharField()
    header = serializers.CharField()
    body = serializers.CharField()
    footer = serializers.CharField()
    problem = serializers.CharField(help_text="Why their values would leave them out.")


_GROUP_PAGE = inline_serializer(
    "GroupPage", {"results": GroupMemberSerializer(many=True), "next": serializers.URLField(allow_null=True)}
)
_GROUP = OpenApiParameter(
    "group", description="`everyone`, `sendable`, `left_out`, a reason code, `waiting-<code>` or `template-<id>`."
)


class PreparingActions(WorkspaceViewSet):
    @extend_schema(responses=CheckSerializer)
    @action(detail=True)
    def check(self, request: Request, pk: str) -> Response:
        """What to know before a launch: the forecast, warnings, costs and when it would finish."""
        return Response(CheckSerializer(checking.check(self.get_object(), timezone.now())).data)

    @extend_schema(parameters=[_GROUP, OpenApiParameter("cursor")], responses=_GROUP_PAGE)
    @action(detail=True, area="contacts")
    def people(self, request: Request, pk: str) -> Response:
        """Those behind one of the check's figures."""
        found = checking.group_of(self.get_object(), request.query_params.get("group", "everyone"), timezone.now())
        if found is None:
            raise Refusal("The check has no such group. Try everyone, sendable or left_out.", field="group")
        return self.get_paginated_response(GroupMemberSerializer(self.paginate_queryset(found[1]), many=True).data)

    @extend_schema(request=FixSerializer, responses=CampaignSerializer)
    @action(detail=True, methods=["post"])
    def fix(self, request: Request, pk: str) -> Response:
        """Apply the fix that one of the check's warnings offers."""
        campaign = self.get_object()
        checking.apply_fix(campaign, validated(FixSerializer, request.data)["fix"])
        return as_response(campaign)

    @extend_schema(parameters=[WhoseSerializer], responses=CampaignPreviewSerializer)
    @action(detail=True, area="contacts")
    def preview(self, request: Request, pk: str) -> Response:
        """The message as one contact would get it."""
        shown = _showing(self.get_object(), validated(WhoseSerializer, request.query_params))
        whose = {"contact": shown.contact_id or None, "template": shown.message.template.pk}
        return Response(CampaignPreviewSerializer(vars(shown.sample.preview) | shown.sample._asdict() | whose).data)

    @extend_schema(request=TestSendSerializer, responses={202: DeliverySerializer})
    @action(detail=True, methods=["post"], area="messages")
    def test(self, request: Request, pk: str) -> Response:
        """Send its message to a staff test number."""
        campaign, asked = self.get_object(), validated(TestSendSerializer, request.data)
        shown = _showing(campaign, asked)
        sent = rehearsing.send_test(campaign.channel, shown.message, asked["to"], shown.contact_id, self.actor)
        return Response(DeliverySerializer(sent).data, status=202)

    @extend_schema(request=None, responses={201: CampaignSerializer})
    @action(detail=True, methods=["post"])
    def duplicate(self, request: Request, pk: str) -> Response:
        """Make a draft like it."""
        return self.make_draft(drafts.copy_of(self.get_object()))

    @extend_schema(request=FollowUpSerializer, responses={201: CampaignSerializer})
    @action(detail=True, methods=["post"], url_path="follow-up")
    def follow_up(self, request: Request, pk: str) -> Response:
        """A draft, which is still to be given its `template`."""
        original, asked = self.get_object(), validated(FollowUpSerializer, request.data)
        return self.make_draft(drafts.follow_up_to(original, asked["who"]))

    def make_draft(self, values: dict[str, Any]) -> Response:
        return as_response(drafts.create_draft(self.actor, **values), 201)


def as_response(campaign: Campaign, status: int = 200) -> Response:
    return Response(described([campaign])[0], status=status)


def _showing(campaign: Campaign, asked: dict[str, Any]) -> previews.Showing:
    plan, template = Plan.of(campaign), asked.get("template")
    if template and template not in plan.templates:
        raise Refusal("That is not one of this campaign's templates.", field="template")
    people = (
        Contact.objects.filter(pk=asked["contact"].pk) if "contact" in asked else audience.members(campaign.audience)
    )
    return previews.step_to(plan, people, only=template.pk if template else 0)
