"""Wake-ups. Each may run twice, late or never: the work itself is rows."""

import time

from celery import shared_task
from django.utils import timezone

from crm.media import uploading
from crm.runtime.parts import QUEUE_SLOTS
from crm.sweeps import sweep_for
from crm.wakeups import one_at_a_time, stopping
from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import in_workspace
from deliveries import days, sweeps, tallying
from deliveries.health import silence
from deliveries.models import Line
from deliveries.sending.dispatch import drain
from deliveries.sending.lanes import open_lanes
from deliveries.trials import waves
from deliveries.wakeups import LINGER_SECONDS, wake_sender, wake_uploader, wake_webhook_worker
from deliveries.webhooks import pruning
from deliveries.webhooks.applying import apply_due_items

# When slots are short, a task gives its own back after this long, so that numbers and workspaces take turns.
_TURN_SECONDS = 20
_POLL_SECONDS = 0.2


@shared_task
def send(channel_id: int) -> None:
    channel = Channel.unscoped.filter(pk=channel_id).first()
    if channel is None:
        return
    with in_workspace(channel.workspace):
        had_it = drain(channel, seconds=_TURN_SECONDS, linger=LINGER_SECONDS, may_stay=_has_a_slot_to_spare)
        # A wake-up that came as we finished found the number still leased, so we look once more.
        if had_it and open_lanes(channel, timezone.now()):
            wake_sender(channel.pk)


def _has_a_slot_to_spare() -> bool:
    """Then no number is waiting for this one's. One slot may be busy with uploads."""
    return Line.unscoped.filter(lease_until__gt=timezone.now()).count() < QUEUE_SLOTS["sending"] - 1


@shared_task
@one_at_a_time
def upload_files() -> None:
    while not stopping.is_set() and (upload := uploading.upload_next(timezone.now())):
        wake_sender(upload.channel_id)


@shared_task
@one_at_a_time
def apply_webhooks() -> None:
    last_busy = time.monotonic()
    while not stopping.is_set():
        step_began = time.monotonic()
        if apply_due_items(timezone.now()):
            last_busy = time.monotonic()
        elif step_began - last_busy >= LINGER_SECONDS:
            return
        # Items gather meanwhile, and many at a time cost far less each.
        time.sleep(max(0.0, step_began + _POLL_SECONDS - time.monotonic()))


@shared_task
def sweep() -> None:
    for channel in sweeps.channels_with_work(timezone.now()):
        wake_sender(channel.pk)
    if sweeps.due_webhook_items(timezone.now()).exists():
        wake_webhook_worker()
    if uploading.due_uploads(timezone.now()).exists():
        wake_uploader()


@shared_task
@one_at_a_time
def settle_stragglers() -> None:
    while sweeps.settle_stragglers(timezone.now()) and not stopping.is_set():
        pass


@shared_task
@one_at_a_time
def let_overtake() -> None:
    sweeps.let_overtake(timezone.now())


@shared_task
@one_at_a_time
def advance_trials() -> None:
    while waves.advance_trials(timezone.now()) and not stopping.is_set():
        pass


@shared_task
@one_at_a_time
def count_days() -> None:
    tallying.sweep_tallies()
    days.count_every_channels_days(timezone.now())


@shared_task
@one_at_a_time
def prune_webhook_items() -> None:
    pruning.prune_webhook_items(timezone.now())


@shared_task
@one_at_a_time
def watch_for_silence() -> None:
    silence.watch_for_silence(timezone.now())


sweep_for(sweep, sweeps.unattended_channels, sweeps.due_webhook_items, uploading.due_uploads, every=2)
sweep_for(let_overtake, sweeps.channels_with_due_messages, every=60)
sweep_for(
    settle_stragglers,
    sweeps.abandoned_calls,
    sweeps.batches_to_cancel,
    sweeps.overdue_messages,
    sweeps.due_retries,
    every=4,
)
sweep_for(advance_trials, waves.batches_on_trial, every=2)
sweep_for(watch_for_silence, silence.silent_channels, silence.open_alerts, every=60)
