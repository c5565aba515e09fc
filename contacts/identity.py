"""One contact for one person, whichever of their addresses we meet. Call the writers under lock_workspace()."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from contacts import registry, standing
from contacts.importing.models import ImportedContact
from contacts.models import MAX_NAME_LENGTH, Alias, ConsentAction, ConsentRecord, Contact, Route, SourceMember, Standing
from contacts.notes.models import Note
from contacts.phones import InvalidPhone, canonical_phone, locate, phone_from_wa_id
from contacts.tags import MAX_TAGS
from crm.bulk import by_key
from crm.errors import Refusal
from crm.keys import address_digest
from crm.workspaces.audit import PRODUCT
from crm.workspaces.tenancy import current_workspace

# Until then, a message from a number that they gave up is more likely theirs than a new holder's.
RECYCLED_AFTER = timedelta(days=30)

_LATEST_COUNTS = (
    *("declined_at", "retired_at"),
    *("last_delivered_at", "last_read_at", "last_replied_at", "last_clicked_at", "last_order_at"),
)
_USER_ID = re.compile(r"[A-Z]{2}\.[A-Za-z0-9.]{1,132}")
Whose = TypeVar("Whose")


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
    give_address(contact, address)
    contact.save()
    return contact, True


def recognise(addresses: list[str], name: str = "") -> Contact:
    """The contact behind addresses that Meta gave together, made if need be."""
    _release_if_recycled(addresses)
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
    _link(_not_yet_aliases(pairs))


def _not_yet_aliases(pairs: Iterable[tuple[Whose, str]]) -> dict[UUID, tuple[Whose, str]]:
    """The pairs by their address's digest."""
    claims = {digest_of(address): (whose, address) for whose, address in pairs}
    for digest in by_key(Alias).filter(digest__any=claims).values_list("digest", flat=True) if claims else []:
        del claims[digest]
    return claims


def _link(claims: dict[UUID, tuple[int, str]]) -> None:
    for owner in by_key(Contact).filter(digest__any=claims) if claims else []:
        contact_id, _ = claims.pop(owner.digest)
        if not owner.phone and owner.pk != contact_id and (keep := Contact.objects.filter(pk=contact_id).first()):
            merge(keep, owner, on_metas_word=True)
    if not claims:
        return
    workspace = current_workspace()
    main = dict(by_key(Contact).filter(id__any=[pk for pk, _ in claims.values()]).values_list("pk", "digest"))
    Alias.objects.bulk_create(
        Alias(workspace_id=workspace.pk, contact_id=contact_id, address=address, digest=digest)
        for digest, (contact_id, address) in claims.items()
        if contact_id in main
    )
    with_standing = by_key(Standing).filter(digest__any=[*claims, *main.values()]).values_list("digest", flat=True)
    if with_standing:
        standing.level(with_standing)


def link_recipients(pairs: Iterable[tuple[UUID, str]]) -> None:
    """As `link`, by the digest that a message was sent to: that number may have proved not to be the contact's."""
    if new := _not_yet_aliases(pairs):
        recipients = by_key(Contact).filter(digest__any=[sent_to for sent_to, _ in new.values()])
        owners = dict(recipients.values_list("digest", "pk"))
        _link({digest: (owners[sent_to], address) for digest, (sent_to, address) in new.items() if sent_to in owners})


def readdress(contact: Contact, address: str) -> None:
    """Messages go to `address` from now on. The earlier one still finds them, until somebody else has it."""
    if address == contact.address:
        return
    if given_up := _former_number(address).exclude(contact=contact).first():
        release(given_up)
    other = find(address)
    if other and other.pk != contact.pk:
        merge(contact, other, on_metas_word=True)
    if address != contact.address:
        _move(contact, address, left_at=timezone.now() if contact.phone else None)
    with standing.changing([contact.digest]) as standings:
        # It was the old number that could not be reached.
        standings[contact.digest].unreachable_at = None
    for step in registry.merge_steps:
        step(contact, contact)


def release(alias: Alias) -> None:
    """The number is somebody else's now. An opt-out stays on both, and the proof of consent goes with the contact."""
    lines = ConsentRecord.objects.filter(digest=alias.digest)
    carry_ledger(lines, alias.contact.digest, private=lines, why="The number passed to somebody else")
    alias.delete()


def carry_ledger(lines: QuerySet[ConsentRecord], to: UUID, *, private: QuerySet[ConsentRecord], why: str) -> None:
    """Copy lines to the person's own address. The `private` ones are blanked where they were."""
    copies = list(lines.order_by("pk"))
    agreed_at = {line.digest for line in copies if line.action == ConsentAction.OPTED_IN}
    private.exclude(evidence="", source="").update(evidence="", source="")
    for line in copies:
        line.pk, line.digest = None, to
    ConsentRecord.objects.bulk_create(copies)
    for digest in agreed_at:
        ConsentRecord.objects.create(
            digest=digest, action=ConsentAction.WITHDRAWN, route=Route.STAFF, evidence=why, recorded_by=PRODUCT.label
        )


def merge(keep: Contact, drop: Contact, *, on_metas_word: bool = False) -> None:
    """Make one person of two contacts. `keep`'s values win, except that the stricter consent does.

    Only on Meta's word that they are one does a later yes or reply of one lift the other's "no" or retirement.
    """
    takes_number = bool(drop.phone and not keep.phone)
    reached_at = Standing.objects.filter(digest=(drop if takes_number else keep).digest)
    unreachable_at = reached_at.values_list("unreachable_at", flat=True).first()
    keep.name = keep.name or drop.name
    keep.tags = list(dict.fromkeys([*keep.tags, *drop.tags]))[:MAX_TAGS]
    keep.fields = drop.fields | keep.fields
    keep.created_at = min(keep.created_at, drop.created_at)
    keep.first_delivered_at = min(filter(None, [keep.first_delivered_at, drop.first_delivered_at]), default=None)
    keep.is_test_number = (drop if takes_number else keep).is_test_number
    for time in _LATEST_COUNTS:
        setattr(keep, time, max(filter(None, [getattr(keep, time), getattr(drop, time)]), default=None))
    if drop.opt_in_source and not keep.opted_in_at and (drop.opted_in_at or not keep.opt_in_source):
        keep.opt_in_source, keep.opted_in_at = drop.opt_in_source, drop.opted_in_at
    if on_metas_word and keep.retired_at and keep.last_replied_at and keep.last_replied_at > keep.retired_at:
        keep.retired_at = None
    if on_metas_word and keep.declined_at and keep.opted_in_at and keep.opted_in_at > keep.declined_at:
        keep.declined_at = None
    elif keep.declined_at:
        keep.opt_in_source, keep.opted_in_at = "", None
    keep.save()

    for step in registry.merge_steps:
        step(keep, drop)
    _move_own_rows(keep, drop)
    drop.delete()
    if takes_number:
        _move(keep, drop.phone)
        for step in registry.merge_steps:
            step(keep, keep)
    with standing.changing([keep.digest]) as standings:
        # This one is about the number that messages go to, not about the person.
        standings[keep.digest].unreachable_at = unreachable_at


def _move_own_rows(keep: Contact, drop: Contact) -> None:
    shared_sources = SourceMember.objects.filter(contact=keep).values("source")
    SourceMember.objects.filter(contact=drop).exclude(source__in=shared_sources).update(contact=keep)
    # So that undoing an import still takes back the opt-in that it gave.
    shared_imports = ImportedContact.objects.filter(contact=keep).values("job")
    imported = ImportedContact.objects.filter(contact=drop).exclude(job__in=shared_imports)
    imported.filter(changes__isnull=True).update(changes={"updated_at": str(keep.updated_at)})
    imported.update(contact=keep, is_new=False)
    Note.objects.filter(contact=drop).update(contact=keep)
    Alias.objects.filter(contact=drop).update(contact=keep)
    Alias.objects.create(contact=keep, address=drop.address, digest=drop.digest)


def _move(contact: Contact, address: str, left_at: datetime | None = None) -> None:
    Alias.objects.filter(digest=digest_of(address)).delete()
    Alias.objects.create(contact=contact, address=contact.address, digest=contact.digest, left_at=left_at)
    give_address(contact, address)
    contact.save()


def _former_number(address: str) -> QuerySet[Alias]:
    return Alias.objects.filter(digest=digest_of(address), left_at__isnull=False)


def _release_if_recycled(addresses: list[str]) -> None:
    """Who writes from a number that a contact gave up? Their user id tells, or else the time that has passed."""
    alias = _former_number(addresses[0]).first()
    if alias is None or alias.left_at is None:
        return
    theirs = set(filter(is_user_id, alias.contact.aliases.values_list("address", flat=True)))
    given = set(filter(is_user_id, addresses))
    if not given & theirs and ((given and theirs) or timezone.now() - alias.left_at > RECYCLED_AFTER):
        release(alias)


def give_address(contact: Contact, address: str) -> None:
    contact.digest = digest_of(address)
    if is_user_id(address):
        contact.user_id, contact.country = address, address[:2]
    else:
        contact.phone = address
        contact.country, contact.timezone = locate(address)
