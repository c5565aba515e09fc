"""The campaigns that have yet to send a template, and how each moves to another."""

from functools import partial

from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse

from campaigns import drafts
from campaigns.models import Campaign
from campaigns.studio.uses import Use
from campaigns.switching import set_the_rest_aside
from crm.whatsapp.content import variables_of
from crm.whatsapp.models import Template
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import current_workspace, lock_workspace
from deliveries import filling
from deliveries.models import Batch, Delivery, Status

_UNDER_WAY = "It has started, so it is cancelled, and those it has not reached go into a new draft for you to launch."


def campaigns_using(template: Template) -> list[Use]:
    waiting = Exists(Delivery.objects.filter(batch=OuterRef("batch"), status=Status.QUEUED))
    unfinished = Q(started_at=None) | Q(queued_through__lt=F("last_contact_id")) | waiting
    campaigns = Campaign.objects.filter(unfinished, template=template).exclude(batch__cancelled=True)
    return [
        Use(
            f"{'Campaign' if campaign.batch_id else 'Draft campaign'} “{campaign.name}”",
            reverse("campaigns:detail", args=[current_workspace().slug, campaign.pk]),
            partial(_repoint, campaign),
            _UNDER_WAY if campaign.started_at else "",
        )
        for campaign in campaigns.order_by("pk")
    ]


def _repoint(campaign: Campaign, template: Template, actor: Actor) -> None:
    keys = {variable.key for variable in variables_of(template)}
    with lock_workspace():
        campaign.refresh_from_db()
        variables = {key: value for key, value in campaign.variables.items() if key in keys}
        if campaign.batch_id is None:
            drafts.change_draft(campaign, template=template, variables=variables)
        elif campaign.started_at is None:
            filling.check(campaign.channel, template, variables, complete=True)
            Campaign.objects.filter(pk=campaign.pk).update(template=template, variables=variables)
            Batch.objects.filter(pk=campaign.batch_id).update(template=template)
        else:
            drafts.create_draft(
                actor,
                name=f"{campaign.name[:180]} (the rest)",
                channel=campaign.channel,
                template=template,
                variables=variables,
                audience={"segment": set_the_rest_aside(campaign, actor).pk},
                deadline=campaign.deadline,
            )
