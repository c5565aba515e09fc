"""What a quality alert offers: to pause every running campaign of one number or one template."""

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from crm.whatsapp.models import Channel, Template
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries import batches
from deliveries.models import Batch, Status
from deliveries.tallying import tallies, total


def running_batches(subject: Channel | Template) -> QuerySet[Batch]:
    """Scheduled ones too. Each has `waiting`: its queued messages, or None before it starts."""
    queued = tallies().filter(batch=OuterRef("pk"), status=Status.QUEUED)
    if isinstance(subject, Channel):
        theirs = Q(channel=subject)
    else:
        theirs = Q(template=subject) | Q(queued_template_ids__contains=[subject.pk])
    unfinished = Exists(queued) | Q(is_filled=False)
    running = Batch.objects.filter(theirs, unfinished, is_campaign=True, paused=False, cancelled=False)
    return running.annotate(waiting=Subquery(queued.values("batch").annotate(rows=total()).values("rows")))


def pause_all(subject: Channel | Template, actor: audit.Actor) -> int:
    with lock_workspace():
        running = list(running_batches(subject))
        for batch in running:
            batches.set_paused(batch, paused=True)
            audit.record(actor, "campaign.paused", f"Paused “{batch.label}” over the quality of {subject}")
    return len(running)
