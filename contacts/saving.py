"""Adding or updating one contact, from the API or a form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from contacts import consent, identity
from contacts.events import announce_tags
from contacts.fields.values import typed_values
from contacts.models import Contact, Route, Source, SourceMember
from contacts.renumbering import change_number
from contacts.tags import checked_tags
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace

MAX_TEST_NUMBERS = 10


@dataclass(frozen=True)
class OptIn:
    source: str
    at: datetime | None = None
    evidence: str = ""


def save_contact(
    phone: str,
    *,
    route: Route,
    actor: Actor,
    name: str = "",
    tags: Iterable[str] = (),
    fields: Mapping[str, object] | None = None,
    source: str = "",
    opt_in: OptIn | None = None,
) -> tuple[Contact, bool]:
    """Upsert by phone: tags are added, fields are merged, and a blank never erases. Also returns whether it is new."""
    address = identity.read_address(phone, "phone")
    with lock_workspace():
        contact, created = identity.find_or_create(address)
        contact.name = name.strip() or contact.name
        earlier_tags, contact.tags = contact.tags, checked_tags([*contact.tags, *tags])
        contact.fields |= typed_values(fields or {})
        contact.save()
        announce_tags(contact.pk, earlier_tags, contact.tags)
        if source.strip():
            listed_on, _ = Source.objects.get_or_create(name=source.strip())
            SourceMember.objects.get_or_create(contact=contact, source=listed_on)
        if opt_in:
            # A clock that runs ahead must not date an opt-in after a "no" that is still to come.
            at = opt_in.at and min(opt_in.at, timezone.now())
            consent.record_opt_in(contact, opt_in.source, route=route, actor=actor, at=at, evidence=opt_in.evidence)
    return contact, created


def edit_contact(
    contact: Contact,
    *,
    phone: str,
    name: str,
    tags: list[str],
    fields: Mapping[str, object],
    actor: Actor,
    was_mistyped: bool = True,
) -> None:
    """Replace what a person typed. Only the `fields` given change, and here a blank does erase."""
    address = contact.address if phone == contact.address else identity.read_address(phone, "phone")
    with lock_workspace():
        contact.refresh_from_db()
        earlier_tags = contact.tags
        contact.name, contact.tags = name, checked_tags(tags)
        announce_tags(contact.pk, earlier_tags, contact.tags)
        contact.fields = {key: value for key, value in contact.fields.items() if key not in fields}
        contact.fields |= typed_values(fields)
        contact.save()
        change_number(contact, address, actor, was_mistyped=was_mistyped)


def set_retired(contact: Contact, actor: Actor, *, retired: bool) -> None:
    """Take them off the broadcast list, or bring them back."""
    with lock_workspace():
        now = timezone.now()
        them = Contact.objects.filter(pk=contact.pk, retired_at__isnull=retired)
        if them.update(retired_at=now if retired else None, updated_at=now):
            action, verb = ("retired", "Retired") if retired else ("brought_back", "Brought back")
            audit.record(actor, f"contact.{action}", f"{verb} contact {contact.pk}")


def set_test_number(contact: Contact, actor: Actor, *, is_test_number: bool) -> None:
    with lock_workspace():
        others = Contact.objects.filter(is_test_number=True).exclude(pk=contact.pk)
        if is_test_number and others.count() >= MAX_TEST_NUMBERS:
            raise Refusal(f"A workspace can have {MAX_TEST_NUMBERS} test numbers. Make one an ordinary contact first.")
        them = Contact.objects.filter(pk=contact.pk).exclude(is_test_number=is_test_number)
        if them.update(is_test_number=is_test_number, updated_at=timezone.now()):
            what = "a staff test number" if is_test_number else "an ordinary contact again"
            audit.record(actor, "contact.test_number", f"Made contact {contact.pk} {what}")
