"""Events that another system posts."""

from collections.abc import Mapping
from datetime import datetime
from uuid import uuid4

from django.utils import timezone

from campaigns.automations.rules.models import ApiEvent
from contacts import identity
from crm.errors import Refusal
from crm.events.outbox import publish
from crm.workspaces.tenancy import lock_workspace

API_EVENT = "event.posted"
MAX_NAME_LENGTH, MAX_VALUES = 100, 50


def record_event(
    name: str,
    *,
    phone: str,
    external_id: str = "",
    data: Mapping[str, object] | None = None,
    at: datetime | None = None,
    is_backfill: bool = False,
) -> tuple[ApiEvent, bool]:
    """A repeat of a name and id returns the first event, and false. An unknown number becomes a contact."""
    address, now = identity.read_address(phone, "phone"), timezone.now()
    with lock_workspace():
        contact, _ = identity.find_or_create(address)
        event, is_new = ApiEvent.objects.get_or_create(
            name=name.casefold(),
            external_id=external_id or uuid4().hex,
            defaults={"contact": contact, "data": data or {}, "at": min(at or now, now)},
        )
        if event.contact_id != contact.pk:
            raise Refusal("An event about somebody else has this id. Give each event its own.", field="external_id")
        if is_new:
            publish(API_EVENT, event_id=event.pk, is_backfill=is_backfill)
    return event, is_new
