"""What a quality alert offers: to pause every running campaign of one number or one template."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from crm.whatsapp.models import Channel, Template
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries import batches
from deliveries.models import Batch, Delivery, Status


def running_batches(subject: Channel | Template) -> QuerySet[Batch]:
    """Scheduled ones too. Each has `waiting`: its queued messages, or None before it starts."""
    queued = Delivery.objects.filter(batch=OuterRef("pk"), status=Status.QUEUED)
    theirs = Q(channel=subject) if isinstance(subject, Channel) else Q(template=subject)
    running = Batch.objects.filter(theirs, Exists(queued) | Q(is_filled=False), paused=False, cancelled=False)
    return running.annotate(waiting=Subquery(queued.values("batch").annotate(rows=Count("pk")).values("rows")))


def pause_all(subject: Channel | Template, actor: audit.Actor) -> int:
    with lock_workspace():
        running = list(running_batches(subject))
        for batch in running:
            batches.set_paused(batch, paused=True)
            audit.record(actor, "campaign.paused", f"Paused “{batch.label}” over the quality of {subject}")
    return len(running)
