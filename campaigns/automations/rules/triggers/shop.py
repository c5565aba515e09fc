"""Triggers that the shop's own systems report."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from campaigns.automations.rules import parts
from campaigns.automations.rules.api_events import API_EVENT, MAX_NAME_LENGTH, MAX_VALUES
from campaigns.automations.rules.models import ApiEvent, Firing
from campaigns.automations.rules.parts import Settings, Spec
from campaigns.automations.rules.triggers.base import DRY_RUN_PERIOD, MOST_IN_A_DRY_RUN, Happening, Trigger
from contacts.checkouts.models import Checkout
from contacts.checkouts.recording import unbought
from contacts.events import CHECKOUT_RECORDED, ORDER_RECORDED
from contacts.fields.values import as_text
from contacts.orders.models import Order, amount_in_words
from crm.text import counted

_BASKET = {"total": ("Total", "1,490.00 INR"), "products": ("Products", "Indigo kurta and 1 more")}
_PAYMENTS = {"cash_on_delivery": "Cash on delivery", "other": "Anything but cash on delivery"}


def order_values(order: Order) -> dict[str, str]:
    lines = sorted(order.lines.all(), key=lambda line: line.pk)
    return {
        "order_number": str(order),
        "total": order.amount,
        "products": _in_short([each.product for each in lines]),
        "order_link": order.status_link,
        "order_path": _after_the_host(order.status_link),
    }


class OrderSettings(Settings):
    payment = serializers.ChoiceField(
        list(_PAYMENTS), label="Paid by", required=False, style={"choices": lambda: _PAYMENTS, "blank": "Any method"}
    )


class Ordered(Trigger):
    area = "orders"
    type, label, settings = "order", "someone places an order", OrderSettings
    kind = ORDER_RECORDED
    values = {
        "order_number": ("Order number", "#1042"),
        **_BASKET,
        "order_link": ("Order page", "https://shop.example/orders/a1b2"),
        "order_path": ("End of the order page's link, for a button", "orders/a1b2"),
    }
    may_echo, withdraws = False, True

    def words(self, spec: Spec) -> str:
        return f"{self.label}, paying by {_PAYMENTS[spec['payment']].lower()}" if "payment" in spec else self.label

    def miss(self, when: Spec, happening: Happening) -> str:
        payment = happening.facts.get("payment", "other")
        return "" if when.get("payment", payment) == payment else "It is paid for in another way."

    def happenings(self, payload: dict[str, Any]) -> list[Happening]:
        orders = Order.objects.filter(pk=payload["order_id"])
        return self._of(orders, in_bulk=payload["is_backfill"]) if payload["is_new"] else []

    def recent(self, when: Spec, now: datetime) -> list[Happening]:
        return [each for each in self._of(Order.objects.all()) if each.at > now - DRY_RUN_PERIOD]

    def lapse(self, when: Spec, firing: Firing) -> str:
        stands = Order.objects.filter(pk=firing.facts["order"], cancelled=False).exists()
        return "" if stands else "The order was cancelled."

    def _of(self, orders: QuerySet[Order], *, in_bulk: bool = False) -> list[Happening]:
        return [
            Happening(
                order.contact_id,
                f"order:{order.pk}",
                order.placed_at,
                f"Placed order {order} for {order.amount}",
                order_values(order),
                {"order": order.pk, "payment": "cash_on_delivery" if order.cash_on_delivery else "other"},
                in_bulk,
            )
            for order in orders.filter(cancelled=False).prefetch_related("lines").order_by("-pk")[:MOST_IN_A_DRY_RUN]
        ]


class CheckoutSettings(Settings):
    after_minutes = serializers.IntegerField(
        label="Minutes without a purchase", min_value=1, max_value=14 * 24 * 60, default=60
    )


class AbandonedCheckout(Trigger):
    area = "orders"
    type, label, settings = "abandoned_checkout", "someone leaves a checkout", CheckoutSettings
    kind = CHECKOUT_RECORDED
    values = {
        **_BASKET,
        "checkout_link": ("Checkout link", "https://shop.example/checkouts/a1b2"),
        "checkout_path": ("End of the checkout link, for a button", "checkouts/a1b2"),
    }
    may_echo, is_marketing, withdraws = False, True, True

    def words(self, spec: Spec) -> str:
        hours, minutes = divmod(spec["after_minutes"], 60)
        wait = counted(spec["after_minutes"], "minute") if minutes else counted(hours, "hour")
        return f"someone leaves a checkout, and has not bought {wait} later"

    def delay(self, when: Spec) -> timedelta:
        return timedelta(minutes=when["after_minutes"])

    def happenings(self, payload: dict[str, Any]) -> list[Happening]:
        return self._of(Checkout.objects.filter(pk=payload["checkout_id"]), in_bulk=payload["is_backfill"])

    def recent(self, when: Spec, now: datetime) -> list[Happening]:
        return self._of(unbought().filter(active_at__gt=now - DRY_RUN_PERIOD))

    def lapse(self, when: Spec, firing: Firing) -> str:
        checkout = unbought().filter(pk=firing.facts["checkout"]).first()
        if checkout is None:
            return "They bought."
        if checkout.contact_id != firing.contact_id:
            return "The checkout was given another phone number."
        later = Checkout.objects.filter(contact=checkout.contact_id, active_at__gt=checkout.active_at)
        return "They began another checkout." if later.exists() else ""

    def _of(self, checkouts: QuerySet[Checkout], *, in_bulk: bool = False) -> list[Happening]:
        found = []
        for checkout in checkouts.filter(completed=False).order_by("-pk")[:MOST_IN_A_DRY_RUN]:
            values = {
                "total": "" if checkout.total is None else amount_in_words(checkout.total, checkout.currency),
                "products": _in_short(checkout.products),
                "checkout_link": checkout.link,
                "checkout_path": _after_the_host(checkout.link),
            }
            summary = f"Left a checkout with {values['products']}" if checkout.products else "Left a checkout"
            occasion, facts = f"checkout:{checkout.pk}", {"checkout": checkout.pk}
            found.append(Happening(checkout.contact_id, occasion, checkout.active_at, summary, values, facts, in_bulk))
        return found


class EventSettings(Settings):
    name = serializers.CharField(
        label="The event's name", max_length=MAX_NAME_LENGTH, help_text="As your system posts it to /api/v1/events/."
    )
    data_keys = parts.texts_field(
        "Values that it carries",
        most=MAX_VALUES,
        length=MAX_NAME_LENGTH,
        required=False,
        help_text="Optional. The keys of its data, so that the editor can offer them for a message.",
    )


class FromApi(Trigger):
    area = "automations"
    type, label, settings = "event", "your system posts an event", EventSettings
    kind = API_EVENT
    has_any_values = True

    def words(self, spec: Spec) -> str:
        return f"your system posts the event “{spec['name']}”"

    def values_of(self, when: Spec) -> dict[str, tuple[str, str]]:
        return {key: (key, key) for key in when.get("data_keys", [])}

    def happenings(self, payload: dict[str, Any]) -> list[Happening]:
        return self._of(ApiEvent.objects.filter(pk=payload["event_id"]), in_bulk=payload["is_backfill"])

    def recent(self, when: Spec, now: datetime) -> list[Happening]:
        return self._of(ApiEvent.objects.filter(name=when["name"].casefold(), at__gt=now - DRY_RUN_PERIOD))

    def miss(self, when: Spec, happening: Happening) -> str:
        return "" if happening.facts["name"] == when["name"].casefold() else "It is another event."

    def _of(self, events: QuerySet[ApiEvent], *, in_bulk: bool = False) -> list[Happening]:
        return [
            Happening(
                event.contact_id,
                f"event:{event.pk}",
                event.at,
                f"The event “{event}”",
                {key: as_text(value) for key, value in event.data.items() if value is not None},
                {"name": event.name},
                in_bulk,
            )
            for event in events.order_by("-pk")[:MOST_IN_A_DRY_RUN]
        ]


def _in_short(products: list[str]) -> str:
    return f"{products[0]} and {len(products) - 1} more" if len(products) > 1 else "".join(products)


def _after_the_host(link: str) -> str:
    return link.partition("://")[2].partition("/")[2]
