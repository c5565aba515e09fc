"""A split test's figures: live until it is judged, and from then on as they were judged."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count

from campaigns.models import Campaign, Metric
from campaigns.progress import deliveries_of
from campaigns.responses import DID
from campaigns.splits.significance import Score
from campaigns.versions import VARIANTS, Message, Plan
from deliveries.slow_counts import SlowCount
from deliveries.tallying import count_of, latest_tallies


@dataclass(frozen=True)
class Variant:
    messages: list[Message]
    score: Score

    @property
    def letter(self) -> str:
        return self.messages[0].letter


@dataclass(frozen=True)
class Results:
    variants: list[Variant]
    judged_at: datetime | None
    winner: str | None


def scores_of(campaign: Campaign, plan: Plan) -> list[Score]:
    """Out of all who were sent it, as a template can also decide whether Meta delivers.

    People count for the variant that they drew, even if they were given a stand-in. Only the draw is random.
    """
    sent = deliveries_of(campaign).filter(attempted_at__isnull=False, contact__isnull=False)
    by_draw = sent.order_by().values_list(plan.drawn_variant("contact_id"))
    rows = by_draw.annotate(sent=Count("pk"), responded=Count("pk", filter=DID[Metric(campaign.split_metric)]))
    scores = {variant: Score(*figures) for variant, *figures in rows}
    return [scores.get(variant, Score(0, 0)) for variant in range(len(plan.variants))]


@SlowCount
def count_scores(campaign_id: int) -> list[Score]:
    campaign = Campaign.objects.get(pk=campaign_id)
    return scores_of(campaign, Plan.of(campaign))


def results_of(campaign: Campaign, plan: Plan) -> Results:
    if campaign.judged_at:
        scores = [Score(*each) for each in campaign.judged_scores]
    else:
        rows = count_of(latest_tallies().filter(batch=campaign.batch_id or 0))
        scores = count_scores.of(campaign.pk, rows=rows)
    winner = None if campaign.winner is None else VARIANTS[campaign.winner]
    return Results([Variant(*each) for each in zip(plan.variants, scores, strict=True)], campaign.judged_at, winner)
