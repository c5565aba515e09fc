from celery import shared_task
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.lifecycle import deleting, retention
from campaigns.lifecycle.exporting import exports
from crm.sweeps import sweep_for
from crm.wakeups import one_at_a_time


@shared_task
@one_at_a_time
def make_exports() -> None:
    exports.make_exports()


@shared_task
@one_at_a_time
def remove_deleted_workspaces() -> None:
    deleting.remove_deleted_workspaces()


@shared_task
@one_at_a_time
def expire() -> None:
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    retention.remove_old_content(timezone.now())
    exports.expire(timezone.now())


sweep_for(make_exports, exports.pending_exports, every=60)
sweep_for(remove_deleted_workspaces, deleting.deleted_workspaces, every=60)
