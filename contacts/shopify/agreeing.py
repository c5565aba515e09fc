"""What the shop says about WhatsApp consent. Email and SMS consent are never read. Call under lock_workspace()."""

from datetime import datetime

from contacts import consent, identity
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


def hear_tick_box(store: Store, contact: Contact, attributes: dict[str, str], at: datetime) -> None:
    """It lifts no opt-out: a cart keeps its tick from before a STOP, and anybody can type a number."""
    value = attributes.get(store.opt_in_attribute.casefold(), "") if store.opt_in_attribute else ""
    # "on" is what a browser sends for a tick box without a value of its own.
    is_ticked = value.casefold() == "on" or read_answer(value) == Answer.YES
    if is_ticked and not contact.opted_in_at and (contact.declined_at is None or contact.declined_at < at):
        evidence = f"The attribute “{store.opt_in_attribute}” was “{value}”"
        consent.record_opt_in(contact, TICKED, route=Route.SHOPIFY, actor=PRODUCT, at=at, evidence=evidence)


def take_exported_answer(contact: Contact, cell: str, actor: Actor, now: datetime) -> None:
    """Shopify writes "no" for whoever was never asked, so that takes back only an earlier export's yes."""
    answer = read_answer(cell)
    if answer == Answer.YES and not contact.opt_in_source and not contact.declined_at:
        consent.record_opt_in(contact, EXPORTED, route=Route.IMPORT, actor=actor)
    elif answer == Answer.NO and contact.opt_in_source == EXPORTED:
        consent.record_no(contact, route=Route.IMPORT, at=now, evidence="", about="Shopify's customer export")


def _opt_out(person: Person, at: datetime, evidence: str) -> None:
    """By digest, so that it holds for somebody who is no contact, or has been erased."""
    if person.phone:
        digest = identity.digest_of(person.phone)
    else:
        linked = Customer.objects.filter(shopify_id=person.shopify_id, contact__isnull=False)
        digest = payloads.needed(linked.values_list("contact__digest", flat=True).first(), "phone_number")
    same = ConsentRecord.objects.filter(digest=digest, action=ConsentAction.OPTED_OUT, route=Route.SHOPIFY, at=at)
    if not same.exists():
        is_known = not person.phone or identity.find(person.phone)
        consent.opt_out(digest, route=Route.SHOPIFY, at=at, evidence=evidence if is_known else "")
