"""What the assistant has done lately."""

from datetime import datetime, timedelta

from django.db.models import Count, QuerySet

from deliveries.assistant.models import Outcome, Turn

DAYS_SHOWN = 30
OUTCOMES = [Outcome.ANSWERED, Outcome.DRAFTED, Outcome.HANDED_OVER, Outcome.QUIET]


def recent_turns(now: datetime) -> QuerySet[Turn]:
    return Turn.objects.filter(decided_at__gt=now - timedelta(days=DAYS_SHOWN), outcome__in=OUTCOMES)


def count_outcomes(now: datetime) -> dict[str, int]:
    counts = dict(recent_turns(now).values_list("outcome").annotate(Count("pk")))
    return {outcome.value: counts.get(outcome, 0) for outcome in OUTCOMES}
