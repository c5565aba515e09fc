"""What a person did with a campaign's message, as conditions on its delivery."""

from django.db.models import Q

from campaigns.models import Metric

# A request to stop is a reply too, and is no success.
DID = {
    Metric.READ: Q(read_at__isnull=False),
    Metric.REPLIED: Q(replied_at__isnull=False, opted_out_at=None),
    Metric.CLICKED: Q(clicked_at__isnull=False),
}
# Read receipts can be off, so whoever answered or clicked has read it all the same.
FOLLOW_UPS = {
    "not_read": ("did not read", Q(delivered_at__isnull=False, read_at=None, replied_at=None) & ~DID[Metric.CLICKED]),
    "not_clicked": ("read but did not click in", DID[Metric.READ] & ~DID[Metric.CLICKED]),
    "clicked": ("clicked in", DID[Metric.CLICKED]),
    "replied": ("replied to", DID[Metric.REPLIED]),
}
