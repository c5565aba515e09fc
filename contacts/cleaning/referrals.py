"""People whom an automation has put forward for cleaning. Nothing happens to them until a person decides."""

from datetime import datetime

from django.db.models import F, Q
from django.db.models.functions import Coalesce, Greatest
from django.db.models.lookups import GreaterThan

from contacts import registry
from contacts.cleaning.models import Referral
from contacts.models import Contact
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace

# A reply, click or order since then answers the question.
IS_REFERRED = Q(put_forward__isnull=False) & ~Q(
    Coalesce(GreaterThan(Greatest("last_replied_at", "last_clicked_at", "last_order_at"), F("put_forward__at")), False)
)


def refer(contact_ids: list[int], reason: str, now: datetime) -> None:
    """Call under lock_workspace()."""
    rows = [Referral(workspace=current_workspace(), contact_id=pk, reason=reason, at=now) for pk in contact_ids]
    Referral.objects.bulk_create(rows, update_conflicts=True, unique_fields=["contact"], update_fields=["reason", "at"])


def keep_on_the_list(contact: Contact, actor: audit.Actor) -> None:
    with lock_workspace():
        if Referral.objects.filter(contact=contact).delete()[0]:
            audit.record(actor, "contact.kept", f"Kept contact {contact.pk} on the list")


def _merge(keep: Contact, drop: Contact) -> None:
    if not Referral.objects.filter(contact=keep).exists():
        Referral.objects.filter(contact=drop).update(contact=keep)


registry.merge_steps.append(_merge)
