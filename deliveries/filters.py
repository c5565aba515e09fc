"""The ways to narrow a list of messages, shared by the page, the export and the API."""

from datetime import timedelta
from typing import Any

import django_filters as filters
from django.db.models import Q, QuerySet

from contacts import identity
from crm.api.filters import TimeFilter, WholeNumberFilter
from deliveries.models import Delivery, Status, Tally
from deliveries.outcomes import Outcome, with_outcome
from deliveries.tallying import QUICK_TO_GATHER, gathered, local_date, tallies, within

_MILESTONES = {
    "sent": ("Sent", ~Q(attempted_at=None)),
    "replied": ("Replied", ~Q(replied_at=None)),
    "tapped": ("Tapped a button", ~Q(tapped_at=None)),
    "clicked": ("Clicked a link", ~Q(clicked_at=None)),
    "opted_out": ("Opted out", ~Q(opted_out_at=None)),
}
# These mean the same for tallies.
_TALLIED = {"campaign", "batch", "status", "outcome", "error_code", "channel", "source", "no_source", "template"}


class DeliveryFilter(filters.FilterSet):
    campaign = filters.CharFilter(method="of_campaign", label="Campaign id")
    batch = WholeNumberFilter(field_name="batch_id")
    phone = filters.CharFilter(method="to_phone", label="Phone number", strip=False)
    status = filters.ChoiceFilter(choices=Status.choices)
    outcome = filters.ChoiceFilter(method="by_outcome", choices=Outcome.choices, label="Result", empty_label="Any")
    milestone = filters.ChoiceFilter(
        method="by_milestone", choices=[(name, label) for name, (label, _) in _MILESTONES.items()]
    )
    error_code = WholeNumberFilter(label="Meta's error code")
    reason_code = filters.CharFilter(field_name="verdict__code", label="The gate's reason")
    channel = WholeNumberFilter(field_name="channel_id")
    contact = WholeNumberFilter(field_name="contact_id")
    source = filters.CharFilter(field_name="source__name", label="List")
    no_source = filters.BooleanFilter(field_name="source", lookup_expr="isnull", label="On no list")
    since = TimeFilter(field_name="created_at", lookup_expr="gte", label="Queued since")
    changed_since = TimeFilter(field_name="changed_at", lookup_expr="gte", label="Changed since")
    sent_since = TimeFilter(field_name="attempted_at", lookup_expr="gte", label="Sent since")
    sent_before = TimeFilter(field_name="attempted_at", lookup_expr="lt", label="Sent before")
    template = WholeNumberFilter(field_name="template_id")

    def filter_queryset(self, queryset: QuerySet[Delivery]) -> QuerySet[Delivery]:
        rows = super().filter_queryset(queryset)
        asked = {name: value for name, value in self.form.cleaned_data.items() if value not in (None, "")}
        if asked.keys() & {"phone", "contact"}:
            return rows
        if "changed_since" in asked:
            changed = Delivery.objects.filter(changed_at__gte=asked["changed_since"])
            if not list(changed.order_by("changed_at").values("changed_at")[QUICK_TO_GATHER : QUICK_TO_GATHER + 1]):
                return gathered(rows, changed)
        return within(rows, self._tallies_holding(asked))

    def _tallies_holding(self, asked: dict[str, Any]) -> QuerySet[Tally]:
        counted = tallies()
        for name, value in asked.items():
            if name in _TALLIED:
                counted = self.filters[name].filter(counted, value)
            elif name == "reason_code":
                counted = counted.filter(reason_code=value)
            elif name == "milestone":
                counted = counted.filter(Q(was_sent=True) if value == "sent" else Q(**{f"{value}__gt": 0}))
            elif name == "sent_since":
                counted = counted.filter(last_attempted_at__gte=value)
            elif name == "sent_before":
                counted = counted.filter(first_attempted_at__lt=value)
            elif name == "since":
                # By Meta's clock, a message can be sent a moment before it was queued.
                sent = Q(last_attempted_at__gte=value - timedelta(hours=1))
                counted = counted.filter(sent | Q(was_sent=False, day__gte=local_date(value)))
        return counted

    def of_campaign(self, rows: QuerySet[Delivery], name: str, value: str) -> QuerySet[Delivery]:
        return rows.filter(batch__cause=f"campaign:{value}")

    def to_phone(self, rows: QuerySet[Delivery], name: str, value: str) -> QuerySet[Delivery]:
        contact = identity.find_typed(value)
        return rows.filter(contact=contact) if contact else rows.none()

    def by_outcome(self, rows: QuerySet[Delivery], name: str, value: str) -> QuerySet[Delivery]:
        return rows.filter(with_outcome(Outcome(value)))

    def by_milestone(self, rows: QuerySet[Delivery], name: str, value: str) -> QuerySet[Delivery]:
        return rows.filter(_MILESTONES[value][1])
