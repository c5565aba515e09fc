"""Giving messages that have not gone another template. The gate judges each again when its turn comes."""

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from campaigns.models import Campaign
from campaigns.versions import Message
from contacts.models import Contact
from deliveries import filling
from deliveries.models import Delivery, Status


def repoint(campaign: Campaign, rows: QuerySet[Delivery], message: Message, who: Q | None = None) -> int:
    """Call under lock_workspace(), with a bounded number of rows."""
    assert campaign.batch is not None
    campaign.batch.admit(message.template)
    them = Contact.objects.filter(pk=OuterRef("contact"))
    values = them.values_list(filling.as_json(filling.expressions(message.template, message.variables)))
    waiting = rows.filter(Exists(them.filter(who or Q())), status=Status.QUEUED)
    return waiting.update(template=message.template, variables=Subquery(values))
