from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import prepare_lookup_value
from django.contrib.admin.views.main import ORDER_VAR, PAGE_VAR
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from crm.admin.tenant import TenantAdmin
from crm.text import counted
from crm.workspaces.tenancy import in_workspace
from deliveries.models import Delivery, WebhookItem
from deliveries.reasons import Reason, ready_to_explain, reason_for
from deliveries.tallying import count_of, latest_tallies
from deliveries.webhooks.applying import replay

# The filters' parameters, which mean the same for tallies.
_TALLIED = {
    *("status__exact", "error_code", "error_code__isnull", "channel__id__exact", "source__id__exact", "source__isnull")
}


class ErrorCodeFilter(admin.AllValuesFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lookup_choices = latest_tallies().order_by("error_code").values_list("error_code", flat=True).distinct()


@admin.register(Delivery)
class DeliveryAdmin(TenantAdmin):
    list_display = ["id", "address", "status", "error_code", "meta_message", "reason", "source", "batch", "created_at"]
    list_filter = [
        "status",
        ("error_code", ErrorCodeFilter),
        ("channel", admin.RelatedFieldListFilter),
        ("source", admin.RelatedFieldListFilter),
    ]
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

    def get_paginator(self, request: HttpRequest, queryset: QuerySet[Any], *args: Any, **kwargs: Any) -> Paginator:
        paginator = super().get_paginator(request, queryset, *args, **kwargs)
        asked = {name: values for name, values in request.GET.lists() if name not in (PAGE_VAR, ORDER_VAR)}
        is_plain = all(len(values) == 1 and values[0] for values in asked.values())
        if is_plain and asked.keys() <= _TALLIED | {"workspace"}:
            lookups = {name: prepare_lookup_value(name, values[0]) for name, values in asked.items()}
            if "workspace" in lookups:
                lookups["workspace__slug"] = lookups.pop("workspace")
            vars(paginator)["count"] = count_of(latest_tallies().filter(**lookups))
        return paginator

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
