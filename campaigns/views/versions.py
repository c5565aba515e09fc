from typing import Any

from campaigns.models import Campaign
from campaigns.splits.judging import kept_back
from campaigns.splits.results import results_of
from campaigns.switching import stuck_in
from campaigns.versions import Plan
from deliveries.models import Status
from deliveries.slow_counts import SlowCount
from deliveries.tallying import count_of, tallies


def versions_context(campaign: Campaign) -> dict[str, Any]:
    """For campaigns/versions.html: a launched campaign's split test, and any of its templates that is paused."""
    plan = Plan.of(campaign)
    context: dict[str, Any] = {"plan": plan, "stuck": [each for each in stuck_in(campaign, plan) if each.stand_ins]}
    if plan.is_split and campaign.started_at:
        queued = count_of(tallies().filter(batch=campaign.batch_id, status=Status.QUEUED))
        waiting = count_kept_back.of(campaign.pk, rows=queued) if campaign.judge_at else 0
        context |= {"split": results_of(campaign, plan), "kept_back": waiting}
    return context


@SlowCount
def count_kept_back(campaign_id: int) -> int:
    return kept_back(Campaign.objects.get(pk=campaign_id)).count()
