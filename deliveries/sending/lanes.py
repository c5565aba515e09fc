"""A number's due messages, in groups that the gate can judge together."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from crm.whatsapp.models import Channel, Template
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
    return single_lanes + batch_lanes[front:] + batch_lanes[:front]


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
