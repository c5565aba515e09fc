"""A number's history by day, in the workspace's zone. Warm-up and the health page read it."""

from collections import defaultdict
from datetime import date, datetime, timedelta

from django.db.models import Max, Q

from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import current_workspace, in_workspace
from deliveries.models import ChannelDay, Status
from deliveries.tallying import grouped, local_date, start_of, tallies, total
from deliveries.treatments import UNREACHABLE
from deliveries.trials.thresholds import too_many_unreachable

# Receipts and failures trickle in, so the last few days are counted again each time.
_DAYS_RECOUNTED = 2
_YEAR = timedelta(days=365)
_BEST_TO_WORST = ["", "GREEN", "YELLOW", "RED"]
_COUNTED = [
    "sent",
    "marketing",
    "delivered",
    "read",
    "errors",
    "quality",
    "messaging_limit",
    "is_healthy",
    "counted_at",
]


def busiest_healthy_day(channel: Channel, now: datetime) -> int:
    """In the past year, today aside."""
    today = local_date(now)
    healthy = Q(is_healthy=True, date__lt=today, date__gte=today - _YEAR)
    figures = {"busiest": Max("sent", filter=healthy), "counted_at": Max("counted_at")}
    found = ChannelDay.objects.filter(channel=channel).aggregate(**figures)
    if found["counted_at"] is None or found["counted_at"] < start_of(today):
        count_days(channel, now)
        found = ChannelDay.objects.filter(channel=channel).aggregate(**figures)
    return max(found["busiest"] or 0, channel.usual_daily_volume)


def count_every_channels_days(now: datetime) -> None:
    for channel in Channel.unscoped.select_related("workspace", "account__portfolio"):
        with in_workspace(channel.workspace):
            count_days(channel, now)


def count_days(channel: Channel, now: datetime) -> None:
    today, stored = local_date(now), ChannelDay.objects.filter(channel=channel)
    latest = stored.aggregate(latest=Max("date"))["latest"]
    first = min(latest, today) - timedelta(days=_DAYS_RECOUNTED) if latest else today - _YEAR
    earlier = {day.date: day for day in stored.filter(date__gte=first)}

    workspace = current_workspace()
    days: dict[date, ChannelDay] = defaultdict(lambda: ChannelDay(workspace=workspace, channel=channel, errors={}))
    attempts = tallies().filter(channel=channel, was_sent=True, day__gte=first)
    alike = grouped(attempts, ["day", "status", "error_code", "is_marketing"], total())
    for when, status, error_code, is_marketing, messages in (row for row in alike if row[-1] > 0):
        day = days[when]
        if status == Status.FAILED:
            day.errors[str(error_code)] = day.errors.get(str(error_code), 0) + messages
        else:
            day.sent += messages
            day.marketing += messages * is_marketing
            day.delivered += messages * (status in (Status.DELIVERED, Status.READ))
            day.read += messages * (status == Status.READ)

    for when in {today, *days, *earlier}:
        day, known = days[when], earlier.get(when)
        day.date, day.counted_at = when, now
        if known:
            day.quality, day.messaging_limit = known.quality, known.messaging_limit
        if when == today or not known:
            day.messaging_limit = channel.account.portfolio.messaging_limit
        if when == today and channel.quality_rating in _BEST_TO_WORST:
            day.quality = max(day.quality, channel.quality_rating, key=_BEST_TO_WORST.index)
        day.is_healthy = _is_healthy(day)
    in_order = [days[when] for when in sorted(days)]
    ChannelDay.objects.bulk_create(
        in_order, update_conflicts=True, unique_fields=["channel", "date"], update_fields=_COUNTED
    )


def _is_healthy(day: ChannelDay) -> bool:
    tried = day.sent + sum(day.errors.values())
    bad_list = too_many_unreachable(day.errors.get(str(UNREACHABLE), 0), tried)
    return day.quality not in ("YELLOW", "RED") and str(SPAM) not in day.errors and not bad_list
