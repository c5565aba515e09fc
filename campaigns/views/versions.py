from typing import Any

from campaigns.models import Campaign
from campaigns.splits.judging import kept_back
from campaigns.splits.results import results_of
from campaigns.switching import stuck_in
from campaigns.versions import Plan


def versions_context(campaign: Campaign) -> dict[str, Any]:
    """For campaigns/versions.html: a launched campaign's split test, and any of its templates that is paused."""
    plan = Plan.of(campaign)
    context: dict[str, Any] = {"plan": plan, "stuck": [each for each in stuck_in(campaign, plan) if each.stand_ins]}
    if plan.is_split and campaign.started_at:
        context |= {"split": results_of(campaign, plan), "kept_back": kept_back(campaign).count()}
    return context
