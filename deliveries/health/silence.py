"""Silence: Meta takes a number's messages, and no webhook has come since."""

from datetime import datetime, timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Greatest

from crm.events.alerts import close_alert, raise_alert
from crm.events.models import Alert
from crm.wakeups import isolated
from crm.whatsapp.models import Channel
from crm.whatsapp.syncing import number_link
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace
from deliveries.models import Delivery, Status

# Meta reports "sent" within seconds, even when the person's phone is off.
SILENT_AFTER = timedelta(minutes=10)
_LOOK_BACK = timedelta(days=7)
ADVICE = (
    "Until this is put right, Wellsent cannot see failures, replies or requests to stop, so pause large campaigns. "
    "On the number's page, check that Meta has the right webhook address, and that the app secret is that of your "
    "Meta app: with a wrong one, every webhook is turned away. This server must also be reachable from the internet."
)


def unanswered(channels: list[Channel], now: datetime) -> dict[int, int]:
    """Channel id -> messages that have waited too long for news. Meta reports nothing on those that it is holding."""
    since_last_news = Q(pk=None)
    for channel in channels:
        since = max(channel.last_webhook_at or now - _LOOK_BACK, now - _LOOK_BACK)
        since_last_news |= Q(channel=channel, attempted_at__range=(since, now - SILENT_AFTER))
    waiting = Delivery.objects.filter(since_last_news, status=Status.ACCEPTED, held_by_meta=False)
    return dict(waiting.order_by().values_list("channel").annotate(Count("pk")))


def silent_channels(now: datetime) -> QuerySet[Channel]:
    """In every workspace, those of which `unanswered` would count any."""
    since = Greatest(OuterRef("last_webhook_at"), Value(now - _LOOK_BACK))
    waiting = Delivery.unscoped.filter(channel=OuterRef("pk"), status=Status.ACCEPTED, held_by_meta=False)
    return Channel.unscoped.filter(Exists(waiting.filter(attempted_at__range=(since, now - SILENT_AFTER))[:1]))


def open_alerts(now: datetime) -> QuerySet[Alert]:
    return Alert.unscoped.filter(closed_at=None, incident__endswith=":silence")


def watch_for_silence(now: datetime) -> None:
    for workspace in Workspace.objects.filter(pk__in=Channel.unscoped.values("workspace")):
        with in_workspace(workspace), isolated(f"Listening for the webhooks of workspace {workspace.pk}"):
            channels = list(Channel.objects.select_related("workspace"))
            silent = unanswered(channels, now)
            for channel in channels:
                incident = f"channel:{channel.pk}:silence"
                if channel.pk in silent and not channel.disconnected_at:
                    title = f"Meta is taking messages from {channel}, but no news of them is arriving"
                    raise_alert(incident, title, ADVICE, number_link(channel))
                else:
                    close_alert(incident)
