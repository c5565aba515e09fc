"""The Celery application. Importing this makes every `shared_task` use it, in every thread."""

import os
import pkgutil
from typing import Any

from celery import Celery, Task, signals
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crm.settings")

app = Celery("crm")
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Celery replaces the logging set-up unless this signal has a receiver."""


@signals.task_prerun.connect
def check_database_connection(task: Task, **_: Any) -> None:
    """Treat a task like a request: reuse the thread's connection, unless it is old or PostgreSQL has restarted."""
    if not task.request.is_eager:
        close_old_connections()


@signals.worker_shutting_down.connect
def ask_long_tasks_to_stop(**_: Any) -> None:
    # By name, because that module imports this one.
    pkgutil.resolve_name("crm.wakeups:stopping").set()
