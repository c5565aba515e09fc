"""Making and changing a campaign before it is launched."""

from typing import Any

from campaigns import audience
from campaigns.models import Campaign
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries import filling


def create_draft(actor: audit.Actor, **values: Any) -> Campaign:
    campaign = Campaign(created_by=actor.label, **values)
    _save(campaign)
    return campaign


def change_draft(campaign: Campaign, **values: Any) -> None:
    with lock_workspace():
        _must_be_a_draft(campaign)
        for name, value in values.items():
            setattr(campaign, name, value)
        _save(campaign)


def delete_draft(campaign: Campaign, actor: audit.Actor) -> None:
    with lock_workspace():
        _must_be_a_draft(campaign)
        campaign.delete()
        audit.record(actor, "campaign.deleted", f"Deleted the draft “{campaign.name}”")


def _must_be_a_draft(campaign: Campaign) -> None:
    campaign.refresh_from_db()
    if campaign.batch_id:
        raise Refusal("This campaign has been launched, so it cannot change. Cancel it and make a new one.")


def _save(campaign: Campaign) -> None:
    campaign.audience = audience.checked(campaign.audience)
    filling.check(campaign.channel, campaign.template, campaign.variables, complete=False)
    if campaign.start_at and campaign.deadline and campaign.deadline <= campaign.start_at:
        raise Refusal("The deadline is not after the start. Move one of them.", field="deadline")
    campaign.save()
