"""An endpoint's log: testing, replaying, pruning and erasing."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.outgoing.models import Call, CallState, Endpoint, EventType, Priority
from campaigns.outgoing.queueing import News, tell, wake_caller
from contacts.erasing import every_digest
from contacts.models import Contact
from crm.events.alerts import settle_alert
from crm.text import counted
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace

DELIVERED_KEPT_FOR, OTHERS_KEPT_FOR = timedelta(days=7), timedelta(days=30)
_ROWS_PER_STEP = 5000


def send_test(endpoint: Endpoint) -> Call:
    """It is tried once, and its failure is not held against the endpoint."""
    data = {"endpoint": str(endpoint.pk)}
    return tell(endpoint, News(EventType.TEST, timezone.now(), data, priority=Priority.BY_HAND))


def replay(call: Call, actor: audit.Actor) -> None:
    """With the same id and body, so that a receiver which has had it can tell."""
    call.state, call.priority, call.due_at, call.tries = CallState.PENDING, Priority.BY_HAND, timezone.now(), 0
    Call.objects.filter(pk=call.pk).update(state=call.state, priority=call.priority, due_at=call.due_at, tries=0)
    audit.record(actor, "webhook.replayed", f"Replayed {call} to the webhook endpoint “{call.endpoint}”")
    wake_caller()


def replayable(endpoint: Endpoint) -> QuerySet[Call]:
    return endpoint.calls.filter(state=CallState.FAILED).exclude(type=EventType.TEST)


def replay_failed(endpoint: Endpoint, actor: audit.Actor) -> int:
    replayed, step = 0, _ROWS_PER_STEP
    while step == _ROWS_PER_STEP:
        with lock_workspace():
            calls = Call.objects.filter(pk__in=replayable(endpoint).values("pk")[:_ROWS_PER_STEP])
            step = calls.update(state=CallState.PENDING, priority=Priority.BULK, due_at=timezone.now(), tries=0)
        replayed += step
    if replayed:
        words = f"Replayed {counted(replayed, 'failed call')} to the webhook endpoint “{endpoint}”"
        audit.record(actor, "webhook.replayed", words)
        wake_caller()
    if not endpoint.stopped_at:
        settle_alert(endpoint.incident)
    return replayed


def prune(now: datetime) -> None:
    delete_in_steps(Call.unscoped.filter(created_at__lt=now - OTHERS_KEPT_FOR))
    delete_in_steps(Call.unscoped.filter(created_at__lt=now - DELIVERED_KEPT_FOR, state=CallState.DELIVERED))


def delete_in_steps(calls: QuerySet[Call]) -> None:
    while Call.unscoped.filter(pk__in=calls.values("pk")[:_ROWS_PER_STEP]).delete()[0] == _ROWS_PER_STEP:
        pass


def erase(contacts: QuerySet[Contact]) -> None:
    # By address too, as they may have been here before under another id.
    Call.unscoped.filter(contact_id__in=contacts.values("pk")).delete()
    Call.unscoped.filter(digest__in=every_digest(contacts)).delete()


def merge(keep: Contact, drop: Contact) -> None:
    Call.objects.filter(contact_id=drop.pk).update(contact_id=keep.pk)
