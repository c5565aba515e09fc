"""A number's days, ready to chart, with the campaigns that began on each."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Min

from crm.whatsapp.errors import explain
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Channel
from deliveries import days
from deliveries.models import ChannelDay
from deliveries.tallying import grouped, local_date, start_of, tallies
from deliveries.treatments import CAPPED, UNREACHABLE

_QUALITY_LEVELS = {"RED": 1, "YELLOW": 2, "GREEN": 3}


class Mark(NamedTuple):
    label: str
    link: str


@dataclass
class Day:
    date: date
    quality: str = ""
    messaging_limit: int | None = None
    # False where there is no record, as opposed to no limit.
    is_known: bool = False
    sent: int = 0
    delivered: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    campaigns: list[Mark] = field(default_factory=list)
    # The number by which the charts show its campaigns.
    mark: int | None = None

    @property
    def began(self) -> datetime:
        return start_of(self.date)

    @property
    def ended(self) -> datetime:
        return start_of(self.date + timedelta(days=1))

    @property
    def failed(self) -> int:
        return self.errors.total()

    @property
    def tried(self) -> int:
        return self.sent + self.failed

    @property
    def errors_by_name(self) -> list[tuple[int | None, str, int]]:
        counts = [(int(code) if code.isdecimal() else None, count) for code, count in self.errors.most_common()]
        return [(code, explain(code).title, count) for code, count in counts]

    @property
    def failures(self) -> dict[str, int]:
        named = {"capped": CAPPED, "unreachable": UNREACHABLE, "spam": SPAM}
        counts = {name: self.errors[str(code)] for name, code in named.items()}
        return counts | {"other": self.failed - sum(counts.values())}


def history_of(channel: Channel, now: datetime, length: int) -> list[Day]:
    """Oldest first, with today counted afresh."""
    days.count_days(channel, now)
    first = local_date(now) - timedelta(days=length - 1)
    history = {first + timedelta(days=n): Day(first + timedelta(days=n)) for n in range(length)}
    for row in ChannelDay.objects.filter(channel=channel, date__in=history):
        figures = row.sent, row.delivered, Counter(row.errors)
        history[row.date] = Day(row.date, row.quality, row.messaging_limit, True, *figures)
    sent = tallies().filter(channel=channel, batch__is_campaign=True, was_sent=True, day__gte=first)
    starts = grouped(sent, ["batch", "batch__label", "batch__link"], Min("day"), Min("first_attempted_at"))
    for _, label, link, began, _ in sorted(starts, key=lambda start: start[-1] or now):
        if day := history.get(began):
            day.campaigns.append(Mark(label, link))
    for mark, day in enumerate((day for day in history.values() if day.campaigns), start=1):
        day.mark = mark
    return list(history.values())


def for_charts(history: list[Day]) -> list[dict[str, Any]]:
    return [
        {
            "label": f"{day.date.day} {day.date:%b}",
            "quality": _QUALITY_LEVELS.get(day.quality),
            "limit": day.messaging_limit,
            "delivered": day.delivered,
            "unconfirmed": day.sent - day.delivered,
            "failed": day.failed,
            **day.failures,
            "mark": day.mark,
            "campaigns": [campaign.label for campaign in day.campaigns],
        }
        for day in history
    ]


def note_poor_quality(channel_id: int, rating: str, at: str) -> None:
    """Days are counted only every few minutes, and a poor rating may not last that long."""
    if channel := Channel.objects.filter(pk=channel_id).first():
        seen_at = datetime.fromisoformat(at)
        days.count_days(channel, seen_at)
        day = ChannelDay.objects.filter(channel=channel, date=local_date(seen_at))
        day.exclude(quality="RED").update(quality=rating, is_healthy=False)
