"""A number's due messages, in groups that the gate can judge together."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.lookups import IsNull

from crm.bulk import by_key
from crm.whatsapp.models import Channel, Sending, Template
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.models import Batch, Delivery, Status
from deliveries.sending.files import not_awaiting_a_file
from deliveries.tallying import tallies

IN_TURN = ["not_before", "rank", "pk"]
# When the gate turns rows away, as it does at nightfall, we look this far ahead so as not to crawl at the sending rate.
LOOK_AHEAD = 500


@dataclass(frozen=True)
class Lane:
    intent: Intent
    due: QuerySet[Delivery]


# Lanes that keep one order between them: those of a batch's several templates.
Queue = list[Lane]


class Queues(NamedTuple):
    singles: list[Queue]
    batches: list[Queue]
    # What a restart took in after it failed with 131048.
    taken_in: list[Queue]


def open_lanes(channel: Channel, now: datetime, turn: int = 0) -> list[Lane]:
    """Single messages first. Automations follow, then campaigns, and `turn` puts a different one in front."""
    singles, batches, taken_in = (
        [lane for queue in queues for lane in ready_to_move(queue, now)] for queues in queues_of(channel, now)
    )
    singles.sort(key=lambda lane: lane.intent.is_marketing)
    batches.sort(key=lambda lane: lane.intent.is_campaign)
    prompt = [lane for lane in batches if not lane.intent.is_bulk]
    bulk = [lane for lane in batches if lane.intent.is_bulk]
    updates_again = [lane for lane in taken_in if not lane.intent.is_marketing]
    offers_again = [lane for lane in taken_in if lane.intent.is_marketing]
    return singles + _rotated(prompt, turn) + updates_again + _rotated(bulk, turn) + offers_again


def queues_of(channel: Channel, now: datetime) -> Queues:
    """Without whatever waits for a hold to end. Those rows are passed over, not rewritten."""
    due = Delivery.objects.filter(status=Status.QUEUED, parked=False, not_before__lte=now)
    due = not_awaiting_a_file(due, channel)
    taken_in = _taken_in(channel, due)
    if channel.spam_restricted:
        due = due.filter(taken_in=False)

    singles = due.filter(channel=channel, batch=None)
    template_ids = list(singles.values_list("template", flat=True).distinct())
    templates = Template.objects.in_bulk(filter(None, template_ids))
    single_lanes = [Lane(Intent(channel, templates.get(pk)), singles.filter(template=pk)) for pk in template_ids]

    batches = Batch.objects.filter(channel=channel, paused=False, cancelled=False).select_related("template")
    of_batches = []
    for batch in batches.filter(has_any_of(due)).order_by("pk"):
        batch.channel = channel
        of_batches.append(_not_halted(_lanes_of(batch, due.filter(batch=batch))))

    return Queues(
        singles=[[lane] for lane in _not_halted(single_lanes)],
        batches=[queue for queue in of_batches if queue],
        taken_in=[[lane] for lane in _not_halted(taken_in)],
    )


def ready_to_move(queue: Queue, now: datetime) -> list[Lane]:
    """Without those who wait for room in a budget.

    This runs under the workspace's lock, so it looks no further than the queue's head. Anyone behind that who needs
    no room is brought forward by `overtaking`.
    """
    gates = [Gate.for_deliveries(lane.intent, lane.due, now) for lane in queue]
    if len(queue) == 1 and not gates[0].spent_budgets:
        return queue
    # Spelled so that the planner cannot choose an index of the whole queue.
    still_queued = by_key(Delivery).filter(status__startswith=Status.QUEUED)
    head = still_queued.filter(id__any=list(in_turn(queue).values_list("pk", flat=True)[:LOOK_AHEAD]))
    ready = []
    for lane, gate in zip(queue, gates, strict=True):
        rows = head.filter(template=lane.intent.template)
        for budget in gate.spent_budgets:
            rows = rows.exclude(gate.needs_room(budget))
        if ids := list(rows.values_list("pk", flat=True)):
            ready.append(Lane(lane.intent, still_queued.filter(id__any=ids)))
    return ready


def in_turn(queue: Queue) -> QuerySet[Delivery]:
    return reduce(or_, (lane.due for lane in queue)).order_by(*IN_TURN)


def has_any_of(due: QuerySet[Delivery]) -> IsNull:
    """For batches. It asks for the first in turn, as for a plain EXISTS the planner wades through those sent."""
    return IsNull(Subquery(due.filter(batch=OuterRef("pk")).order_by(*IN_TURN).values("pk")[:1]), False)


def _rotated(lanes: list[Lane], turn: int) -> list[Lane]:
    front = turn % len(lanes) if lanes else 0
    return lanes[front:] + lanes[:front]


def _not_halted(lanes: list[Lane]) -> list[Lane]:
    return [lane for lane in lanes if not lane.intent.halt]


def _lanes_of(batch: Batch, due: QuerySet[Delivery]) -> list[Lane]:
    """One for each template."""
    intent, template_ids = Intent.of(batch), batch.queued_template_ids or [batch.template_id]
    if template_ids == [batch.template_id]:
        return [Lane(intent, due.filter(template=batch.template_id))]
    # Else one that has all gone would be looked for among a million of another, which is paused.
    template_ids = list(
        tallies().filter(batch=batch, status=Status.QUEUED).values_list("template", flat=True).distinct()
    )
    templates: list[Template | None] = [*Template.objects.filter(pk__in=filter(None, template_ids)).order_by("pk")]
    templates += [None] * (None in template_ids)
    return [Lane(replace(intent, template=each), due.filter(template=each)) for each in templates]


def _taken_in(channel: Channel, due: QuerySet[Delivery]) -> list[Lane]:
    if channel.sending != Sending.RECOVERING:
        return []
    due, lanes = due.filter(channel=channel, taken_in=True), []
    for first in due.order_by("batch", "template").distinct("batch", "template"):
        batch, intent = first.batch, Intent(channel, first.template)
        if batch:
            batch.channel = channel
            intent = Intent.of(batch, first.template)
        if not batch or not (batch.paused or batch.cancelled):
            lanes.append(Lane(replace(intent, is_restart=True), due.filter(batch=batch, template=first.template)))
    return lanes
