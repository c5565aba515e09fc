from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from crm.admin.tenant import TenantAdmin
from crm.errors import Refusal
from crm.text import counted
from crm.whatsapp.models import Channel
from crm.whatsapp.syncing import sync_channel
from crm.workspaces.audit import Actor


@admin.register(Channel)
class ChannelAdmin(TenantAdmin):
    list_display = [
        *("__str__", "quality_rating", "messaging_tier", "sending", "checked_at", "last_webhook_at", "health_page"),
    ]
    list_filter = ["quality_rating", "sending"]
    list_select_related = ["account__portfolio", "workspace"]
    search_fields = ["display_name", "display_phone_number", "phone_number_id"]
    fields = [
        *("display_name", "display_phone_number", "phone_number_id", "meta_status", "quality_rating"),
        *("messaging_tier", "throughput", "sending", "hold_cause", "held_at", "checked_at", "last_webhook_at"),
        *("usual_daily_volume", "health_page"),
    ]
    actions = ["sync"]

    @admin.display(description="messaging tier", ordering="account__portfolio__messaging_limit")
    def messaging_tier(self, channel: Channel) -> str:
        limit = channel.account.portfolio.messaging_limit
        return "Unlimited" if limit is None else f"{limit:,} people in 24 hours"

    @admin.display(description="cause of the hold")
    def hold_cause(self, channel: Channel) -> str | int | None:
        return channel.hold_notice or channel.hold_code

    @admin.display(description="health")
    def health_page(self, channel: Channel) -> str:
        link = reverse("health:number", args=[channel.workspace.slug, channel.pk])
        return format_html('<a href="{}">Charts and next tier</a>', link)

    @admin.action(description="Sync with Meta")
    def sync(self, request: HttpRequest, queryset: QuerySet[Channel]) -> None:
        self.run_per_workspace(request, queryset, _sync_each)


def _sync_each(channels: QuerySet[Channel], actor: Actor) -> str:
    failures = []
    for channel in channels:
        try:
            sync_channel(channel, actor)
        except Refusal as refusal:
            failures.append(f"{channel}: {refusal.message}")
    outcome = f"Synced {counted(len(channels) - len(failures), 'number')}."
    if failures:
        raise Refusal(" ".join([outcome, *failures]))
    return outcome
