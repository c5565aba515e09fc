"""What sequences do when something happens to a person. Each handler may run twice, and in any order."""

from typing import Any

from django.utils import timezone

from campaigns.automations.sequences import exits, watching
from campaigns.automations.sequences.models import Enrolment, Sequence, SequenceStatus, State, Trigger
from campaigns.automations.sequences.wakeups import wake_sequences
from contacts.models import ConsentRecord, Contact
from contacts.orders.models import Order
from crm.events.outbox import event_being_handled
from crm.workspaces.tenancy import lock_workspace
from deliveries.models import InboundMessage


def is_listening() -> bool:
    return Sequence.objects.filter(status__in=[SequenceStatus.LIVE, SequenceStatus.PAUSED]).exists()


def tags_wanted() -> bool | set[str]:
    """A segment may turn on any tag."""
    live = Sequence.objects.filter(status=SequenceStatus.LIVE).exclude(trigger=Trigger.NONE)
    tags = set(live.values_list("tag", flat=True))
    return "" in tags or tags


def message_received(inbound_id: int, **_: Any) -> None:
    _reconsider(list(InboundMessage.objects.filter(pk=inbound_id).values_list("contact", flat=True)))


def order_recorded(order_id: int, is_backfill: bool, **_: Any) -> None:
    if not is_backfill:
        _reconsider(list(Order.objects.filter(pk=order_id).values_list("contact", flat=True)))


def contacts_tagged(contact_ids: list[int], tags: list[str], in_bulk: bool, **_: Any) -> None:
    if not in_bulk:
        watching.start_the_tagged(contact_ids, tags, timezone.now() - event_being_handled().created_at)
        watching.look_at(contact_ids, timezone.now())


def consent_changed(entry_ids: list[int], in_bulk: bool, **_: Any) -> None:
    if not in_bulk:
        digests = ConsentRecord.objects.filter(pk__in=entry_ids).values("digest")
        _reconsider(list(Contact.objects.filter(digest__in=digests).values_list("pk", flat=True)))


def _reconsider(contact_ids: list[int]) -> None:
    now = timezone.now()
    exits.apply_exits_to_contacts(contact_ids)
    held = Enrolment.objects.filter(contact__in=contact_ids, state=State.HELD)
    if held.exists():
        with lock_workspace():
            held.update(check_at=now)
            wake_sequences()
    watching.look_at(contact_ids, now)
