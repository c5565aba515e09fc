"""What an action must say for itself."""

from dataclasses import dataclass
from typing import ClassVar

from campaigns.automations.rules.models import Firing
from campaigns.automations.rules.parts import Part, Spec
from campaigns.automations.rules.triggers.base import Trigger
from crm.errors import Refusal
from crm.whatsapp.models import Channel, connected_channels
from deliveries.models import Conversation


@dataclass(frozen=True)
class Done:
    # For the log.
    words: str
    # What it made, if that may start another rule: see Firing.effects.
    effect: str = ""


class Action(Part):
    # It leads to a message, so it is not done for somebody who is opting out.
    reaches_them: ClassVar[bool] = False

    def check(self, spec: Spec, trigger: Trigger) -> None:
        """Refuse settings that cannot work with this trigger. The refusal's field is the setting's name."""

    def perform(self, spec: Spec, firing: Firing, position: int) -> Done:
        """Runs under lock_workspace(), so it only writes rows. A refusal goes in the log, and the rule carries on."""
        raise NotImplementedError


def channel_for(spec: Spec, contact_id: int, facts: Spec) -> Channel:
    """The chosen number, else where it happened, else where they last wrote, else the workspace's first."""
    chats = Conversation.objects.filter(contact=contact_id, channel__disconnected_at=None)
    chats = chats.exclude(last_inbound_at=None).order_by("-last_inbound_at")
    pk = spec.get("channel") or facts.get("channel") or chats.values_list("channel", flat=True).first()
    channel = (connected_channels().filter(pk=pk) if pk else connected_channels()).first()
    if channel is None:
        raise Refusal("Its number is not connected. Connect one, and choose it in the rule.")
    return channel
