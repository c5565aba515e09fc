"""Adding or updating one contact, from the API or a form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from contacts import consent, identity
from contacts.fields import define_fields
from contacts.models import Contact, FieldType, Route, Source, SourceMember
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace

MAX_TAGS = 200
MAX_VALUE_LENGTH = 10_000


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
    values = {key: value for key, value in (fields or {}).items() if value not in (None, "")}
    types = {key: _type_of(key, value) for key, value in values.items()}
    with lock_workspace():
        contact, created = identity.find_or_create(address)
        contact.name = name.strip() or contact.name
        contact.tags = list(dict.fromkeys([*contact.tags, *filter(None, map(str.strip, tags))]))
        _check_tags(contact.tags)
        if types:
            contact.fields |= {field.key: values[key] for key, field in define_fields(types).items()}
        contact.save()
        if source.strip():
            listed_on, _ = Source.objects.get_or_create(name=source.strip())
            SourceMember.objects.get_or_create(contact=contact, source=listed_on)
        if opt_in:
            # A clock that runs ahead must not date an opt-in after a "no" that is still to come.
            at = opt_in.at and min(opt_in.at, timezone.now())
            consent.record_opt_in(contact, opt_in.source, route=route, actor=actor, at=at, evidence=opt_in.evidence)
    return contact, created


def _type_of(key: str, value: object) -> FieldType:
    if isinstance(value, bool):
        return FieldType.BOOLEAN
    if isinstance(value, int | float):
        return FieldType.NUMBER
    if isinstance(value, str) and len(value) <= MAX_VALUE_LENGTH:
        return FieldType.TEXT
    raise Refusal(
        f"The field “{key[:50]}” needs a number, true or false, or text of up to {MAX_VALUE_LENGTH:,} characters.",
        field="fields",
    )


def correct_contact(contact: Contact, *, phone: str, name: str, tags: list[str], actor: Actor) -> None:
    """Replace what a person typed. A corrected number keeps their opt-out, but not the old number's 131026."""
    address = contact.address if phone == contact.address else identity.read_address(phone, "phone")
    if contact.phone and identity.is_user_id(address):
        raise Refusal("That is a user id. Give their phone number.", field="phone")
    _check_tags(tags)
    with lock_workspace():
        contact.refresh_from_db()
        if (other := identity.find(address)) and other.pk != contact.pk:
            raise Refusal(f"That number is already {other}'s. Open that contact instead.", field="phone")
        contact.name, contact.tags = name, list(dict.fromkeys(tags))
        contact.save()
        if address != contact.address:
            identity.readdress(contact, address)
            audit.record(actor, "contact.readdressed", f"Changed contact {contact.pk}'s number")


def _check_tags(tags: list[str]) -> None:
    if len(tags) > MAX_TAGS:
        raise Refusal(f"A contact can have {MAX_TAGS} tags. Use a field for values that vary.", field="tags")
