"""The sample shop's rules, and a few carts for one of them to have acted on."""

from collections.abc import Callable
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from campaigns.automations.rules import hearing, running
from campaigns.automations.rules.models import Result
from campaigns.automations.rules.ready_made import RECIPES
from campaigns.automations.rules.saving import create_rule
from campaigns.automations.rules.triggers.shop import AbandonedCheckout
from contacts.checkouts.models import Checkout
from contacts.checkouts.recording import record_checkout
from contacts.models import Contact
from crm.whatsapp.models import Channel, Template
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace

_SIZES = "Our kurtas come in S (36), M (38), L (40) and XL (42), {{first_name|there}}. Shall we keep one aside?"


def remind_of_carts(channel: Channel, actor: Actor, pass_time: Callable[[timedelta], None]) -> None:
    """It takes two hours. `pass_time` sends what is due, hears what came of it, and moves the clock."""
    people = Contact.objects.filter(standing__opted_out_at=None).exclude(name="").exclude(phone="").order_by("pk")
    shoppers = [*people.exclude(opt_in_source="")[:6], *people.filter(opt_in_source="")[:2]]
    for number, shopper in enumerate(shoppers):
        record_checkout(
            f"sample-{number}",
            phone=shopper.phone,
            link=f"https://marigold.example/checkouts/{number}",
            total=Decimal(1790),
            currency="INR",
            products=["Indigo kurta"],
        )

    offer = {"type": "send", "channel": channel.pk, "template": Template.objects.get(name="weekly_offer").pk}
    offer["variables"] = {"1": {"field": "first_name", "fallback": "there"}}
    details = RECIPES["cart_reminder"].details() | {"name": "Sample: cart reminder", "then": [offer]}
    rule = create_rule(actor, **details, skips_frequency_cap=True)
    with lock_workspace():
        hearing.note(rule, AbandonedCheckout().recent(rule.when, timezone.now()))
    Checkout.objects.filter(external_id__in=["sample-1", "sample-4"]).update(completed=True)
    pass_time(timedelta(hours=1))
    while rule.firings.filter(result=Result.WAITING).exists():
        running.run_due(rule.pk)
    pass_time(timedelta(hours=1))


def add_rules(actor: Actor) -> None:
    when = {"type": "keyword", "keywords": ["sizes", "size chart"]}
    then = [{"type": "send", "text": _SIZES}, {"type": "tag", "tag": "Asked about sizes"}]
    create_rule(actor, name="Sample: size chart", when=when, then=then)
    for key in ("away", "another_channel"):
        recipe = RECIPES[key]
        create_rule(actor, **recipe.details() | {"name": f"Sample: {recipe.name.lower()}"}, is_on=False)
