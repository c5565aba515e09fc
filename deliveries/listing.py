"""Deliveries made ready for a page."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from crm.whatsapp import content
from deliveries.models import Delivery
from deliveries.reasons import Reason, ready_to_explain, reason_for


@dataclass(frozen=True)
class Shown:
    delivery: Delivery
    why: Reason

    @property
    def preview(self) -> content.Preview:
        if content.is_removed(self.delivery.content):
            return content.free_form_preview(None, content.REMOVED_WORDS)
        if self.delivery.template:
            return content.preview(self.delivery.template, self.delivery.variables)
        return content.free_form_preview(self.delivery.content, self.delivery.text)


def for_a_page(deliveries: QuerySet[Delivery]) -> QuerySet[Delivery]:
    return ready_to_explain(deliveries).prefetch_related("contact", "source")


def shown(deliveries: Iterable[Delivery]) -> list[Shown]:
    now = timezone.now()
    return [Shown(delivery, reason_for(delivery, now)) for delivery in deliveries]
