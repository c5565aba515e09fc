"""How the outbox, erasing and merging reach Shopify's rows."""

from django.db.models import QuerySet

from contacts import registry
from contacts.models import Contact
from contacts.shopify import applying, intake, privacy
from contacts.shopify.history import loading
from contacts.shopify.models import Customer, Newcomer, SeenOrder
from crm.events.subscribers import subscribe


def _erase(contacts: QuerySet[Contact]) -> None:
    SeenOrder.objects.filter(order__contact__in=contacts).update(is_erased=True)
    Customer.objects.filter(contact__in=contacts).update(is_erased=True, contact=None, tags={}, email_digest=None)


def _merge(keep: Contact, drop: Contact) -> None:
    Customer.objects.filter(contact=drop).update(contact=keep)
    if not Newcomer.objects.filter(contact=drop).exists():
        Newcomer.objects.filter(contact=keep).delete()


registry.steps_before_erasing.append(applying.apply_waiting_consent)
registry.erase_steps.append(_erase)
registry.merge_steps.append(_merge)
subscribe(intake.RECEIVED, "contacts.shopify.applying.apply_webhook")
subscribe(privacy.SHOP_REDACTED, "contacts.shopify.privacy.erase_some_of_the_shop")
subscribe(loading.STEP_DUE, "contacts.shopify.history.loading.take_step")
