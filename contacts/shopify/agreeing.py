"""What the shop says about WhatsApp consent. Email and SMS consent are never read. Call under lock_workspace()."""

from datetime import datetime

from django.db.models import Q

from contacts import consent, identity
from contacts.checkouts.models import Checkout
from contacts.importing.cells import Answer, read_answer
from contacts.models import ConsentAction, ConsentRecord, Contact, Route
from contacts.shopify import payloads, people
from contacts.shopify.facts import Address, Person, own_phone
from contacts.shopify.models import Customer, Store
from contacts.shopify.payloads import Body
from crm.errors import Refusal
from crm.workspaces.audit import PRODUCT, Actor

SUBSCRIBED = "WhatsApp marketing in Shopify"
TICKED = "The WhatsApp tick box at the Shopify checkout"
EXPORTED = "“Accepts WhatsApp Marketing” in Shopify's customer export"


def hear_consent(store: Store, body: Body, received_at: datetime) -> None:
    given = payloads.part(body["whats_app_marketing_consent"])
    state, at = payloads.text(given.get("state")).lower(), payloads.moment(given.get("updated_at"))
    where = payloads.text(given.get("collected_from")).lower()
    phone = own_phone("", [payloads.text(body.get("phone_number"))], Address(), [])
    person = Person(payloads.id_in(body["customer_id"]), phone=phone)
    evidence = f"Shopify customer {person.shopify_id}: {state}, collected from “{where or 'unknown'}”"
    if state == "unsubscribed":
        _opt_out(person, at or received_at, evidence)
    elif state != "subscribed":
        raise Refusal("They have neither subscribed nor unsubscribed.")
    elif phone and (contact := people.contact_for(store, person, as_of=at or received_at)):
        # Staff and apps can subscribe somebody too, which Shopify marks "other". That is not their own yes.
        if at and where == "shopify":
            consent.resume(contact.digest, route=Route.SHOPIFY, at=at, evidence=evidence)
        if at or not contact.declined_at:
            consent.record_opt_in(contact, SUBSCRIBED, route=Route.SHOPIFY, actor=PRODUCT, at=at, evidence=evidence)
    else:
        raise Refusal(people.NO_PHONE)


def hear_tick_box(
    store: Store, buyer: Contact | None, attributes: dict[str, str], at: datetime, checkout: Checkout | None
) -> None:
    """It lifts no opt-out: a cart keeps its tick from before a STOP, and anybody can type a number.

    `checkout` is as it was before this news, so its contact is whoever had the tick until now.
    """
    if not store.opt_in_attribute:
        return
    value = attributes.get(store.opt_in_attribute.casefold(), "")
    # "on" is what a browser sends for a tick box without a value of its own.
    is_ticked = value.casefold() == "on" or read_answer(value) == Answer.YES
    about = f"Shopify checkout {checkout.pk}" if checkout else ""
    if checkout and (checkout.contact != buyer or not is_ticked):
        why = "The number proved not to be the buyer's" if is_ticked else "The box was unticked"
        consent.withdraw_opt_in(checkout.contact, route=Route.SHOPIFY, about=about, why=why)
    if buyer and is_ticked and not buyer.opted_in_at and (buyer.declined_at is None or buyer.declined_at < at):
        evidence = f"The attribute “{store.opt_in_attribute}” was “{value}”"
        consent.record_opt_in(buyer, TICKED, route=Route.SHOPIFY, actor=PRODUCT, at=at, evidence=evidence, about=about)


def take_exported_answer(contact: Contact, cell: str, actor: Actor, now: datetime) -> None:
    """Shopify writes "no" for whoever was never asked, so that takes back only an earlier export's yes."""
    answer = read_answer(cell)
    if answer == Answer.YES and not contact.opt_in_source and not contact.declined_at:
        consent.record_opt_in(contact, EXPORTED, route=Route.IMPORT, actor=actor)
    elif answer == Answer.NO and contact.opt_in_source == EXPORTED:
        consent.record_no(contact, route=Route.IMPORT, at=now, evidence="", about="Shopify's customer export")


def _opt_out(person: Person, at: datetime, evidence: str) -> None:
    """By digest, so that it holds for somebody who is no contact, or has been erased."""
    address = person.phone
    if not address:
        customer = people.customer_with(payloads.needed(person.shopify_id, "customer_id"))
        if customer.contact is None:
            customer.unsubscribed_at = max(at, customer.unsubscribed_at or at)
            customer.save(update_fields=["unsubscribed_at"])
            return
        address = customer.contact.address
    digest = identity.digest_of(address)
    same = ConsentRecord.objects.filter(digest=digest, action=ConsentAction.OPTED_OUT, route=Route.SHOPIFY, at=at)
    if not same.exists():
        gone = Customer.objects.filter(Q(is_erased=True) | Q(is_redacted=True), shopify_id=person.shopify_id)
        consent.opt_out(
            digest,
            route=Route.SHOPIFY,
            at=at,
            evidence="" if people.is_stranger(person) else evidence,
            address="" if gone.exists() else address,
        )
