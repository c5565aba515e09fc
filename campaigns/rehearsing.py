"""Sending a campaign's message to a colleague's phone first. The gate judges it like any other."""

from campaigns.previews import is_from_a_field
from campaigns.versions import Message
from contacts import identity
from contacts.models import Contact, Route
from contacts.saving import OptIn, save_contact, set_test_number
from crm.errors import Refusal
from crm.whatsapp.models import Channel
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace
from deliveries import filling, singles
from deliveries.models import Delivery


def send_test(channel: Channel, message: Message, to: str, like: int, actor: Actor) -> Delivery:
    """It is filled in for the contact whose id is `like`. That is why it goes only to a staff test number."""
    colleague = identity.find(identity.read_address(to, "to"))
    if colleague is None or not colleague.is_test_number:
        raise Refusal("A test goes only to a staff test number. An admin can make this one of them.", field="to")
    filling.check(channel, message.template, message.variables, complete=True)
    values = filling.as_json(filling.expressions(message.template, message.variables))
    digest, theirs = Contact.objects.filter(pk=like).values_list("digest", values).first() or (None, None)
    variables = {
        key: theirs[key] if theirs and is_from_a_field(each) else each for key, each in message.variables.items()
    }
    with lock_workspace():
        test = singles.send_message(
            channel, colleague, template=message.template, variables=variables, sent_by=actor.label
        )
        test.filled_for = digest
        test.save(update_fields=["filled_for"])
    return test


def add_test_number(phone: str, actor: Actor) -> None:
    """An admin's word that this is a colleague's phone, and that they agree to tests."""
    with lock_workspace():
        known = identity.find(identity.read_address(phone, "to"))
        opt_in = None if known and known.opt_in_source else OptIn("Staff test number")
        contact, _ = save_contact(phone, route=Route.STAFF, actor=actor, opt_in=opt_in)
        set_test_number(contact, actor, is_test_number=True)
