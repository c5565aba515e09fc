"""Whether each part is working somewhere. Across machines, the scheduler calls and each queue's worker answers."""

import time

from celery import shared_task, signature
from django.conf import settings
from django.core.cache import cache

from crm.runtime.parts import BACKGROUND_PARTS, QUEUE_SLOTS
from crm.runtime.pulse import STALLED_AFTER_SECONDS, parts_not_well
from crm.wakeups import wake

EVERY_SECONDS = 10


def call() -> None:
    if not _is_one_machine():
        answer("beat")
        for queue in QUEUE_SLOTS:
            wake(signature(answer.name, queue=queue), queue)


@shared_task
def answer(part: str) -> None:
    cache.set(_key(part), time.time(), timeout=None)


def absent_parts() -> list[str]:
    if _is_one_machine():
        return parts_not_well(settings.DATA_DIR, BACKGROUND_PARTS)
    answered = cache.get_many([_key(part) for part in BACKGROUND_PARTS])
    return [part for part in BACKGROUND_PARTS if answered.get(_key(part), 0) < time.time() - STALLED_AFTER_SECONDS]


def _is_one_machine() -> bool:
    return settings.CELERY_BROKER_URL.startswith("filesystem:")


def _key(part: str) -> str:
    return f"roll-call:{part}"
