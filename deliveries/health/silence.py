"""Silence: Meta takes a number's messages, and no webhook has come since."""

from datetime import datetime, timedelta

from django.db.models import Count, Q

from crm.whatsapp.models import Channel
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
