"""Another try, within a restart's allowance, for messages that failed with 131048."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from crm.whatsapp.content import REMOVED
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Category
from crm.workspaces.tenancy import lock_workspace
from deliveries import batches, requeueing
from deliveries.incidents.models import Incident
from deliveries.models import GONE_OUT, Batch, Delivery, Status

_ROWS_PER_STEP = 1000
# Their usual day would end just as the second day's allowance came.
_SINGLES_MAY_WAIT = timedelta(days=3)


def failed_in(incident: Incident) -> QuerySet[Delivery]:
    """Those that have had no other try."""
    failed = Delivery.objects.filter(channel=incident.channel_id, error_code=SPAM, status=Status.FAILED)
    failed = failed.filter(failed_at__gte=incident.failures_since, superseded=False)
    return failed.filter(failed_at__lte=incident.ended_at) if incident.ended_at else failed


def takeable(incident: Incident, now: datetime, *, marketing: bool) -> QuerySet[Delivery]:
    """Never a reply or a sign-in code, which are stale by now, nor one that the shop has since sent again itself."""
    rows = failed_in(incident).filter(contact__isnull=False, template__isnull=False)
    rows = rows.exclude(template__category=Category.AUTHENTICATION).exclude(content__contains=REMOVED)
    is_update = Q(template__category=Category.UTILITY)
    stopped = Batch.objects.filter(Q(paused=True) | Q(cancelled=True) | Q(deadline__lte=now))
    sent_again = Delivery.objects.filter(
        Q(status__in=[Status.QUEUED, *GONE_OUT]) | Q(error_code=SPAM, superseded=False),
        contact=OuterRef("contact"),
        template=OuterRef("template"),
        variables=OuterRef("variables"),
        pk__gt=OuterRef("pk"),
    )
    return rows.filter(~is_update if marketing else is_update, ~Exists(sent_again)).exclude(batch__in=stopped)


def take_in(incident: Incident, now: datetime, *, marketing: bool) -> int:
    """The gate judges each again when its turn comes."""
    taken = 0
    for batch_id in set(takeable(incident, now, marketing=marketing).values_list("batch", flat=True).distinct()):
        batch = Batch.objects.filter(pk=batch_id).first()
        expires_at = batches.expiry(batch.deadline, now) if batch else now + _SINGLES_MAY_WAIT
        while True:
            with lock_workspace():
                # A new restriction ends the incident, and with it this restart.
                incident.refresh_from_db()
                rows = takeable(incident, now, marketing=marketing).filter(batch=batch).order_by("pk")
                step = [] if incident.ended_at else list(rows[:_ROWS_PER_STEP])
                for failed in step:
                    failed.taken_in = True
                taken += requeueing.supersede(step, now, afresh=True, expires_at=expires_at)
            if len(step) < _ROWS_PER_STEP:
                break
    return taken
