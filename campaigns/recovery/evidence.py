"""What a number sent in the days before Meta restricted it."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from statistics import median
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.db.models import Count, Max, Min, Q, QuerySet
from django.db.models.functions import TruncDate
from django.urls import reverse

from contacts.models import Source
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Template
from deliveries.incidents.models import Incident
from deliveries.models import Batch, ChannelDay, Delivery, Status
from deliveries.slow_counts import SlowCount
from deliveries.tallying import count_of, local_date, tallies
from deliveries.treatments import UNREACHABLE

# Meta rates a number by its past week.
LOOK_BACK = timedelta(days=7)
_USUAL_OVER = timedelta(days=90)
_OLD_OPT_IN = timedelta(days=365)


@dataclass(frozen=True)
class Send:
    """The messages of one template that went to one list, in one campaign or singly."""

    batch: Batch | None
    template: Template
    source: Source | None
    first_at: datetime
    last_at: datetime
    sent: int
    delivered: int
    read: int
    unreachable: int
    opted_out: int
    restricted: int
    # They had no order, reply, click or read when it was queued.
    strangers: int
    no_opt_in: int
    undated_opt_in: int
    old_opt_in: int
    recent_opt_in: int

    @property
    def is_bulk(self) -> bool:
        return self.batch is not None or self.template.is_marketing

    @property
    def rows_link(self) -> str:
        query = {"source": self.source.name} if self.source else {"no_source": "true"}
        kind, _, pk = self.batch.cause.partition(":") if self.batch else ("", "", "")
        path = reverse("deliveries:list", args=[self.template.workspace.slug])
        return f"{path}?{urlencode(query | {'campaign': pk, 'milestone': 'sent'})}" if kind == "campaign" else ""


@dataclass(frozen=True)
class Use:
    template: Template
    quality_then: str
    sent: int
    # Messages beyond each person's first.
    repeats: int


class _Counted(NamedTuple):
    # The fields of each Send, with ids for its batch, template and list.
    groups: list[dict[str, Any]]
    # By template id.
    repeats: dict[int, int]
    by_day: dict[date, int]


def _period_of(incident: Incident) -> tuple[datetime, datetime]:
    # Meta's times are whole seconds.
    return incident.began_at - LOOK_BACK, (incident.held_at or incident.last_error_at) + timedelta(seconds=1)


def attempts_before(incident: Incident) -> QuerySet[Delivery]:
    sent = Delivery.objects.filter(channel=incident.channel_id, attempted_at__range=_period_of(incident))
    return sent.filter(template__isnull=False).order_by()


@SlowCount
def count_attempts(incident_id: int) -> _Counted:
    incident = Incident.objects.get(pk=incident_id)
    attempts = attempts_before(incident)
    year_before, failed = incident.began_at - _OLD_OPT_IN, Q(status=Status.FAILED)
    agreed = Q(contact__opt_in_source__gt="")
    groups: list[Any] = list(
        attempts.values("batch", "template", "source").annotate(
            first_at=Min("attempted_at"),
            last_at=Max("attempted_at"),
            sent=Count("pk"),
            delivered=Count("delivered_at"),
            read=Count("read_at"),
            unreachable=Count("pk", filter=failed & Q(error_code=UNREACHABLE)),
            opted_out=Count("opted_out_at"),
            restricted=Count("pk", filter=failed & Q(error_code=SPAM)),
            strangers=Count("pk", filter=Q(unproven=True)),
            no_opt_in=Count("pk", filter=Q(contact__opt_in_source="")),
            undated_opt_in=Count("pk", filter=agreed & Q(contact__opted_in_at=None)),
            old_opt_in=Count("pk", filter=agreed & Q(contact__opted_in_at__lt=year_before)),
            recent_opt_in=Count("pk", filter=agreed & Q(contact__opted_in_at__gte=year_before)),
        )
    )
    arrived = attempts.exclude(status=Status.FAILED).filter(is_marketing=True).values_list("template")
    repeats = dict(arrived.annotate(repeats=Count("pk") - Count("digest", distinct=True)))
    day = TruncDate("attempted_at", tzinfo=incident.workspace.zone)
    return _Counted(groups, repeats, dict(attempts.values_list(day).annotate(Count("pk"))))


class Evidence:
    def __init__(self, incident: Incident) -> None:
        self.incident = incident
        self.since = incident.began_at - LOOK_BACK

    @cached_property
    def _counted(self) -> _Counted:
        first, last = _period_of(self.incident)
        sent = tallies().filter(
            channel=self.incident.channel_id, last_attempted_at__gte=first, first_attempted_at__lte=last
        )
        return count_attempts.of(self.incident.pk, rows=count_of(sent))

    @cached_property
    def sends(self) -> list[Send]:
        groups: list[Any] = self._counted.groups
        ids = {name: [group[name] for group in groups] for name in ("batch", "template", "source")}
        named: dict[str, dict[int, Any]] = {
            "batch": Batch.objects.in_bulk(ids["batch"]),
            "template": Template.objects.in_bulk(ids["template"]),
            "source": Source.objects.in_bulk(ids["source"]),
        }
        sends = [Send(**group | {name: rows.get(group[name]) for name, rows in named.items()}) for group in groups]
        return sorted(sends, key=lambda send: (send.first_at, -send.sent))

    @cached_property
    def uses(self) -> list[Use]:
        """Busiest first."""
        templates, sent = {send.template.pk: send.template for send in self.sends}, Counter[int]()
        for send in self.sends:
            sent[send.template.pk] += send.sent
        repeats = self._counted.repeats
        ratings = self.incident.template_qualities
        return [
            Use(templates[pk], ratings.get(str(pk), "UNKNOWN"), messages, repeats.get(pk, 0))
            for pk, messages in sent.most_common()
        ]

    @cached_property
    def by_day(self) -> dict[date, int]:
        counts = self._counted.by_day
        first = local_date(self.since)
        last = max([local_date(self.incident.began_at), *counts])
        dates = [first + timedelta(days=offset) for offset in range((last - first).days + 1)]
        return {when: counts.get(when, 0) for when in dates}

    @property
    def busiest(self) -> int:
        return max(self.by_day.values())

    @cached_property
    def usual(self) -> int:
        """A typical healthy day of marketing before that week, or what the owner stated. Zero if neither is known."""
        first = local_date(self.since)
        earlier = ChannelDay.objects.filter(
            channel=self.incident.channel_id, date__lt=first, date__gte=first - _USUAL_OVER, is_healthy=True
        )
        volumes = list(earlier.filter(marketing__gt=0).values_list("sent", flat=True))
        return round(median(volumes)) if volumes else self.incident.channel.usual_daily_volume
