"""Sending the rest of a campaign with another template, when Meta has paused or disabled its own."""

from typing import NamedTuple

from campaigns import launching
from campaigns.models import Campaign
from campaigns.repointing import repoint
from campaigns.segments.models import Segment
from campaigns.segments.saving import create_segment
from campaigns.versions import Message, Plan
from crm.errors import Refusal
from crm.text import counted
from crm.whatsapp.models import Template
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace
from deliveries import batches
from deliveries.intent import Intent
from deliveries.models import Delivery, Status
from deliveries.tallying import grouped, tallies, total
from deliveries.wakeups import wake_sender


class Stuck(NamedTuple):
    template: Template
    waiting: int
    # The campaign's other templates that could go in its place.
    stand_ins: list[Template]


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


def stuck_in(campaign: Campaign, plan: Plan) -> list[Stuck]:
    """Each of its paused templates that messages wait for."""
    paused = [template for template in plan.templates if template.is_paused]
    if not paused or campaign.batch is None or campaign.batch.cancelled:
        return []
    queued = tallies().filter(batch=campaign.batch, status=Status.QUEUED, template__in=paused)
    waiting = dict(grouped(queued, ["template"], total()))
    usable = [template for template in plan.templates if _is_usable(campaign, template)]
    return [Stuck(template, waiting[template.pk], usable) for template in paused if template.pk in waiting]


def send_with_stand_in(campaign: Campaign, paused: Template, stand_in: Template, actor: Actor) -> int:
    """Those who wait for one of its templates get another of its own. The others carry on as they were."""
    campaign.refresh_from_db()
    message = next((each for each in Plan.of(campaign).messages if each.template == stand_in), None)
    if message is None or not _is_usable(campaign, stand_in):
        raise Refusal("Choose another of this campaign's templates, which Meta has approved.", field="stand_in")
    if not paused.is_paused:
        raise Refusal(f"{paused} is not paused, so its messages go by themselves.", field="template")
    if not campaign.is_fully_queued:
        raise Refusal("This campaign has not queued its whole audience. Try again once it has.")
    if moved := _move_waiting(campaign, paused, message):
        what = f"{counted(moved, 'message')} of “{campaign.name}” from {paused} to {stand_in}"
        audit.record(actor, "campaign.switched", f"Moved {what}")
    return moved


def _move_waiting(campaign: Campaign, old: Template, message: Message) -> int:
    waiting = Delivery.objects.filter(batch=campaign.batch, template=old, status=Status.QUEUED).exclude(contact=None)
    moved = 0
    while True:
        with lock_workspace():
            step = list(waiting.values_list("pk", flat=True)[: batches.ROWS_PER_STEP])
            moved += repoint(campaign, Delivery.objects.filter(pk__in=step), message)
            wake_sender(campaign.channel_id)
        if len(step) < batches.ROWS_PER_STEP:
            return moved


def _is_usable(campaign: Campaign, template: Template) -> bool:
    return not template.is_paused and not Intent(campaign.channel, template).template_is_unavailable
