"""Launch, pause, resume, cancel and retry. Each may be asked for twice."""

import random
from datetime import datetime, timedelta

from celery import signature
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull
from django.urls import reverse
from django.utils import timezone

from campaigns import audience, drafts
from campaigns.models import Campaign, Metric
from campaigns.progress import CampaignStatus, progress_of
from campaigns.splits import judging
from campaigns.versions import Plan
from contacts.figures import is_large
from contacts.models import Contact
from crm.bulk import by_key
from crm.errors import Refusal
from crm.events.alerts import raise_alert
from crm.pages.formats import in_full
from crm.text import counted
from crm.wakeups import isolated, wake
from crm.whatsapp.holds import check_connected
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, in_workspace, lock_workspace, lock_workspace_in_turn
from deliveries import batches, filling, retrying, tracked_links
from deliveries.events import announce_batches
from deliveries.intent import Intent
from deliveries.models import Batch, Exemption
from deliveries.trials import evidence, waves
from deliveries.webhooks.applying import catch_up

SAMPLE_SIZE = 3000
# A large workspace's indexes make each row dearer, and its sender and any STOP wait for every step.
_ROWS_PER_STEP_OF_MANY = 1000


def check_launchable(campaign: Campaign, now: datetime) -> None:
    """Refuse a campaign that could not work, before any call to Meta."""
    if campaign.awaits_message:
        raise Refusal("This campaign has no message yet. Choose a template.", field="template")
    check_connected(campaign.channel, "channel")
    plan = Plan.of(campaign)
    for template in plan.templates:
        if Intent(campaign.channel, template).template_is_unavailable:
            name = template if len(plan.messages) > 1 else template.name
            raise Refusal(
                f"Meta has the template {name} as {template.status}. Choose an approved one.", field="template"
            )
    audience.check_still_there(campaign.audience)
    drafts.check_messages(campaign.channel, plan, complete=True)
    if plan.is_split:
        check_split(campaign, plan)
    check_timing(campaign, now)


def check_timing(campaign: Campaign, now: datetime) -> None:
    start = max(now, campaign.start_at or now)
    if campaign.deadline and campaign.deadline <= start:
        raise Refusal("The deadline would have passed by the start. Set a later one, or none.", field="deadline")
    judged = start + timedelta(hours=campaign.wait_hours)
    if batches.expiry(campaign.deadline, start) <= judged and Plan.of(campaign).keeps_some_back:
        raise Refusal(
            f"The split test is judged at {in_full(judged)}, too late for the rest to get the winner. "
            "Set a later deadline, or a shorter wait.",
            field="deadline",
        )


def check_split(campaign: Campaign, plan: Plan) -> None:
    if len({messages[0].template.is_marketing for messages in plan.variants}) > 1:
        raise Refusal(
            "One variant is marketing and another is not, so they reach different people. Compare like with like.",
            field="versions",
        )
    for message in plan.messages if campaign.split_metric == Metric.CLICKED else ():
        if not tracked_links.has_any(message.template, message.variables):
            raise Refusal(
                f"{message.template} has no tracked link, so its clicks cannot be counted. "
                "Give it one, or judge the test by something else.",
                field="split_metric",
            )


def launch(campaign: Campaign, actor: audit.Actor) -> None:
    now = timezone.now()
    with lock_workspace():
        campaign.refresh_from_db()
        if campaign.batch:
            if campaign.batch.cancelled:
                raise Refusal("This campaign was cancelled, and cannot be launched. Make a new one.")
            return
        check_launchable(campaign, now)
        _give_batch(campaign)
        start = campaign.start_at
        when = f" for {in_full(start)}" if start and start > now else ""
        audit.record(actor, "campaign.launched", f"Launched “{campaign.name}”{when}")
    # A small audience is queued before we answer. A worker carries on with a large one.
    if queue_step(campaign, now):
        wake(signature("campaigns.tasks.queue_campaigns"))


def pause(campaign: Campaign, actor: audit.Actor) -> None:
    batch = _launched(campaign, "paused")
    is_going = progress_of(campaign).status in (CampaignStatus.SCHEDULED, CampaignStatus.SENDING)
    if is_going or (not batch.paused and batches.planned_retries(batch).exists()):
        batches.set_paused(batch, paused=True)
        audit.record(actor, "campaign.paused", f"Paused “{campaign.name}”")


def resume(campaign: Campaign, actor: audit.Actor) -> None:
    batch = _launched(campaign, "resumed")
    if batch.paused:
        batches.set_paused(batch, paused=False)
        audit.record(actor, "campaign.resumed", f"Resumed “{campaign.name}”")


def cancel(campaign: Campaign, actor: audit.Actor) -> None:
    with lock_workspace():
        campaign.refresh_from_db()
        is_over = progress_of(campaign).status in (CampaignStatus.DONE, CampaignStatus.CANCELLED)
        if not is_over or (campaign.batch and batches.planned_retries(campaign.batch).exists()):
            batches.cancel(campaign.batch or _give_batch(campaign))
            audit.record(actor, "campaign.cancelled", f"Cancelled “{campaign.name}”")


def retry_failed(campaign: Campaign, actor: audit.Actor) -> int:
    batch = _launched(campaign, "retried")
    was_done = progress_of(campaign).status is CampaignStatus.DONE
    retried = retrying.retry_failed(batch, timezone.now())
    if retried:
        audit.record(actor, "campaign.retried", f"Retried {counted(retried, 'message')} of “{campaign.name}”")
        # A pause that came as the last calls ended was never shown, and must not hold the retries.
        if was_done and batch.paused:
            batches.set_paused(batch, paused=False)
    return retried


def lift_rules(campaign: Campaign, exemptions: list[str], actor: audit.Actor) -> None:
    """An admin's decision, for this campaign alone, before or after its launch. It replaces the earlier one."""
    exemptions = [rule for rule in Exemption.values if rule in exemptions]
    with lock_workspace():
        campaign.refresh_from_db()
        if exemptions == campaign.exemptions:
            return
        campaign.exemptions = exemptions
        campaign.save(update_fields=["exemptions"])
        if campaign.batch:
            batches.set_exemptions(campaign.batch, exemptions)
        lifted = "; ".join(Exemption(rule).label.lower() for rule in exemptions) or "no rule"
        audit.record(actor, "campaign.rules_lifted", f"For “{campaign.name}”, lifted {lifted}")


def send_as_restart(campaign: Campaign, actor: audit.Actor) -> None:
    batches.make_restart(_launched(campaign, "the restart"), actor)


def campaigns_to_queue(now: datetime) -> QuerySet[Campaign]:
    unfinished = Q(started_at=None) | Q(queued_through__lt=F("last_contact_id"))
    due = Campaign.unscoped.filter(unfinished, Q(start_at=None) | Q(start_at__lte=now), batch__isnull=False)
    return due.exclude(Q(batch__paused=True) | Q(batch__cancelled=True), started_at=None)


def queue_due_campaigns(now: datetime) -> bool:
    """One step for each campaign whose audience is not all queued, or whose split test is due. True if any has more."""
    more = judging.advance_splits(now)
    for campaign in campaigns_to_queue(now):
        with in_workspace(campaign.workspace), isolated(f"Queueing campaign {campaign.pk}"):
            more |= queue_step(campaign, now)
    return more


def queue_step(campaign: Campaign, now: datetime) -> bool:
    """Start the campaign if it is due, and queue the next of its audience. True if more remain."""
    with lock_workspace_in_turn():
        catch_up(now)
        campaign.refresh_from_db()
        batch = campaign.batch
        if batch is None:
            return False  # It has just been unscheduled.
        if campaign.started_at is None:
            if batch.paused or batch.cancelled or (campaign.start_at and campaign.start_at > now):
                return False
            campaign.started_at = now
            evidence.note_proven_sources(now)
            _tell_if_audience_is_broken(campaign, batch)
            campaign.last_contact_id = Contact.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
            if _begin_with_a_sample(campaign, batch, now):
                campaign.save(update_fields=["started_at", "last_contact_id"])
                return True
        size = _ROWS_PER_STEP_OF_MANY if is_large() else batches.ROWS_PER_STEP
        horizon = _horizon(campaign)
        ids = _next_members(campaign, horizon, size)
        campaign.queued_through = ids[-1] if len(ids) == size else horizon
        _queue(campaign, batch, by_key(Contact).filter(id__any=ids), now)
        if campaign.is_fully_queued:
            waves.begin(batch, now)
            announce_batches([batch.pk])
            if Plan.of(campaign).is_split and not campaign.judged_at:
                campaign.judge_at = now + timedelta(hours=campaign.wait_hours)
        campaign.save(update_fields=["started_at", "last_contact_id", "queued_through", "judge_at"])
    return not campaign.is_fully_queued


def _queue(campaign: Campaign, batch: Batch, people: QuerySet[Contact], now: datetime) -> None:
    assert campaign.started_at is not None
    plan = Plan.of(campaign)
    newest_row = batch.deliveries.order_by("-pk").values_list("pk", flat=True).first() or 0
    for message, who in plan.parts():
        batches.queue(
            batch,
            people.filter(who),
            template=message.template,
            values=filling.expressions(message.template, message.variables),
            source=audience.source_of_member(campaign.audience),
            start=campaign.started_at,
            now=now,
        )
    if plan.keeps_some_back:
        judging.keep_back(batch.deliveries.filter(pk__gt=newest_row), plan)


def _begin_with_a_sample(campaign: Campaign, batch: Batch, now: datetime) -> bool:
    """A first wave must be drawn from all of its list. A long list's need not wait until all of it is queued."""
    if not waves.applies_to(batch) or not is_large():
        return False
    ids = range(Contact.objects.earliest("pk").pk, campaign.last_contact_id + 1)
    drawn = random.Random(str(campaign.split_seed)).sample(ids, min(len(ids), SAMPLE_SIZE))
    _queue(campaign, batch, audience.members(campaign.audience, now).filter(pk__in=drawn), now)
    waves.begin_early(batch, now)
    return True


def _tell_if_audience_is_broken(campaign: Campaign, batch: Batch) -> None:
    try:
        audience.check_still_there(campaign.audience)
    except Refusal as problem:
        title = f"“{campaign.name}” started without some or all of its audience"
        raise_alert(f"campaign:{campaign.pk}:audience", title, problem.message, batch.link)


def _next_members(campaign: Campaign, horizon: int, most: int) -> list[int]:
    """Asked of each contact in turn. Given a join, the planner reads the audience's whole lists at every step."""
    member = audience.members(campaign.audience, campaign.started_at).filter(pk=OuterRef("pk")).values("pk")[:1]
    ahead = Contact.objects.filter(pk__gt=campaign.queued_through, pk__lte=horizon).order_by("pk")
    return list(ahead.filter(IsNull(Subquery(member), False)).values_list("pk", flat=True)[:most])


def _horizon(campaign: Campaign) -> int:
    """The last contact that this step looks at. A segment that few match must not search them all under the lock."""
    ahead = Contact.objects.filter(pk__gt=campaign.queued_through, pk__lte=campaign.last_contact_id).order_by("pk")
    most = 5 * batches.ROWS_PER_STEP
    return next(iter(ahead.values_list("pk", flat=True)[most - 1 : most]), campaign.last_contact_id)


def _give_batch(campaign: Campaign) -> Batch:
    campaign.batch = Batch.objects.create(
        channel=campaign.channel,
        template=campaign.template,
        cause=f"campaign:{campaign.pk}",
        label=campaign.name,
        link=reverse("campaigns:detail", args=[current_workspace().slug, campaign.pk]),
        deadline=campaign.deadline,
        exemptions=campaign.exemptions,
        retries_capped=campaign.retries_capped,
    )
    campaign.save(update_fields=["batch"])
    return campaign.batch


def _launched(campaign: Campaign, action: str) -> Batch:
    campaign.refresh_from_db()
    if campaign.batch is None:
        raise Refusal(f"A draft cannot be {action}. Launch it first.")
    if campaign.batch.cancelled:
        raise Refusal(f"This campaign was cancelled, so it cannot be {action}. Make a new one.")
    return campaign.batch
