"""An API answer that is kept for a repeat may describe somebody who is being erased."""

from django.db.models import QuerySet

from contacts import registry
from contacts.erasing import every_digest
from contacts.models import Contact
from crm.api import idempotency


def _forget(people: QuerySet[Contact]) -> None:
    idempotency.forget(list(every_digest(people)))


registry.erase_steps.append(_forget)
