"""How the packages below reach rules."""

from functools import partial

from django.db.models import QuerySet

from campaigns.automations.rules import hearing, own_messages, saving
from campaigns.automations.rules.models import ApiEvent, Firing
from campaigns.automations.rules.triggers import TRIGGERS
from campaigns.automations.rules.triggers.messages import RECEIVED
from campaigns.studio import uses
from contacts import registry
from contacts.models import Contact
from crm.events.subscribers import subscribe
from deliveries import answerers, own_buttons
from deliveries.sending import withdrawing


def _erase(contacts: QuerySet[Contact]) -> None:
    Firing.unscoped.filter(contact_id__in=contacts.values("pk")).delete()


def _merge(keep: Contact, drop: Contact) -> None:
    Firing.objects.filter(contact_id=drop.pk).update(contact_id=keep.pk)
    ApiEvent.objects.filter(contact=drop).update(contact=keep)


registry.erase_steps.append(_erase)
registry.merge_steps.append(_merge)
answerers.register(own_messages.has_answered)
own_buttons.purposes.append(own_messages.is_for_opting_out)
withdrawing.steps.append(own_messages.withdraw_before_sending)
uses.register(saving.uses_of)
for kind in {trigger.kind for trigger in TRIGGERS.values() if trigger.kind}:
    handler = "hear_message" if kind == RECEIVED else "hear"
    subscribe(kind, f"{hearing.__name__}.{handler}", only_if=partial(hearing.topics_wanted, kind))
