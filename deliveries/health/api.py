"""REST: a number's health, and pausing the campaigns of a number or a template."""

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api.fields import validated
from crm.api.views import WorkspaceViewSet
from crm.whatsapp.models import Channel, Sending, Template
from deliveries.health import allowances, pausing
from deliveries.health.history import Day, history_of
from deliveries.incidents.opening import open_incident


class HealthPeriodSerializer(serializers.Serializer):
    days = serializers.IntegerField(min_value=1, max_value=365, default=30)


class HealthDaySerializer(serializers.Serializer):
    date = serializers.DateField()
    quality = serializers.CharField(help_text="Meta's word. Empty where there is no record.")
    messaging_limit = serializers.IntegerField(allow_null=True)
    sent = serializers.IntegerField(help_text="Without those that failed.")
    delivered = serializers.IntegerField()
    failed = serializers.IntegerField()
    errors = serializers.DictField(child=serializers.IntegerField(), help_text="By Meta's code.")  # type: ignore[assignment]
    campaigns = serializers.SerializerMethodField(help_text="The names of those that began that day.")

    def get_campaigns(self, day: Day) -> list[str]:
        return [campaign.label for campaign in day.campaigns]


class NextTierSerializer(serializers.Serializer):
    limit = serializers.IntegerField(allow_null=True, help_text="Null is unlimited.")
    needed = serializers.IntegerField(help_text="People to deliver to outside a service window, within `days`.")
    days = serializers.IntegerField()
    reached = serializers.IntegerField()
    by_verification = serializers.BooleanField(help_text="Verifying the business is another way there.")


class WarmUpTodaySerializer(serializers.Serializer):
    allowance = serializers.IntegerField(source="size")
    used = serializers.IntegerField()


class NumberHealthSerializer(serializers.Serializer):
    quality_rating = serializers.CharField(source="channel.quality_rating")
    sending = serializers.ChoiceField(Sending.choices, source="channel.sending")
    incident = serializers.CharField(source="incident.pk", allow_null=True, help_text="Its open spam restriction.")
    messaging_limit = serializers.IntegerField(source="channel.account.portfolio.messaging_limit", allow_null=True)
    limit_used = serializers.IntegerField(help_text="People in the last 24 hours, from all that share the limit.")
    next_tier = NextTierSerializer(allow_null=True)
    warm_up = WarmUpTodaySerializer(allow_null=True)
    days = HealthDaySerializer(many=True, help_text="Oldest first. The last is today.")


class PausedSerializer(serializers.Serializer):
    paused = serializers.IntegerField(help_text="How many campaigns.")


class _Pausing(WorkspaceViewSet):
    @extend_schema(request=None, responses=PausedSerializer)
    @action(detail=True, methods=["post"], url_path="pause-campaigns", area="campaigns")
    def pause_campaigns(self, request: Request, pk: str) -> Response:
        """Pause every running or scheduled campaign that uses it."""
        return Response({"paused": pausing.pause_all(self.get_object(), self.actor)})


class TemplateHealthViewSet(_Pausing):
    queryset = Template.unscoped.none()

    def get_queryset(self) -> QuerySet[Template]:
        return Template.objects.all()


class NumberHealthViewSet(_Pausing):
    queryset = Channel.unscoped.none()

    def get_queryset(self) -> QuerySet[Channel]:
        return Channel.objects.select_related("account__portfolio")

    @extend_schema(parameters=[HealthPeriodSerializer], responses=NumberHealthSerializer)
    @action(detail=True)
    def health(self, request: Request, pk: str) -> Response:
        """Its quality, what it may send today, the way to a higher limit, and each day's figures."""
        channel, now = self.get_object(), timezone.now()
        health = {
            "channel": channel,
            "incident": open_incident(channel),
            "limit_used": allowances.portfolio_use(channel, now),
            "next_tier": allowances.next_tier(channel, now),
            "warm_up": allowances.warm_up_today(channel, now),
            "days": history_of(channel, now, validated(HealthPeriodSerializer, request.query_params)["days"]),
        }
        return Response(NumberHealthSerializer(health).data)
