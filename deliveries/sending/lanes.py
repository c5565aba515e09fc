"""A number's due messages, in groups that the gate can judge together."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from operator import or_

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.lookups import IsNull

from crm.whatsapp.models import Channel, Sending, Template
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.models import Batch, Delivery, Status
from deliveries.sending.files import not_awaiting_a_file

IN_TURN = ["not_before", "rank", "pk"]
# When the gate turns rows away, as it does at nightfall, we look this far ahead so as not to crawl at the sending rate.
LOOK_AHEAD = 500


@dataclass(frozen=True)
class Lane:
    intent: Intent
    due: QuerySet[Delivery]


def open_lanes(channel: Channel, now: datetime, turn: int = 0) -> list[Lane]:
    """Single messages first. Automations follow, then campaigns, and `turn` puts a different one in front."""
    due = Delivery.objects.filter(status=Status.QUEUED, parked=False, not_before__lte=now)
    due = not_awaiting_a_file(due, channel)
    updates_again, offers_again = _taken_in(channel, due, now)
    if channel.spam_restricted:
        due = due.filter(taken_in=False)

    singles = due.filter(channel=channel, batch=None)
    template_ids = list(singles.values_list("template", flat=True).distinct())
    templates = Template.objects.in_bulk(filter(None, template_ids))
    single_lanes = [Lane(Intent(channel, templates.get(pk)), singles.filter(template=pk)) for pk in template_ids]
    single_lanes.sort(key=lambda lane: lane.intent.is_marketing)

    batches = Batch.objects.filter(channel=channel, paused=False, cancelled=False).select_related("template")
    automations: list[Lane] = []
    campaigns: list[Lane] = []
    for batch in batches.filter(has_any_of(due)).order_by("pk"):
        batch.channel = channel
        (campaigns if batch.is_campaign else automations).extend(_lanes_of(batch, due.filter(batch=batch), now))

    prompt = _rotated([lane for lane in automations if not lane.intent.is_marketing], turn)
    # A sequence's offers may be for a whole segment, so they take turns with campaigns.
    bulk = [lane for lane in automations if lane.intent.is_marketing] + campaigns
    return _moving(single_lanes, now) + prompt + updates_again + _rotated(bulk, turn) + offers_again


def has_any_of(due: QuerySet[Delivery]) -> IsNull:
    """For batches. It asks for the first in turn, as for a plain EXISTS the planner wades through those sent."""
    return IsNull(Subquery(due.filter(batch=OuterRef("pk")).order_by(*IN_TURN).values("pk")[:1]), False)


def _rotated(lanes: list[Lane], turn: int) -> list[Lane]:
    front = turn % len(lanes) if lanes else 0
    return lanes[front:] + lanes[:front]


def _lanes_of(batch: Batch, due: QuerySet[Delivery], now: datetime) -> list[Lane]:
    """One for each template. Several share the head of the queue, so that they keep its order between them."""
    intent, template_ids = Intent.of(batch), batch.queued_template_ids or [batch.template_id]
    if template_ids == [batch.template_id]:
        return _moving([Lane(intent, due.filter(template=batch.template_id))], now)
    templates: list[Template | None] = [*Template.objects.filter(pk__in=filter(None, template_ids)).order_by("pk")]
    templates += [None] * (None in template_ids)
    lanes = _moving([Lane(replace(intent, template=each), due.filter(template=each)) for each in templates], now)
    if not lanes:
        return []
    movable = reduce(or_, (lane.due for lane in lanes))
    head = dict(movable.order_by(*IN_TURN).values_list("pk", "template")[:LOOK_AHEAD])
    return [
        Lane(lane.intent, lane.due.filter(pk__in=list(head)))
        for lane in lanes
        if (lane.intent.template and lane.intent.template.pk) in head.values()
    ]


def _taken_in(channel: Channel, due: QuerySet[Delivery], now: datetime) -> tuple[list[Lane], list[Lane]]:
    """The order updates, and the offers, that a restart took in after they failed with 131048."""
    if channel.sending != Sending.RECOVERING:
        return [], []
    due, lanes = due.filter(channel=channel, taken_in=True), []
    for first in due.order_by("batch", "template").distinct("batch", "template"):
        batch, intent = first.batch, Intent(channel, first.template)
        if batch:
            batch.channel = channel
            intent = Intent.of(batch, first.template)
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
