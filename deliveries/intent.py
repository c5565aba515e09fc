"""What is to be sent, apart from to whom."""

from dataclasses import dataclass
from typing import Any

from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Channel, Sending, Template
from deliveries.models import Batch


@dataclass(frozen=True)
class Intent:
    channel: Channel
    # None for free-form.
    template: Template | None
    is_campaign: bool = False
    is_restart: bool = False
    # The Exemption values that an admin has granted.
    exemptions: frozenset[str] = frozenset()
    batch: Batch | None = None

    @classmethod
    def of(cls, batch: Batch, template: Template | None = None) -> "Intent":
        """For the batch's main template, unless another is given."""
        exemptions = frozenset(batch.exemptions)
        return cls(batch.channel, template or batch.template, batch.is_campaign, batch.is_restart, exemptions, batch)

    @property
    def is_marketing(self) -> bool:
        return self.template is not None and self.template.is_marketing

    @property
    def is_bulk(self) -> bool:
        """Nobody is waiting for it. A sequence's offers may be for a whole segment, so they count with campaigns."""
        return self.is_campaign or (self.batch is not None and self.is_marketing)

    @property
    def template_is_unavailable(self) -> bool:
        return self.template is not None and self.template.status != "APPROVED" and not self.template.is_paused

    @property
    def halt(self) -> dict[str, Any] | None:
        """The verdict that makes everyone wait alike. Senders skip such a queue instead of rewriting its rows."""
        if self.template and self.template.is_paused:
            return {"code": "template_paused", "waits": True, "detail": self.template.hold_code or self.template.status}
        if self._channel_is_held:
            return {"code": "channel_held", "waits": True, "detail": self.channel.hold_code_from_meta}
        return None

    @property
    def _channel_is_held(self) -> bool:
        channel = self.channel
        if channel.sending == Sending.OPEN:
            return False
        if channel.sending == Sending.HELD and channel.hold_code != SPAM:
            return True
        is_the_restart = self.is_restart and channel.sending == Sending.RECOVERING
        return (self.is_campaign or self.is_marketing) and not is_the_restart
