"""Which messages a report is about. It goes into an address and comes out again, so every figure can be a link."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.db.models.lookups import Exact
from django.utils import timezone
from django.utils.dateformat import format as format_date
from rest_framework import serializers

from campaigns.models import Campaign
from campaigns.reports.attribution import LONGEST_WINDOW, USUAL_WINDOW, credits_within
from campaigns.reports.dimensions import DIMENSIONS
from campaigns.reports.figures import COUNTS, LABELS, condition_of
from campaigns.reports.models import Credit
from campaigns.segments.models import Segment
from campaigns.segments.saving import people_in, tree_of
from crm.api.fields import FIRST_YEAR, LAST_YEAR, IdField, TimeField
from crm.errors import Refusal
from crm.pages.formats import in_full
from deliveries.models import Batch, Delivery, Status, Tally
from deliveries.outcomes import latest_attempts
from deliveries.tallying import latest_tallies, like_tallies, start_of, within

_SENT_OR_LEFT_OUT = Q(was_sent=True) | Q(status=Status.SUPPRESSED)


@dataclass(frozen=True)
class Selection:
    batch: Batch | None = None
    # Sent or left out on these days, both included, in the workspace's zone.
    first_day: date | None = None
    last_day: date | None = None
    # Dimension -> value.
    where: Mapping[str, str] = field(default_factory=dict)
    segment: Segment | None = None
    window: int = USUAL_WINDOW
    figure: str = "messages"
    # When what the figure counts happened.
    since: datetime | None = None
    until: datetime | None = None

    def narrowed(self, dimension: str, value: str) -> "Selection":
        return replace(self, where={**self.where, dimension: value})

    @property
    def is_tallied(self) -> bool:
        """Tallies know nothing of single people or moments."""
        return not (self.segment or self.since or self.until) and self.figure == "messages"

    @property
    def tallies(self) -> QuerySet[Tally]:
        """Those that hold its messages. Unless it `is_tallied`, they hold others too."""
        rows = latest_tallies().filter(self._narrowing, condition_of(self.figure, of_tallies=True))
        if self.first_day:
            rows = rows.filter(_SENT_OR_LEFT_OUT, day__range=(self.first_day, self.last_day))
        return rows

    @property
    def deliveries(self) -> QuerySet[Delivery]:
        rows = like_tallies(latest_attempts()).filter(self._narrowing, condition_of(self.figure))
        if self.first_day:
            start, end = self._period
            left_out = Q(status=Status.SUPPRESSED, attempted_at=None, created_at__gte=start, created_at__lt=end)
            rows = rows.filter(self.sent_in_period | left_out)
        if self.segment:
            rows = rows.filter(contact__in=people_in(tree_of(self.segment), timezone.now()))
        time = COUNTS.get(self.figure, COUNTS["delivered"]).time
        limits = {f"{time}__gte": self.since, f"{time}__lt": self.until}
        return within(rows.filter(**{lookup: moment for lookup, moment in limits.items() if moment}), self.tallies)

    @property
    def credits(self) -> QuerySet[Credit]:
        rows = credits_within(self.window).filter(self._narrowing)
        if self.first_day:
            rows = rows.filter(self.sent_in_period)
        # Every message with an order was delivered, so these two figures leave none out.
        if self.segment or self.since or self.until or self.figure not in ("messages", "orders"):
            rows = rows.filter(delivery__in=self.deliveries.values("pk"))
        return rows

    @property
    def sent_in_period(self) -> Q:
        start, end = self._period
        return Q(attempted_at__gte=start, attempted_at__lt=end)

    @property
    def _narrowing(self) -> Q:
        values = Q(*(Exact(DIMENSIONS[name].key, value) for name, value in self.where.items()))
        return values & Q(batch=self.batch) if self.batch else values

    @property
    def _period(self) -> tuple[datetime, datetime]:
        assert self.first_day is not None
        assert self.last_day is not None
        return start_of(self.first_day), start_of(self.last_day + timedelta(days=1))

    @property
    def parameters(self) -> dict[str, str]:
        parts = {
            "batch": self.batch and self.batch.pk,
            "first_day": self.first_day,
            "last_day": self.last_day,
            **self.where,
            "segment": self.segment and self.segment.pk,
            "window": self.window != USUAL_WINDOW and self.window,
            "figure": self.figure != "messages" and self.figure,
            "since": self.since and self.since.isoformat(),
            "until": self.until and self.until.isoformat(),
        }
        return {name: str(value) for name, value in parts.items() if value}

    @property
    def query(self) -> str:
        return urlencode(self.parameters)

    @property
    def days(self) -> str:
        return " to ".join(dict.fromkeys(format_date(day, "j M Y") for day in (self.first_day, self.last_day) if day))

    @property
    def words(self) -> list[str]:
        parts = [
            self.batch and self.batch.label,
            self.days,
            *(
                f"{DIMENSIONS[name].label}: {DIMENSIONS[name].names([value])[value]}"
                for name, value in self.where.items()
            ),
            self.segment and f"Segment: {self.segment}",
            self.since and f"From {in_full(self.since)}",
            self.until and f"Before {in_full(self.until)}",
        ]
        return [str(part) for part in parts if part]


class DayField(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        day = super().to_internal_value(value)
        if not FIRST_YEAR <= day.year <= LAST_YEAR:
            raise serializers.ValidationError(f"Give a day between the years {FIRST_YEAR} and {LAST_YEAR}.")
        return day


class SelectionSerializer(serializers.Serializer):
    campaign = IdField(Campaign, required=False, help_text="One that has been launched.")
    batch = IdField(Batch, required=False, help_text="A campaign's, a sequence step's or a rule's.")
    first_day = DayField(required=False, help_text="Sent or left out from this day, in the workspace's zone.")
    last_day = DayField(required=False, help_text="Up to and including this day.")
    segment = IdField(Segment, required=False, help_text="Only people who are in it now.")
    window = serializers.IntegerField(
        min_value=1,
        max_value=LONGEST_WINDOW,
        default=USUAL_WINDOW,
        help_text="Days after delivery in which an order counts.",
    )
    figure = serializers.ChoiceField(list(LABELS), default="messages", help_text="Only the rows behind this figure.")
    since = TimeField(required=False, help_text="When what `figure` counts happened.")
    until = TimeField(required=False, help_text="Not included.")

    def get_fields(self) -> dict[str, serializers.Field]:
        meaning = "A `value` from the breakdown of this name."
        values = {name: serializers.CharField(required=False, max_length=40, help_text=meaning) for name in DIMENSIONS}
        return super().get_fields() | values


def read_selection(parameters: Mapping[str, Any]) -> Selection:
    asked = SelectionSerializer(data={name: parameters[name] for name in parameters if parameters[name] != ""})
    if not asked.is_valid():
        name, problems = next(iter(asked.errors.items()))
        raise Refusal(f"{name.replace('_', ' ').capitalize()}: {problems[0]}", field=name)
    given = dict(asked.validated_data)
    if campaign := given.pop("campaign", None):
        if campaign.batch is None:
            raise Refusal("This campaign is a draft, so it has no report. Launch it first.", field="campaign")
        given["batch"] = campaign.batch
    where = {name: given.pop(name) for name in DIMENSIONS if name in given}
    selection = Selection(where=where, **given)
    first, last = selection.first_day, selection.last_day
    if (first is None) != (last is None) or not (first or selection.batch):
        raise Refusal(
            "Give a campaign, a batch, or both a first and a last day.", field="last_day" if first else "first_day"
        )
    if first and last and last < first:
        raise Refusal("The last day is before the first. Swap them.", field="last_day")
    if selection.segment:
        tree_of(selection.segment)
    return selection
