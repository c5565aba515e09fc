"""The people whom a campaign did not reach, for a call, an SMS or an email instead."""

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.progress import deliveries_of
from contacts.models import Contact
from deliveries.models import Status


def not_reached(campaign: Campaign) -> QuerySet[Contact]:
    """Capped, unreachable, failed or left out. Whoever has asked to be left alone, or may have, is not among them."""
    missed = deliveries_of(campaign).filter(status__in=[Status.FAILED, Status.SUPPRESSED, Status.CANCELLED])
    return Contact.objects.filter(
        pk__in=missed.values("contact"),
        declined_at=None,
        standing__opted_out_at=None,
        standing__blocked_at=None,
        standing__review_since=None,
    )
