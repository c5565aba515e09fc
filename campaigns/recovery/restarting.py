"""A person's decisions on an incident: to hold, to restart, and to end it."""

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import launching
from campaigns.models import Campaign
from crm.errors import Refusal
from crm.text import counted
from crm.whatsapp import holds
from crm.whatsapp.models import Category, Channel, Sending
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries import batches
from deliveries.incidents import opening, taking_in
from deliveries.incidents.models import Ending, Incident, RestartDay
from deliveries.models import Delivery, Status

SMALLEST_FIRST_DAY, LARGEST_FIRST_DAY = 50, 500


def hold_now(incident: Incident, actor: audit.Actor) -> None:
    """For a workspace that asks for an alert without the hold."""
    with lock_workspace():
        _must_be_open(incident)
        if not incident.held_at:
            opening.restrict(incident.channel, incident.began_at, incident.meta_message)
            audit.record(actor, "channel.held", f"Put {incident.channel} on hold")


def restart(
    incident: Incident,
    actor: audit.Actor,
    *,
    campaign: Campaign | None = None,
    first_day: int = holds.RESTART_ALLOWANCE,
    order_updates: bool = False,
    offers: bool = False,
) -> None:
    """Begin the restart, or add to one that has begun. The two flags take in messages that failed with 131048."""
    now = timezone.now()
    if not (campaign or order_updates or offers):
        raise Refusal("There is nothing to send. Choose a campaign, or some of the messages that failed.")
    if not SMALLEST_FIRST_DAY <= first_day <= LARGEST_FIRST_DAY:
        raise Refusal(f"Start with {SMALLEST_FIRST_DAY} to {LARGEST_FIRST_DAY} messages.", field="first_day")
    with lock_workspace():
        _begin(incident, actor, first_day, campaign)
        # The day cannot go well without a rating from Meta, so we ask now rather than at the next poll.
        Channel.objects.filter(pk=incident.channel_id).update(sync_wanted=True)
    # In this order, so that the sender cannot spend the allowance before the order updates are queued.
    taken = taking_in.take_in(incident, now, marketing=False) if order_updates else 0
    if campaign:
        launching.launch(campaign, actor)
        launching.send_as_restart(campaign, actor)
        launching.resume(campaign, actor)
    taken += taking_in.take_in(incident, now, marketing=True) if offers else 0
    if taken:
        summary = f"Took {counted(taken, 'failed message')} into the restart of {incident.channel}"
        audit.record(actor, "channel.restart_took_in", summary)


def end(incident: Incident, actor: audit.Actor, *, cancel_single_offers: bool = False) -> None:
    with lock_workspace():
        _must_be_open(incident)
        if not incident.held_at:
            opening.close(incident, Ending.CLOSED)
            audit.record(actor, "channel.incident_closed", f"Closed the incident of {incident.channel} without a hold")
            return
        holds.end_recovery(incident.channel, actor)
        while cancel_single_offers and batches.cancel_queued(single_offers(incident.channel)):
            pass


def single_offers(channel: Channel) -> QuerySet[Delivery]:
    """Marketing that waits outside any campaign, and so cannot be paused."""
    waiting = Delivery.objects.filter(channel=channel, status=Status.QUEUED, template__isnull=False)
    waiting = waiting.exclude(batch__is_campaign=True)
    return waiting.exclude(template__category__in=[Category.UTILITY, Category.AUTHENTICATION])


def _begin(incident: Incident, actor: audit.Actor, first_day: int, campaign: Campaign | None) -> None:
    _must_be_open(incident)
    channel = incident.channel
    if not incident.held_at:
        raise Refusal("This number is still sending as usual. Put it on hold first.")
    if channel.sending == Sending.HELD and channel.hold_code != holds.SPAM:
        raise Refusal("The number is on hold for another fault too. Put that right on its page first.")
    if campaign and campaign.channel_id != channel.pk:
        raise Refusal("That campaign is for another number. Choose one of this number's.", field="campaign")
    if campaign and not campaign.batch_id:
        launching.check_launchable(campaign, timezone.now())
    holds.resume_channel(channel, actor)
    if not incident.days.exists():
        channel.restart_allowance = first_day
        channel.save(update_fields=["restart_allowance"])
        first = {"number": 1, "began_at": timezone.now(), "quality_before": channel.quality_rating}
        RestartDay.objects.create(incident=incident, allowance=first_day, **first)
        audit.record(actor, "channel.restarted", f"Restarted {channel} at {first_day} messages a day")


def _must_be_open(incident: Incident) -> None:
    incident.refresh_from_db()
    incident.channel.refresh_from_db()
    if incident.ended_at:
        raise Refusal("This incident is over. The number's page says how things stand now.")
