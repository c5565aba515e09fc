"""From Shopify's customers to contacts, with their tags. Call under lock_workspace()."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from uuid import UUID

from contacts import consent, identity
from contacts.events import announce_tags, announce_tags_in_bulk
from contacts.fields.values import typed_values
from contacts.models import MAX_TAG_LENGTH, Contact, Route, Source, SourceMember
from contacts.shopify.facts import Person, name_key
from contacts.shopify.models import Customer, Newcomer, Store
from contacts.tags import MAX_TAGS
from contacts.traces.models import Trace
from crm.errors import Refusal

NO_PHONE = "It has no usable phone number of the customer's own."
ERASED = "It is about somebody who has been erased."
OUTDATED = "Newer news of it had already arrived."


def customer_with(shopify_id: str) -> Customer:
    """Without an id, a blank one that is never saved."""
    if not shopify_id:
        return Customer()
    customer, _ = Customer.objects.get_or_create(shopify_id=shopify_id)
    if customer.is_redacted:
        raise Refusal(ERASED)
    return customer


def contact_for(store: Store, person: Person, *, as_of: datetime, in_bulk: bool = False) -> Contact | None:
    """Made if need be, without an opt-in. Refuses news from before an erasure, which must not bring them back."""
    return _contact_of(customer_with(person.shopify_id), store, person, as_of=as_of, in_bulk=in_bulk)


def is_stranger(person: Person) -> bool:
    """They have a number, and it is no contact's."""
    return bool(person.phone) and identity.find(person.phone) is None


def is_recipient(contact: Contact, buyer: Person) -> bool:
    """A checkout asks for the shipping address first, so until the billing one comes a gift looks like their own."""
    other = buyer.recipient
    return other is not None and (contact.phone, name_key(contact.name)) == (other.phone, name_key(other.name))


def record_customer(
    store: Store, person: Person, *, updated_at: datetime | None, as_of: datetime, tags: Iterable[str] = ()
) -> Contact | None:
    """`updated_at` is None for an export, which is undated and so gives way to any webhook."""
    in_bulk = updated_at is None
    known = customer_with(person.shopify_id)
    # Shopify reports a customer again when staff touch them or an old order of theirs, which is not their coming back.
    if known.is_erased and not in_bulk and (not person.phone or is_stranger(person)):
        raise Refusal(ERASED)
    is_outdated = bool(known.updated_at and (updated_at is None or updated_at < known.updated_at))
    if is_outdated and not in_bulk:
        raise Refusal(OUTDATED)
    contact = known.contact if is_outdated else _contact_of(known, store, person, as_of=as_of, in_bulk=in_bulk)
    if not is_outdated:
        known.updated_at, known.email_digest = updated_at, _email_digest(person.email)
        if contact:
            _take_details(contact, person, replace_name=not in_bulk)
            # Consent belongs to a number, so a new number is a new contact and not a renumbered one.
            _link(known, contact, in_bulk=in_bulk)
    change_tags(known, tags, present=True, at=updated_at)
    return contact


def change_tags(customer: Customer, tags: Iterable[str], *, present: bool, at: datetime | None) -> None:
    """The latest news of each tag wins. It is kept for a customer whose number is still to come."""
    since = at.timestamp() if at else 0
    named = [tag[:MAX_TAG_LENGTH] for tag in tags if tag]
    news = {tag: [present, since] for tag in named if tag not in customer.tags or customer.tags[tag][1] < since}
    customer.tags |= news
    if customer.shopify_id:
        customer.save()
    if customer.contact:
        _set_tags(customer.contact, news, in_bulk=at is None)


def _contact_of(customer: Customer, store: Store, person: Person, *, as_of: datetime, in_bulk: bool) -> Contact | None:
    if not person.phone:
        return customer.contact if customer.pk else _by_email(person.email)
    contact = identity.find(person.phone) or _add_newcomer(person, as_of)
    if person.name and not contact.name:
        contact.name = person.name
        contact.save(update_fields=["name", "updated_at"])
    listed_on, _ = Source.objects.get_or_create(name=store.list_name)
    member = SourceMember(workspace_id=contact.workspace_id, contact=contact, source=listed_on)
    SourceMember.objects.bulk_create([member], ignore_conflicts=True)
    if customer.contact_id is None:
        _link(customer, contact, in_bulk=in_bulk)
    return contact


def _add_newcomer(person: Person, as_of: datetime) -> Contact:
    if Trace.objects.filter(digest=identity.digest_of(person.phone), erased_at__gte=as_of).exists():
        raise Refusal(ERASED)
    contact = Contact(name=person.name)
    identity.give_address(contact, person.phone)
    contact.save()
    Newcomer.objects.create(contact=contact)
    return contact


def _link(customer: Customer, contact: Contact, *, in_bulk: bool) -> None:
    is_news, customer.contact = customer.contact_id != contact.pk, contact
    if is_news and customer.pk:
        if customer.unsubscribed_at:
            evidence = f"Shopify customer {customer.shopify_id}: unsubscribed, before their number was known"
            consent.opt_out(contact.digest, route=Route.SHOPIFY, at=customer.unsubscribed_at, evidence=evidence)
        customer.unsubscribed_at, customer.is_erased = None, False
        customer.save(update_fields=["contact", "unsubscribed_at", "is_erased"])
        _set_tags(contact, customer.tags, in_bulk=in_bulk)


def _set_tags(contact: Contact, news: dict[str, list[float]], *, in_bulk: bool) -> None:
    before = contact.tags
    after = [tag for tag in dict.fromkeys([*before, *news]) if tag not in news or news[tag][0]][:MAX_TAGS]
    if after != before:
        contact.tags = after
        contact.save(update_fields=["tags", "updated_at"])
        if in_bulk:
            announce_tags_in_bulk({contact.pk: [tag for tag in after if tag not in before]})
        else:
            announce_tags(contact.pk, before, after)


def _take_details(contact: Contact, person: Person, *, replace_name: bool) -> None:
    if replace_name:
        contact.name = person.name or contact.name
    # The workspace may have no room for another field, or have given this name to one of another type.
    with suppress(Refusal):
        contact.fields |= typed_values({"City": person.city})
    contact.save(update_fields=["name", "fields", "updated_at"])


def _email_digest(email: str) -> UUID | None:
    return identity.digest_of(f"email:{email.casefold()}") if email else None


def _by_email(email: str) -> Contact | None:
    known = Customer.objects.filter(email_digest=_email_digest(email), contact__isnull=False).first() if email else None
    return known.contact if known else None
