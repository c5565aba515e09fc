from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from crm.admin.tenant import TenantAdmin
from crm.errors import Refusal
from crm.text import counted
from crm.whatsapp.models import Channel
from crm.whatsapp.syncing import sync_channel
from crm.workspaces.audit import Actor


@admin.register(Channel)
class ChannelAdmin(TenantAdmin):
    list_display = ["__str__", "quality_rating", "messaging_tier", "sending", "checked_at", "last_webhook_at"]
    list_filter = ["quality_rating", "sending"]
    list_select_related = ["account__portfolio"]
    search_fields = ["display_name", "display_phone_number", "phone_number_id"]
    fields = [
        *("display_name", "display_phone_number", "phone_number_id", "meta_status", "quality_rating"),
        *("messaging_tier", "throughput", "sending", "hold_code", "held_at", "checked_at", "last_webhook_at"),
    ]
    actions = ["sync"]

    @admin.display(description="messaging tier", ordering="account__portfolio__messaging_limit")
    def messaging_tier(self, channel: Channel) -> str:
        limit = channel.account.portfolio.messaging_limit
        return "Unlimited" if limit is None else f"{limit:,} people in 24 hours"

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
