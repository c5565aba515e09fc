"""REST: `alerts/`."""

import django_filters as filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api.views import WorkspaceViewSet
from crm.events import alerts
from crm.events.models import Alert
from crm.links import absolute_url


class AlertSerializer(serializers.Serializer):
    id = serializers.CharField()
    title = serializers.CharField()
    advice = serializers.CharField()
    url = serializers.SerializerMethodField(help_text="The page on which to deal with it.")
    raised_at = serializers.DateTimeField()
    last_raised_at = serializers.DateTimeField()
    closed_at = serializers.DateTimeField(allow_null=True)
    dismissed_at = serializers.DateTimeField(allow_null=True)

    def get_url(self, alert: Alert) -> str | None:
        return absolute_url(alert.link, self.context["request"]) if alert.link else None


class AlertFilter(filters.FilterSet):
    open = filters.BooleanFilter(method="by_state", label="Neither closed nor dismissed")

    def by_state(self, rows: QuerySet[Alert], name: str, value: bool) -> QuerySet[Alert]:
        return rows & (alerts.open_alerts() if value else alerts.past_alerts())


class AlertViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    queryset = Alert.unscoped.none()
    serializer_class = AlertSerializer
    filterset_class = AlertFilter

    def get_queryset(self) -> QuerySet[Alert]:
        return Alert.objects.all()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def dismiss(self, request: Request, pk: str) -> Response:
        """Hide it for the rest of its incident."""
        alerts.dismiss_alert(alert := self.get_object(), self.actor)
        alert.refresh_from_db()
        return Response(self.get_serializer(alert).data)
