"""Figures for the whole installation. They name no workspace, number or person, and read no finished history."""

import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Count, Min, QuerySet

from campaigns.outgoing.models import Call, CallState
from contacts.importing.models import WORKING_STAGES, Import
from crm.events.models import Alert, Event
from crm.runtime.parts import BACKGROUND_PARTS
from crm.runtime.roll_call import absent_parts
from crm.whatsapp.models import Channel, Sending
from deliveries.models import GONE_OUT, Delivery, Status
from deliveries.sweeps import due_webhook_items

RECENT = timedelta(minutes=5)
_QUALITIES = ("GREEN", "YELLOW", "RED")


@dataclass(frozen=True)
class Gauge:
    name: str
    meaning: str
    # One figure, or one for each value of the label.
    value: float | Mapping[Any, float]
    label: str = ""

    def __str__(self) -> str:
        name = f"wellsent_{self.name}"
        if isinstance(self.value, Mapping):
            samples = [f'{name}{{{self.label}="{key}"}} {figure}' for key, figure in self.value.items()]
        else:
            samples = [f"{name} {self.value}"]
        return "\n".join([f"# HELP {name} {self.meaning}", f"# TYPE {name} gauge", *samples, ""])


def exposition(now: datetime) -> str:
    return "".join(
        str(gauge) for group in (_machinery(), _messages(now), _backlogs(now), _numbers()) for gauge in group
    )


def _machinery() -> Iterator[Gauge]:
    absent = absent_parts()
    working = {part: int(part not in absent) for part in BACKGROUND_PARTS}
    yield Gauge("part_up", "1 if the scheduler, or a worker for the queue, is working somewhere.", working, "part")
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        yield Gauge("database_bytes", "The size of the database.", cursor.fetchone()[0])
    yield Gauge("disk_free_bytes", "Room on the disk of DATA_DIR.", shutil.disk_usage(settings.DATA_DIR).free)


def _messages(now: datetime) -> Iterator[Gauge]:
    # A query each, as each status has a small index of its own.
    unsent = {status: Delivery.unscoped.filter(status=status).count() for status in (Status.QUEUED, Status.SENDING)}
    yield Gauge("messages", "Messages that are queued, paused or not, or on their way to Meta.", unsent, "status")

    statuses, errors = dict.fromkeys([*GONE_OUT, Status.FAILED], 0), dict[int, int]()
    # Naming the numbers lets the index on a number's attempts serve.
    channels = list(Channel.unscoped.values_list("pk", flat=True))
    recent = Delivery.unscoped.filter(channel__in=channels, attempted_at__gte=now - RECENT, status__in=list(statuses))
    for status, code, count in recent.order_by().values_list("status", "error_code").annotate(count=Count("*")):
        statuses[status] += count
        if status == Status.FAILED:
            errors[code or 0] = errors.get(code or 0, 0) + count
    yield Gauge("recent_messages", "Messages that left in the last five minutes.", statuses, "status")
    yield Gauge("recent_failures", "Those of them that failed, by Meta's error code.", errors, "code")


def _backlogs(now: datetime) -> Iterator[Gauge]:
    items = due_webhook_items(now)
    backlogs: dict[str, QuerySet[Any]] = {
        "replies": items.filter(urgent=True),
        "receipts": items.filter(urgent=False),
        "events": Event.unscoped.filter(due_at__lte=now),
        "outgoing_webhooks": Call.unscoped.filter(state=CallState.PENDING, due_at__lte=now),
    }
    found = {work: rows.aggregate(count=Count("*"), since=Min("due_at")) for work, rows in backlogs.items()}
    counts = {work: each["count"] for work, each in found.items()}
    waits = {work: round((now - (each["since"] or now)).total_seconds(), 1) for work, each in found.items()}
    yield Gauge("backlog", "Work that is due and not done.", counts, "work")
    yield Gauge("backlog_seconds", "How long the oldest of it has been due.", waits, "work")
    yield Gauge("imports", "Imports under way.", Import.unscoped.filter(stage__in=WORKING_STAGES).count())


def _numbers() -> Iterator[Gauge]:
    states, qualities = dict.fromkeys(Sending.values, 0), dict.fromkeys([*_QUALITIES, "UNKNOWN"], 0)
    for state, quality in Channel.unscoped.filter(disconnected_at=None).values_list("sending", "quality_rating"):
        states[state] += 1
        qualities[quality if quality in _QUALITIES else "UNKNOWN"] += 1
    yield Gauge("numbers", "Connected numbers, by whether they may send.", states, "sending")
    yield Gauge("numbers_by_quality", "Connected numbers, by Meta's rating.", qualities, "quality")
    alerts = Alert.unscoped.filter(closed_at=None, dismissed_at=None).count()
    yield Gauge("alerts", "Open alerts that nobody has dismissed.", alerts)
