"""While a budget is spent, those who need no room in it go past those who do, however long the queue."""

from datetime import datetime, timedelta
from itertools import chain

from crm.bulk import by_key
from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import lock_workspace
from deliveries.gate import Gate
from deliveries.models import Delivery, Status
from deliveries.sending.lanes import LOOK_AHEAD, Lane, in_turn, queues_of, ready_to_move
from deliveries.wakeups import wake_sender

_ROWS_PER_STEP = 1000


def bring_forward(channel: Channel, now: datetime) -> None:
    """Move them to the head, where the sender looks. The search holds no lock, and the gate still judges each."""
    for queue in chain(*queues_of(channel, now)):
        head = list(in_turn(queue).values_list("not_before", flat=True)[: LOOK_AHEAD + 1])
        if len(head) > LOOK_AHEAD and not ready_to_move(queue, now):
            for lane in queue:
                _move(lane, head[0] - timedelta(microseconds=1), now)


def _move(lane: Lane, front: datetime, now: datetime) -> None:
    gate = Gate.for_deliveries(lane.intent, lane.due, now)
    # A recount may have just found room, and then everyone would be moved.
    if not gate.spent_budgets:
        return
    ids = list(lane.due.filter(*map(gate.needs_no_room, gate.spent_budgets)).values_list("pk", flat=True))
    # Since the search, one may have gone or been put off. For the spelling, see `ready_to_move`.
    still_due = by_key(Delivery).filter(status__startswith=Status.QUEUED, not_before__lte=now)
    for start in range(0, len(ids), _ROWS_PER_STEP):
        with lock_workspace():
            still_due.filter(id__any=ids[start : start + _ROWS_PER_STEP]).update(not_before=front)
            wake_sender(lane.intent.channel.pk)
