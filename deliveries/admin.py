from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from crm.admin.tenant import TenantAdmin
from crm.text import counted
from crm.workspaces.tenancy import in_workspace
from deliveries.models import Delivery, WebhookItem
from deliveries.reasons import Reason, ready_to_explain, reason_for
from deliveries.webhooks.applying import replay


@admin.register(Delivery)
class DeliveryAdmin(TenantAdmin):
    list_display = ["id", "address", "status", "error_code", "meta_message", "reason", "source", "batch", "created_at"]
    list_filter = ["status", "error_code", "channel", "source"]
    list_select_related = ["source"]
    search_fields = ["address__contains", "wamid__exact"]
    search_help_text = "Part of a phone number, or a whole wamid."
    ordering = ["-id"]
    fields = [
        *("address", "contact", "source", "channel", "batch", "template", "status", "error_code", "meta_message"),
        *("reason", "advice", "attempt", "wamid", "created_at", "attempted_at", "delivered_at", "read_at", "failed_at"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        return ready_to_explain(super().get_queryset(request).filter(superseded=False))

    def reason(self, delivery: Delivery) -> str:
        return _why(delivery).reason

    def advice(self, delivery: Delivery) -> str:
        return _why(delivery).advice


def _why(delivery: Delivery) -> Reason:
    with in_workspace(delivery.workspace):
        return reason_for(delivery, timezone.now())


@admin.register(WebhookItem)
class WebhookItemAdmin(TenantAdmin):
    list_display = ["id", "received_at", "kind", "state", "problem", "channel"]
    list_filter = ["state", "kind"]
    ordering = ["-id"]
    fields = ["channel", "kind", "received_at", "state", "problem", "payload"]
    actions = ["apply_again"]

    @admin.action(description="Replay")
    def apply_again(self, request: HttpRequest, queryset: QuerySet[WebhookItem]) -> None:
        self.run_per_workspace(
            request,
            queryset,
            lambda items, actor: f"Replaying {counted(replay(items, actor, timezone.now()), 'item')}.",
        )
