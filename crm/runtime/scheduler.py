"""Beat: wakes the workers for what has fallen due. Any number may run, as a repeated wake-up does no harm."""

import itertools
import logging
import threading
import time
from functools import cached_property

from django.conf import settings
from django.db import close_old_connections, connection
from django.utils import timezone
from django_celery_beat.models import PeriodicTask
from django_celery_beat.schedulers import DatabaseScheduler, ModelEntry

from crm import sweeps
from crm.celery import app
from crm.runtime import roll_call
from crm.runtime.pulse import Pulse
from crm.wakeups import wake

logger = logging.getLogger(__name__)

_CHORES_EVERY_SECONDS = 30
_SCHEDULE_LOCK = int.from_bytes(b"schedule")


class Chores(DatabaseScheduler):
    """CELERY_BEAT_SCHEDULE, with each chore's last run stored, so that a restart neither repeats nor puts it off."""

    # Celery's own would wait for as long as the broker is away.
    producer = None

    def apply_entry(self, entry: ModelEntry, producer: None = None) -> None:
        wake(app.tasks[entry.task], *entry.args)

    def setup_schedule(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_SCHEDULE_LOCK])
        try:
            PeriodicTask.objects.exclude(name__in=list(self.app.conf.beat_schedule)).delete()
            super().setup_schedule()
            # One that has never run would count from each start afresh.
            PeriodicTask.objects.filter(last_run_at=None).update(last_run_at=timezone.now())
        finally:
            # This releases the lock.
            connection.close()

    def wake_due(self) -> None:
        for _ in self.app.conf.beat_schedule:
            if self.tick():
                break
        self.sync()


class Scheduler:
    @cached_property
    def _chores(self) -> Chores:
        return Chores(app)

    def tick(self, second: int) -> None:
        close_old_connections()
        for task in sweeps.tasks_with_work(timezone.now(), second):
            wake(task)
        if second % roll_call.EVERY_SECONDS == 0:
            roll_call.call()
        if second % _CHORES_EVERY_SECONDS == 0:
            self._chores.wake_due()


def run() -> None:
    scheduler, pulse, is_failing = Scheduler(), Pulse(settings.DATA_DIR, "beat"), False
    pulse.begin()
    for second in itertools.count(step=sweeps.TICK_SECONDS):
        try:
            scheduler.tick(second)
            pulse.give()
            is_failing = False
        except Exception:
            if not is_failing:
                logger.exception("The scheduler could not look for work, and will keep trying.")
            is_failing = True
        time.sleep(sweeps.TICK_SECONDS)


def start_beside() -> None:
    """It asks one question every two seconds, which is not worth a process where there is one to share."""
    threading.Thread(target=run, name="beat", daemon=True).start()
