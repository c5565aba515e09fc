"""Who will be sent to, and who will be left out and why. It asks the gate that sending asks."""

from collections import Counter
from datetime import datetime

from campaigns import audience
from campaigns.models import Campaign
from campaigns.progress import totals_of
from deliveries import batches, filling
from deliveries.gate import Gate, Intent, Tally
from deliveries.models import Status


def gate_for(campaign: Campaign, now: datetime) -> Gate:
    """The gate as it will stand when the campaign starts, going by what is known now."""
    start = max(now, campaign.start_at or now)
    return Gate.for_contacts(
        Intent(campaign.channel, campaign.template, is_campaign=True),
        audience.members(campaign.audience),
        start,
        deadline=batches.expiry(campaign.deadline, start),
        values=filling.expressions(campaign.template, campaign.variables),
    )


def forecast(campaign: Campaign, now: datetime) -> Tally:
    if campaign.started_at is None:
        return gate_for(campaign, now).tally()
    # Asked again, the gate would count this campaign's own messages against its recipients.
    totals = totals_of(campaign)
    suppressed: Counter[str] = Counter()
    for group in totals.groups:
        if group.status == Status.SUPPRESSED and group.reason_code:
            suppressed[group.reason_code] += group.people
    return Tally(totals.total - suppressed.total(), {}, dict(suppressed))
