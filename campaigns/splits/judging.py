"""Judging a split test once, at a time that its results play no part in, and letting the rest go."""

from datetime import datetime, timedelta

from django.db.models import F, Max, Q, QuerySet

from campaigns.models import Campaign
from campaigns.progress import deliveries_of
from campaigns.repointing import repoint
from campaigns.splits.results import scores_of
from campaigns.splits.significance import winner_of
from campaigns.versions import VARIANTS, Plan
from crm.wakeups import isolated
from crm.workspaces import audit
from crm.workspaces.tenancy import in_workspace, lock_workspace
from deliveries import batches
from deliveries.models import Delivery, Status
from deliveries.tallying import tallies
from deliveries.wakeups import wake_sender
from deliveries.webhooks.applying import catch_up

# Never due before they expire. They carry no verdict, as a reply or a lifted rule wakes the rows that have one.
_KEPT_BACK = Q(status=Status.QUEUED, not_before=F("expires_at"), verdict__isnull=True)


def keep_back(rows: QuerySet[Delivery], plan: Plan) -> None:
    """Call in the transaction that queued them."""
    rows.filter(plan.kept_back("contact_id"), status=Status.QUEUED).update(not_before=F("expires_at"), verdict=None)


def kept_back(campaign: Campaign) -> QuerySet[Delivery]:
    return Delivery.objects.filter(_KEPT_BACK, batch__cause=f"campaign:{campaign.pk}")


def due_splits(now: datetime) -> QuerySet[Campaign]:
    return Campaign.unscoped.filter(judge_at__lte=now)


def advance_splits(now: datetime) -> bool:
    """One step for each test that is due. True if any has more to do at once."""
    more = False
    for campaign in due_splits(now).select_related("workspace"):
        with in_workspace(campaign.workspace), isolated(f"The split test of campaign {campaign.pk}"), lock_workspace():
            campaign.refresh_from_db()
            more |= _advance(campaign, now)
    return more


def _advance(campaign: Campaign, now: datetime) -> bool:
    assert campaign.batch is not None
    plan, more = Plan.of(campaign), False
    if campaign.batch.cancelled:
        campaign.judge_at = None
    elif campaign.judged_at:
        more = _release_some(campaign, plan)
        campaign.judge_at = now if more else None
    elif (due := _due(campaign, plan, now)) > now:
        campaign.judge_at = due
    elif catch_up(now):
        _judge(campaign, plan, now)
        more = True
    campaign.save(update_fields=["judge_at", "judged_at", "judged_scores", "winner"])
    return more


def _due(campaign: Campaign, plan: Plan, now: datetime) -> datetime:
    """The wait runs from the test's last message. One that is stuck must still leave the rest time to go."""
    assert campaign.batch is not None
    assert campaign.started_at is not None
    start, wait, rows = campaign.started_at, timedelta(hours=campaign.wait_hours), campaign.batch.deliveries
    is_going = rows.filter(status=Status.QUEUED).exclude(_KEPT_BACK).exists()
    sent = tallies().filter(batch=campaign.batch, was_sent=True)
    last = now if is_going else sent.aggregate(last=Max("last_attempted_at"))["last"] or start
    if not plan.keeps_some_back:
        return last + wait
    return min(last + wait, start + max(wait, (batches.expiry(campaign.deadline, start) - start) / 2))


def _judge(campaign: Campaign, plan: Plan, now: datetime) -> None:
    scores = scores_of(campaign, plan)
    # The keenest people go first, so a variant that Meta cut short looks better than it is.
    unsent = deliveries_of(campaign).filter(status=Status.QUEUED).exclude(_KEPT_BACK)
    is_cut_short = unsent.filter(template__in=[each for each in plan.templates if each.is_paused]).exists()
    campaign.judged_at, campaign.judged_scores = now, scores
    campaign.winner = None if is_cut_short else winner_of(scores)
    found = "no clear winner" if campaign.winner is None else f"variant {VARIANTS[campaign.winner]} won"
    audit.record(audit.PRODUCT, "campaign.judged", f"Judged the split test of “{campaign.name}”: {found}")


def _release_some(campaign: Campaign, plan: Plan) -> bool:
    step = list(kept_back(campaign).values_list("pk", flat=True)[: batches.ROWS_PER_STEP])
    rows = Delivery.objects.filter(pk__in=step)
    # They were queued with variant A, which also goes when there is no winner.
    for message, who in plan.parts_of(campaign.winner) if campaign.winner else ():
        repoint(campaign, rows, message, who)
    rows.update(not_before=F("created_at"))
    wake_sender(campaign.channel_id)
    return len(step) == batches.ROWS_PER_STEP
