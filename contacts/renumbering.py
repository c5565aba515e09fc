"""Staff changing a contact's number: because they have a new one, or because it was mistyped."""

from django.db.models import Q

from contacts import identity, registry, standing
from contacts.models import Alias, ConsentAction, ConsentRecord, Contact, Route
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace

# What came by any other route came from whoever holds the phone.
_FROM_THE_BUSINESS = Q(route__in=[Route.IMPORT, Route.API, Route.STAFF, Route.LIST])
_A_YES = Q(action__in=[ConsentAction.OPTED_IN, ConsentAction.RESUMED])
_ABOUT_THE_OPT_IN = [ConsentAction.OPTED_IN, ConsentAction.DECLINED, ConsentAction.WITHDRAWN]
_STOPS = ("opted_out_at", "blocked_at", "review_since")
# WhatsApp's own spelling of a number differs from it only near the start.
_SAME_ENDING = 7


def change_number(contact: Contact, address: str, actor: Actor, *, was_mistyped: bool) -> None:
    """Either way an opt-out holds at both numbers, and the old number's 131026 is left behind."""
    if address == contact.address:
        return
    if identity.is_user_id(address):
        raise Refusal("That is a user id. Give their phone number.", field="phone")
    with lock_workspace():
        if (other := identity.find(address)) and other.pk != contact.pk:
            raise Refusal(f"That number is already {other}'s. If they are one person, merge the two.", field="phone")
        # An admin vouched for the old number, not for this one.
        contact.is_test_number = False
        if was_mistyped and contact.phone:
            _correct(contact, address)
            audit.record(actor, "contact.corrected", f"Corrected contact {contact.pk}'s mistyped number")
        else:
            identity.readdress(contact, address)
            audit.record(actor, "contact.readdressed", f"Changed contact {contact.pk}'s number")


def forget_number(alias: Alias, actor: Actor) -> None:
    """One of a contact's other numbers is not theirs any more."""
    with lock_workspace():
        identity.release(alias)
        audit.record(actor, "contact.number_forgotten", f"Removed one of contact {alias.contact_id}'s other numbers")


def _correct(contact: Contact, address: str) -> None:
    """The wrong number is a stranger's, and so is all that WhatsApp has told us about it."""
    earlier = Contact.objects.get(pk=contact.pk).known_standing
    strangers = [alias for alias in contact.aliases.all() if _came_with_the_number(alias, contact)]
    lines = ConsentRecord.objects.filter(digest__in=[contact.digest, *(alias.digest for alias in strangers)])
    Alias.objects.filter(Q(pk__in=[alias.pk for alias in strangers]) | Q(digest=identity.digest_of(address))).delete()

    if lines.filter(_A_YES & ~_FROM_THE_BUSINESS, source=contact.opt_in_source).exists():
        own = lines.filter(_FROM_THE_BUSINESS, action__in=_ABOUT_THE_OPT_IN).order_by("pk").last()
        agreed = own and own.action == ConsentAction.OPTED_IN
        contact.opt_in_source, contact.opted_in_at = (own.source, own.at) if own and agreed else ("", None)
    contact.first_delivered_at = contact.last_delivered_at = None
    contact.last_read_at = contact.last_replied_at = contact.last_clicked_at = None
    identity.give_address(contact, address)
    contact.save()
    carried, private = lines.exclude(_A_YES & ~_FROM_THE_BUSINESS), lines.filter(_FROM_THE_BUSINESS)
    identity.carry_ledger(carried, contact.digest, private=private, why="The number was mistyped")

    with standing.changing([contact.digest]) as standings:
        corrected = standings[contact.digest]
        if earlier.opted_out_at and not corrected.is_firmly_opted_out:
            corrected.opt_out_route = earlier.opt_out_route
        for stop in _STOPS:
            setattr(corrected, stop, getattr(corrected, stop) or getattr(earlier, stop))
    for step in registry.correction_steps:
        step(contact)


def _came_with_the_number(alias: Alias, contact: Contact) -> bool:
    if identity.is_user_id(alias.address):
        return alias.address != contact.user_id
    return alias.address[-_SAME_ENDING:] == contact.phone[-_SAME_ENDING:]
