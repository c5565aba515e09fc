"""A number's due messages, in groups that the gate can judge together."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from crm.whatsapp.models import Channel, Sending, Template
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.models import Batch, Delivery, Status


@dataclass(frozen=True)
class Lane:
    intent: Intent
    due: QuerySet[Delivery]


def open_lanes(channel: Channel, now: datetime, turn: int = 0) -> list[Lane]:
    """Single messages first. Batches follow, and `turn` moves a different one to their front."""
    due = Delivery.objects.filter(status=Status.QUEUED, parked=False, not_before__lte=now)
    updates_again, offers_again = _taken_in(channel, due, now)
    if channel.spam_restricted:
        due = due.filter(taken_in=False)

    singles = due.filter(channel=channel, batch=None)
    template_ids = list(singles.values_list("template", flat=True).distinct())
    templates = Template.objects.in_bulk(filter(None, template_ids))
    single_lanes = [Lane(Intent(channel, templates.get(pk)), singles.filter(template=pk)) for pk in template_ids]
    single_lanes.sort(key=lambda lane: lane.intent.is_marketing)

    batches = Batch.objects.filter(channel=channel, paused=False, cancelled=False).select_related("template")
    batch_lanes = []
    for batch in batches.filter(Exists(due.filter(batch=OuterRef("pk"))[:1])).order_by("pk"):
        batch.channel = channel
        batch_lanes.append(Lane(Intent.of(batch), due.filter(batch=batch)))

    single_lanes, batch_lanes = _moving(single_lanes, now), _moving(batch_lanes, now)
    front = turn % len(batch_lanes) if batch_lanes else 0
    return single_lanes + updates_again + batch_lanes[front:] + batch_lanes[:front] + offers_again


def _taken_in(channel: Channel, due: QuerySet[Delivery], now: datetime) -> tuple[list[Lane], list[Lane]]:
    """The order updates, and the offers, that a restart took in after they failed with 131048."""
    if channel.sending != Sending.RECOVERING:
        return [], []
    due, lanes = due.filter(channel=channel, taken_in=True), []
    for first in due.order_by("batch", "template").distinct("batch", "template"):
        batch, intent = first.batch, Intent(channel, first.template)
        if batch:
            batch.channel = channel
            intent = Intent.of(batch)
        if not batch or not (batch.paused or batch.cancelled):
            lanes.append(Lane(replace(intent, is_restart=True), due.filter(batch=batch, template=first.template)))
    lanes = _moving(lanes, now)
    offers = [lane for lane in lanes if lane.intent.is_marketing]
    return [lane for lane in lanes if not lane.intent.is_marketing], offers


def _moving(lanes: list[Lane], now: datetime) -> list[Lane]:
    """Without whatever waits for a hold to end or for room in a budget. Those rows are passed over, not rewritten."""
    moving = []
    for lane in lanes:
        if lane.intent.halt:
            continue
        gate, due = Gate.for_deliveries(lane.intent, lane.due, now), lane.due
        for budget in gate.budgets:
            if not budget.room:
                due = due.exclude(gate.needs_room(budget))
        if due is lane.due or due.exists():
            moving.append(Lane(lane.intent, due))
    return moving
