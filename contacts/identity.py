"""One contact for one person, whichever of their addresses we meet. Call the writers under lock_workspace()."""

import re
from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

from contacts import registry, standing
from contacts.models import MAX_NAME_LENGTH, Alias, Contact, SourceMember, Standing
from contacts.phones import InvalidPhone, canonical_phone, locate, phone_from_wa_id
from crm.errors import Refusal
from crm.keys import address_digest
from crm.workspaces.tenancy import current_workspace

_USER_ID = re.compile(r"[A-Z]{2}\.[A-Za-z0-9.]{1,132}")


def digest_of(address: str) -> UUID:
    return address_digest(current_workspace().pk, address)


def is_user_id(text: str) -> bool:
    return _USER_ID.fullmatch(text) is not None


def read_address(text: str, field: str) -> str:
    """A typed phone number in its canonical form, or a user id as it is."""
    if is_user_id(text):
        return text
    try:
        return canonical_phone(text, current_workspace().country)
    except InvalidPhone as problem:
        # Somebody who has written in is known by Meta's word, even if libphonenumber has never heard of the number.
        vouched_for = phone_from_wa_id(text.strip())
        if vouched_for and find(vouched_for):
            return vouched_for
        raise Refusal(str(problem), field=field, code=problem.cause) from None


def addresses_from_meta(wa_id: str, user_id: str) -> list[str]:
    """The usable ones, phone first."""
    return [address for address in (phone_from_wa_id(wa_id), is_user_id(user_id) and user_id) if address]


def find(address: str) -> Contact | None:
    digest = digest_of(address)
    return Contact.objects.filter(digest=digest).first() or Contact.objects.filter(aliases__digest=digest).first()


def find_typed(text: str) -> Contact | None:
    """The contact with a number however it is written, in a form or in an address bar."""
    # A plus that was not escaped in an address arrives as a space.
    readings = [f"+{text.strip()}", text.strip()] if text.startswith(" ") else [text.strip()]
    for reading in readings:
        with suppress(Refusal):
            if contact := find(read_address(reading, "phone")):
                return contact
    return None


def find_or_create(address: str) -> tuple[Contact, bool]:
    if contact := find(address):
        return contact, False
    contact = Contact()
    _give_address(contact, address)
    contact.save()
    return contact, True


def recognise(addresses: list[str], name: str = "") -> Contact:
    """The contact behind addresses that Meta gave together, made if need be."""
    contact = next(filter(None, map(find, addresses)), None)
    # A user id that we know with another phone number is no proof that the two numbers are one person.
    if contact is None or (contact.phone and not is_user_id(addresses[0]) and find(addresses[0]) is None):
        contact, _ = find_or_create(addresses[0])
    if not contact.phone and not is_user_id(addresses[0]):
        readdress(contact, addresses[0])
    link((contact.pk, address) for address in addresses)
    contact.refresh_from_db()
    if name.strip() and not contact.name:
        contact.name = name.strip()[:MAX_NAME_LENGTH]
        contact.save(update_fields=["name", "updated_at"])
    return contact


def link(pairs: Iterable[tuple[int, str]]) -> None:
    """Meta says that each address belongs to the contact with that id."""
    claims = {digest_of(address): (contact_id, address) for contact_id, address in pairs}
    for digest in Alias.objects.filter(digest__in=claims).values_list("digest", flat=True):
        del claims[digest]
    for owner in Contact.objects.filter(digest__in=claims):
        contact_id, _ = claims.pop(owner.digest)
        if not owner.phone and owner.pk != contact_id and (keep := Contact.objects.filter(pk=contact_id).first()):
            merge(keep, owner)
    if not claims:
        return
    workspace = current_workspace()
    main = dict(Contact.objects.filter(pk__in=[pk for pk, _ in claims.values()]).values_list("pk", "digest"))
    Alias.objects.bulk_create(
        Alias(workspace=workspace, contact_id=contact_id, address=address, digest=digest)
        for digest, (contact_id, address) in claims.items()
        if contact_id in main
    )
    with_standing = Standing.objects.filter(digest__in=[*claims, *main.values()]).values_list("digest", flat=True)
    if with_standing:
        standing.level(with_standing)


def readdress(contact: Contact, address: str) -> None:
    """Messages go to `address` from now on. The earlier one still finds them."""
    if address == contact.address:
        return
    other = find(address)
    if other and other.pk != contact.pk:
        merge(contact, other)
    Alias.objects.filter(digest=digest_of(address)).delete()
    Alias.objects.create(contact=contact, address=contact.address, digest=contact.digest)
    _give_address(contact, address)
    contact.save()
    with standing.changing([contact.digest]) as standings:
        # It was the old number that could not be reached.
        standings[contact.digest].unreachable_at = None
    for step in registry.merge_steps:
        step(contact, contact)


def merge(keep: Contact, drop: Contact) -> None:
    """Make one person of two contacts. `keep`'s values win, except that the stricter consent does."""
    keep.name = keep.name or drop.name
    keep.tags = list(dict.fromkeys([*keep.tags, *drop.tags]))
    keep.fields = drop.fields | keep.fields
    for time in (
        "declined_at",
        "last_delivered_at",
        "last_read_at",
        "last_replied_at",
        "last_clicked_at",
        "last_order_at",
    ):
        setattr(keep, time, max(filter(None, [getattr(keep, time), getattr(drop, time)]), default=None))
    keep.first_delivered_at = min(filter(None, [keep.first_delivered_at, drop.first_delivered_at]), default=None)
    if drop.opt_in_source and not keep.opted_in_at and (drop.opted_in_at or not keep.opt_in_source):
        keep.opt_in_source, keep.opted_in_at = drop.opt_in_source, drop.opted_in_at
    if keep.declined_at and keep.opted_in_at and keep.opted_in_at > keep.declined_at:
        keep.declined_at = None
    elif keep.declined_at:
        keep.opt_in_source, keep.opted_in_at = "", None
    keep.save()

    for step in registry.merge_steps:
        step(keep, drop)
    shared_sources = SourceMember.objects.filter(contact=keep).values("source")
    SourceMember.objects.filter(contact=drop).exclude(source__in=shared_sources).update(contact=keep)
    Alias.objects.filter(contact=drop).update(contact=keep)
    Alias.objects.create(contact=keep, address=drop.address, digest=drop.digest)
    drop.delete()
    standing.level([keep.digest])


def _give_address(contact: Contact, address: str) -> None:
    contact.digest = digest_of(address)
    if is_user_id(address):
        contact.user_id, contact.country = address, address[:2]
    else:
        contact.phone = address
        contact.country, contact.timezone = locate(address)
