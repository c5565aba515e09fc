"""What people have been sent lately, as SQL for the gate."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, DateTimeField, F, Field, Func, OuterRef, Q, Subquery, Value
from django.db.models.lookups import GreaterThan

from crm.bulk import by_key
from crm.counting import Among
from crm.whatsapp.models import Channel
from deliveries.models import GONE_OUT, Delivery

_PACED = Q(is_marketing=True, in_window=False, status__in=GONE_OUT)


@dataclass(frozen=True)
class FrequencyCap:
    messages: int
    days: int

    @property
    def period(self) -> timedelta:
        return timedelta(days=self.days)

    def lifted(self) -> "FrequencyCap":
        return FrequencyCap(max(1, self.messages // self.days), 1)

    def clears_at(self, digest: OuterRef, now: datetime) -> Subquery:
        """When the oldest of one person's last `messages` messages leaves the period. Null if they have room."""
        counted = by_key(Delivery).filter(_PACED, attempted_after("digest", digest, now - self.period))
        clears = counted.order_by("-attempted_at").annotate(clears_at=F("attempted_at") + self.period)
        return Subquery(clears.values("clears_at")[self.messages - 1 : self.messages], output_field=DateTimeField())

    def is_full_at(self, moment: datetime) -> Q:
        """The contacts who will still have no room then, from one reading of the period's messages."""
        since = Delivery.objects.filter(
            _PACED, channel__in=Channel.objects.all(), attempted_at__gt=moment - self.period
        )
        full = since.values("digest")
        if self.messages > 1:
            full = full.annotate(had=Count("*")).filter(had__gte=self.messages).values("digest")
        return Q(Among("digest", full))


def attempted_after(column: str, person: OuterRef, moment: datetime) -> Q:
    """One person's deliveries since a moment, asked so that only an index by person can serve.

    Early in a campaign the statistics say that nothing was sent lately. Given a plain condition on the time, the
    planner then reads everything that was, once for each recipient.
    """
    theirs = Func(F(column), F("attempted_at"), function="ROW", output_field=Field())
    return Q(GreaterThan(theirs, Func(person, Value(moment), function="ROW", output_field=Field())), **{column: person})
