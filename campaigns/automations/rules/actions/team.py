"""Actions that bring in a person."""

from datetime import timedelta

from django.utils import timezone
from rest_framework import serializers

from campaigns.automations.rules.actions.base import Action, Done, channel_for
from campaigns.automations.rules.models import Firing, Result
from campaigns.automations.rules.parts import Settings, Spec
from crm.api.fields import IdField
from crm.events.alerts import raise_alert, settle_alert
from crm.events.models import Alert
from crm.workspaces.audit import Actor
from crm.workspaces.models import Membership, Role
from deliveries.inbox import handling

# A campaign can fire one rule thousands of times, and the team needs to hear that once.
ONE_ALERT_PER = timedelta(hours=1)


def _agents() -> dict[str, str]:
    members = Membership.objects.exclude(role=Role.VIEWER).select_related("user").order_by("pk")
    return {str(member.pk): handling.name_of(member.user) for member in members}


class AssignSettings(Settings):
    member = IdField(Membership, label="To", required=False, style={"choices": _agents, "blank": "Whoever is free"})

    def validate_member(self, member: Membership) -> Membership:
        if member.role == Role.VIEWER:
            raise serializers.ValidationError("A viewer cannot reply. Choose somebody else, or make them an agent.")
        return member


class Assign(Action):
    type, label, settings = "assign", "assign the conversation", AssignSettings

    def words(self, spec: Spec) -> str:
        return f"assign the conversation to {_agents().get(spec.get('member', ''), 'whoever is free')}"

    def perform(self, spec: Spec, firing: Firing, position: int) -> Done:
        conversation = handling.conversation_with(firing.contact, channel_for({}, firing.contact_id, firing.facts))
        member = Membership.objects.exclude(role=Role.VIEWER).filter(pk=spec.get("member", 0)).first()
        if member is None:
            handling.hand_over(conversation, f"The rule “{firing.rule}” asks for a person.")
            return Done("Asked for a person in the inbox.")
        handling.assign(conversation, member, Actor(f"The rule “{firing.rule}”"))
        return Done(f"Assigned the conversation to {handling.name_of(member.user)}.")


class NotifySettings(Settings):
    text = serializers.CharField(
        label="The alert's words",
        max_length=200,
        help_text="It shows at the top of every page and is emailed to admins, at most once an hour.",
    )


class Notify(Action):
    type, label, settings = "notify", "notify the team", NotifySettings

    def words(self, spec: Spec) -> str:
        return f"tell the team “{spec['text']}”"

    def perform(self, spec: Spec, firing: Firing, position: int) -> Done:
        rule = firing.rule
        incident = f"{rule.cause}:notify:{position}"
        if Alert.objects.filter(incident=incident, raised_at__gt=timezone.now() - ONE_ALERT_PER).exists():
            return Done("The team had been told within the hour.")
        settle_alert(incident)
        # It names nobody, as alerts outlive a contact's erasure.
        raise_alert(
            incident, spec["text"], f"The log of the rule “{rule}” says who.", f"{rule.link}?result={Result.FIRED}"
        )
        return Done("Told the team.")
