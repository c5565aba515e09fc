"""The trigger for a Shopify order's parcel."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from campaigns.automations.rules.models import Firing
from campaigns.automations.rules.parts import Settings, Spec
from campaigns.automations.rules.triggers.base import DRY_RUN_PERIOD, MOST_IN_A_DRY_RUN, Happening, Trigger
from campaigns.automations.rules.triggers.shop import Ordered, order_values
from contacts.shopify.fulfilments import PROGRESSED
from contacts.shopify.models import Fulfilment, Progress

_LATER_STEPS = {"out_for_delivery": "Is out for delivery", "delivered": "Is delivered"}


class FulfilmentSettings(Settings):
    parcel = serializers.ChoiceField(
        list(_LATER_STEPS),
        label="When the parcel",
        required=False,
        help_text="The later steps need a carrier that reports them to Shopify.",
        style={"choices": lambda: _LATER_STEPS, "blank": "Is shipped"},
    )


class Fulfilled(Trigger):
    area = "orders"
    type, label, settings = "fulfilment", "a Shopify order is shipped or delivered", FulfilmentSettings
    kind = PROGRESSED
    values = {
        **Ordered.values,
        "carrier": ("Carrier", "Blue Dart"),
        "tracking_number": ("Tracking number", "75012345678"),
        "tracking_link": ("Tracking link", "https://carrier.example/track/75012345678"),
    }
    may_echo, withdraws = False, True

    def words(self, spec: Spec) -> str:
        return f"a Shopify order is {_awaited(spec).label.lower()}"

    def happenings(self, payload: dict[str, Any]) -> list[Happening]:
        return self._of(Fulfilment.objects.filter(pk=payload["fulfilment_id"]))

    def recent(self, when: Spec, now: datetime) -> list[Happening]:
        reached = Fulfilment.objects.filter(progress__gte=_awaited(when), progressed_at__gt=now - DRY_RUN_PERIOD)
        return self._of(reached, as_at=_awaited(when))

    def miss(self, when: Spec, happening: Happening) -> str:
        return "" if happening.facts["progress"] == _awaited(when) else "The parcel is at another step."

    def lapse(self, when: Spec, firing: Firing) -> str:
        parcel = _live(Fulfilment.objects.filter(pk=firing.facts["fulfilment"])).first()
        if parcel is None:
            return "The parcel or its order was cancelled."
        return "The parcel has since moved on." if parcel.progress > firing.facts["progress"] else ""

    def _of(self, parcels: QuerySet[Fulfilment], as_at: Progress | None = None) -> list[Happening]:
        found = []
        newest = _live(parcels).select_related("order").prefetch_related("order__lines").order_by("-pk")
        for parcel in newest[:MOST_IN_A_DRY_RUN]:
            order, progress = parcel.order, as_at or Progress(parcel.progress)
            assert order is not None
            values = order_values(order) | {
                "carrier": parcel.carrier,
                "tracking_number": parcel.tracking_number,
                "tracking_link": parcel.tracking_link or order.status_link,
            }
            summary = f"Order {order} was {progress.label.lower()}"
            occasion, facts = f"fulfilment:{parcel.pk}:{progress}", {"fulfilment": parcel.pk, "progress": int(progress)}
            found.append(Happening(order.contact_id, occasion, parcel.progressed_at, summary, values, facts))
        return found


def _awaited(when: Spec) -> Progress:
    return Progress[when.get("parcel", "shipped").upper()]


def _live(parcels: QuerySet[Fulfilment]) -> QuerySet[Fulfilment]:
    return parcels.filter(is_cancelled=False, order__cancelled=False)
