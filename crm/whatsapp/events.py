"""What the apps above hear about a number's health. Call each in the transaction of the change, after saving it."""

from django.db.models import F

from crm.events.outbox import publish_each
from crm.events.subscribers import listeners
from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import in_workspace

HEALTH_CHANGED = "channel.health_changed"
_STATE = ["quality_rating", "sending", "hold_code", "hold_notice"]


def announce_health(channel: Channel, change: str, **previous: object) -> None:
    """`change` is the topic: quality_changed, limit_changed, held, resumed or recovered."""
    if wanting := [listener for listener in listeners(HEALTH_CHANGED) if listener.wants(change)]:
        state = Channel.objects.values(*_STATE, messaging_limit=F("account__portfolio__messaging_limit"))
        payload = {"change": change, "channel_id": channel.pk, "state": state.get(pk=channel.pk), "previous": previous}
        publish_each(HEALTH_CHANGED, [(listener, payload) for listener in wanting])


def announce_limit(portfolio_id: int, previous: int | None) -> None:
    """Each number of a portfolio has its limit, whichever workspace heard of the change."""
    for channel in Channel.unscoped.filter(account__portfolio=portfolio_id).select_related("workspace"):
        with in_workspace(channel.workspace):
            announce_health(channel, "limit_changed", messaging_limit=previous)
