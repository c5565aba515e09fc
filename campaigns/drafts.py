"""Making and changing a campaign before it is launched."""

import hashlib
from collections.abc import Sequence
from typing import Any

from campaigns import audience
from campaigns.models import Campaign, Version
from campaigns.versions import VARIANTS, Message, Plan
from contacts.fields import field_choices
from crm.errors import Refusal
from crm.whatsapp.models import Channel
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries import filling

MOST_VERSIONS = 40
_COPIED = (
    *("channel", "template", "variables", "audience", "language_field", "awaits_message", "retries_capped"),
    *("split_metric", "test_percent", "wait_hours"),
)


def create_draft(actor: audit.Actor, *, key: str = "", versions: Sequence[Message] = (), **values: Any) -> Campaign:
    """`versions` are its messages besides `template`. A repeat with the same `key` returns the first draft."""
    digest = hashlib.sha256(key.encode()).hexdigest() if key else ""
    with lock_workspace():
        if key and (earlier := Campaign.objects.filter(creation_key=digest).first()):
            return earlier
        campaign = Campaign(created_by=actor.label, creation_key=digest, **values)
        _save(campaign, versions)
    return campaign


def change_draft(campaign: Campaign, *, versions: Sequence[Message] | None = None, **values: Any) -> None:
    with lock_workspace():
        _must_be_a_draft(campaign)
        for name, value in ({"awaits_message": False} | values if "template" in values else values).items():
            setattr(campaign, name, value)
        if values.keys() & {"channel", "template", "variables", "language_field"} or versions is not None:
            _save(campaign, Plan.of(campaign).messages[1:] if versions is None else versions)
        else:
            # A message that needs mending must not stop them from saving the audience on their way to it.
            _save(campaign, None)


def delete_draft(campaign: Campaign, actor: audit.Actor) -> None:
    with lock_workspace():
        _must_be_a_draft(campaign)
        campaign.delete()
        audit.record(actor, "campaign.deleted", f"Deleted the draft “{campaign.name}”")


def copy_of(original: Campaign) -> dict[str, Any]:
    """The values for a duplicate. Its times are its own, and rules that an admin lifted apply again."""
    values = {name: getattr(original, name) for name in _COPIED}
    return values | {"name": f"Copy of {original.name}"[:200], "versions": Plan.of(original).messages[1:]}


def follow_up_to(original: Campaign, who: str) -> dict[str, Any]:
    """The values for a follow-up, whose message is still to be chosen."""
    return {
        "name": f"Follow-up to {original.name}"[:200],
        "channel": original.channel,
        "template": original.template,
        "audience": {"follow_up": {"campaign": str(original.pk), "who": who}},
        "awaits_message": True,
    }


def check_messages(channel: Channel, plan: Plan, *, complete: bool) -> None:
    """A refusal about the second message has a field such as "versions.0.variables.1"."""
    if len(plan.messages) > MOST_VERSIONS + 1:
        raise Refusal(f"A campaign has at most {MOST_VERSIONS} more versions. Use fewer.", field="versions")
    if len(set(plan.templates)) < len(plan.templates):
        raise Refusal("A template is in this campaign twice. Give each variant its own.", field="versions")
    if plan.variants[-1][0].variant >= min(len(plan.variants), len(VARIANTS)):
        raise Refusal("Variants go in order, without a gap: A, B, C, D.", field="versions")
    for messages in plan.variants:
        if len({each.template.language for each in messages}) < len(messages):
            raise Refusal(
                f"Variant {messages[0].letter} has two templates in one language. Make one a variant of its own.",
                field="versions",
            )
        if len(messages) > 1 and plan.language_field.casefold() not in map(str.casefold, field_choices()):
            raise Refusal("Choose the contact field that holds each person's language.", field="language_field")
    for number, message in enumerate(plan.messages):
        try:
            filling.check(channel, message.template, message.variables, complete=complete)
        except Refusal as refusal:
            if not number:
                raise
            field = f"versions.{number - 1}.{refusal.field}"
            raise Refusal(f"{message.template}: {refusal.message}", field=field) from None


def store_messages(campaign: Campaign, plan: Plan) -> None:
    """Saves the campaign too."""
    main, *others = plan.messages
    campaign.template, campaign.variables = main.template, main.variables
    campaign.save()
    campaign.versions.all().delete()
    for each in others:
        Version(campaign=campaign, template=each.template, variables=each.variables, variant=each.variant).save()


def _must_be_a_draft(campaign: Campaign) -> None:
    campaign.refresh_from_db()
    if campaign.batch and not campaign.started_at and not campaign.batch.cancelled:
        raise Refusal("This campaign is scheduled, so it cannot change. Unschedule it first.")
    if campaign.batch:
        raise Refusal("This campaign has been launched, so it cannot change. Cancel it and make a new one.")


def _save(campaign: Campaign, versions: Sequence[Message] | None) -> None:
    campaign.audience = audience.checked(campaign.audience)
    if campaign.start_at and campaign.deadline and campaign.deadline <= campaign.start_at:
        raise Refusal("The deadline is not after the start. Move one of them.", field="deadline")
    if versions is None:
        campaign.save()
    else:
        plan = Plan([Message(campaign.template, campaign.variables), *versions], campaign.language_field)
        check_messages(campaign.channel, plan, complete=False)
        store_messages(campaign, plan)
