"""Finding the work that a restore holds. Campaigns and sequences are simply paused, and are not part of it."""

from dataclasses import astuple, dataclass
from datetime import UTC, datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.automations.rules.models import Firing, Result
from campaigns.automations.sequences.models import Sequence, SequenceStatus
from campaigns.outgoing.models import Call, CallState
from crm.events.models import Event
from deliveries.assistant.models import Outcome, Turn
from deliveries.models import Batch, Delivery, Status

INCIDENT = "restored"
# Work that falls due is held by putting it off this long. No worker needs to know, and its true time is kept.
PUT_OFF_BY = timedelta(days=365_000)
HELD_FROM = datetime(2900, 1, 1, tzinfo=UTC)
FIRING_REASON = "It was waiting when the backup was made, and may have run since."


@dataclass(frozen=True)
class Held:
    messages: int
    events: int
    assistant_turns: int
    webhook_calls: int

    @property
    def total(self) -> int:
        return sum(astuple(self))


def count() -> Held:
    return Held(messages().count(), events().count() + firings().count(), turns().count(), calls().count())


def messages() -> QuerySet[Delivery]:
    """Nothing else parks a message outside a campaign."""
    return Delivery.objects.filter(status=Status.QUEUED, parked=True).exclude(batch__is_campaign=True)


def events() -> QuerySet[Event]:
    return Event.objects.filter(due_at__gte=HELD_FROM)


def firings() -> QuerySet[Firing]:
    return Firing.objects.filter(result=Result.UNCONFIRMED, reason=FIRING_REASON)


def turns() -> QuerySet[Turn]:
    return Turn.objects.filter(outcome=Outcome.WAITING, due_at__gte=HELD_FROM)


def calls() -> QuerySet[Call]:
    return Call.objects.filter(state=CallState.PENDING, due_at__gte=HELD_FROM)


def unfinished_campaigns() -> QuerySet[Batch]:
    rows = Delivery.objects.filter(batch=OuterRef("pk"))
    campaigns = Batch.objects.filter(is_campaign=True, cancelled=False).order_by("pk")
    has_more = Exists(rows.filter(status=Status.QUEUED)) | Exists(rows.filter(retry_at__isnull=False))
    return campaigns.filter(has_more) | campaigns.filter(is_filled=False)


def paused_sequences() -> QuerySet[Sequence]:
    return Sequence.objects.filter(status=SequenceStatus.PAUSED).select_related("workspace").order_by("pk")
