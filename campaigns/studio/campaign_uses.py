"""The campaigns that have yet to send a template, and how each moves to another."""

from functools import partial
from typing import Any

from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse

from campaigns import drafts, launching, versions
from campaigns.models import Campaign
from campaigns.studio.uses import Use
from campaigns.switching import set_the_rest_aside
from crm.whatsapp.models import Template
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import current_workspace, lock_workspace
from deliveries.models import Batch, Delivery, Status

_UNDER_WAY = "It has started, so it is cancelled, and those it has not reached go into a new draft for you to launch."


def campaigns_using(template: Template) -> list[Use]:
    waiting = Exists(Delivery.objects.filter(batch=OuterRef("batch"), status=Status.QUEUED))
    unfinished = Q(started_at=None) | Q(queued_through__lt=F("last_contact_id")) | waiting
    campaigns = (
        versions.campaigns_using(template).filter(unfinished, awaits_message=False).exclude(batch__cancelled=True)
    )
    return [
        Use(
            f"{'Campaign' if campaign.batch_id else 'Draft campaign'} “{campaign.name}”",
            reverse("campaigns:detail", args=[current_workspace().slug, campaign.pk]),
            partial(_repoint, campaign, template),
            _UNDER_WAY if campaign.started_at else "",
        )
        for campaign in campaigns.order_by("pk")
    ]


def _repoint(campaign: Campaign, old: Template, new: Template, actor: Actor) -> None:
    with lock_workspace():
        campaign.refresh_from_db()
        plan = versions.Plan.of(campaign).with_template(old, new)
        if campaign.batch_id is None:
            drafts.change_draft(campaign, **plan.as_values())
        elif campaign.started_at is None:
            drafts.check_messages(campaign.channel, plan, complete=True)
            if plan.is_split:
                launching.check_split(campaign, plan)
            drafts.store_messages(campaign, plan)
            Batch.objects.filter(pk=campaign.batch_id).update(template=campaign.template)
        else:
            rest: dict[str, Any] = {
                "name": f"{campaign.name[:180]} (the rest)",
                "audience": {"segment": set_the_rest_aside(campaign, actor).pk},
                "deadline": campaign.deadline,
            }
            drafts.create_draft(actor, **drafts.copy_of(campaign) | plan.as_values() | rest)
