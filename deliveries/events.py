"""What the apps above hear about deliveries. Call each under lock_workspace(), once for a whole chunk."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import Max

from crm.events.outbox import publish_each
from crm.events.subscribers import listeners
from deliveries.models import Batch, Delivery, Status

SETTLED, BATCH_CHANGED = "deliveries.settled", "batch.changed"


def announce_settled(changes: Iterable[tuple[int, str]]) -> None:
    """Each change is a delivery's id and its news: delivered, read, failed, suppressed or unknown."""
    news = list(changes)
    payloads = []
    for listener in listeners(SETTLED) if news else []:
        if wanted := [[pk, str(status)] for pk, status in news if listener.wants(status)]:
            payloads.append((listener, {"changes": wanted}))
    publish_each(SETTLED, payloads)


def announce_batches(batch_ids: Iterable[int | None]) -> None:
    """Each has been filled, given new attempts or cancelled, so it has an end to come."""
    ids = {pk for pk in batch_ids if pk}
    wanting = listeners(BATCH_CHANGED) if ids else []
    publish_each(BATCH_CHANGED, [(listener, {"batch_id": pk}) for listener in wanting for pk in ids])


def announce_suppressed(judged: Iterable[Delivery]) -> None:
    announce_settled((row.pk, row.status) for row in judged if row.status == Status.SUPPRESSED)


@contextmanager
def announcing_suppressed(batch: Batch) -> Iterator[None]:
    """Round an INSERT that gives a batch its rows with their verdicts."""
    if not any(listener.wants(Status.SUPPRESSED) for listener in listeners(SETTLED)):
        yield
        return
    latest = batch.deliveries.aggregate(latest=Max("pk"))["latest"] or 0
    yield
    announce_settled(batch.deliveries.filter(pk__gt=latest, status=Status.SUPPRESSED).values_list("pk", "status"))
