"""Wake-ups. Each may run twice, late or never: the work itself is rows."""

from celery import shared_task
from django.utils import timezone

from crm.sweeps import sweep_for
from crm.wakeups import one_at_a_time, stopping
from deliveries.assistant import turns


@shared_task
@one_at_a_time
def take_turns() -> None:
    while not stopping.is_set():
        if turns.take_next_turn(timezone.now()):
            continue
        if not turns.due_by(timezone.now() + 2 * turns.PAUSE).exists():
            return
        stopping.wait(0.25)


sweep_for(take_turns, turns.due_by, every=30)
