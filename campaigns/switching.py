"""Sending the rest of a campaign with another template, when Meta has paused or disabled its own."""

from campaigns import launching
from campaigns.models import Campaign
from campaigns.segments.models import Segment
from campaigns.segments.saving import create_segment
from crm.errors import Refusal
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace


def set_the_rest_aside(campaign: Campaign, actor: Actor) -> Segment:
    """Cancel the campaign, and return a segment of those whom it never tried, so that nobody hears it twice."""
    definition = {"match": "all", "conditions": [{"type": "campaign", "op": "left_out", "value": campaign.pk}]}
    name = f"Not sent “{campaign.name[:60]}” (campaign {campaign.pk})"
    with lock_workspace():
        campaign.refresh_from_db()
        if not campaign.is_fully_queued:
            raise Refusal("This campaign has not queued its whole audience. Cancel it and duplicate it instead.")
        launching.cancel(campaign, actor)
        return Segment.objects.filter(name=name).first() or create_segment(actor, name=name, definition=definition)
