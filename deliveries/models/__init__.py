import deliveries.incidents.models  # noqa: F401  Django looks for an app's models only here.
from deliveries.models.batches import Batch, Exemption, Trial, TrialState
from deliveries.models.conversations import Conversation, InboundMessage
from deliveries.models.messages import (
    FIRST_RANK_IN_WAVES,
    GONE_OUT,
    ROWS_PER_STEP,
    UNDELIVERED,
    Delivery,
    Refuses,
    Status,
)
from deliveries.models.numbers import ChannelDay, Line, Meter
from deliveries.models.tallies import Happening, Tally
from deliveries.models.webhook_items import ItemState, WebhookItem

__all__ = [
    "FIRST_RANK_IN_WAVES",
    "GONE_OUT",
    "ROWS_PER_STEP",
    "UNDELIVERED",
    "Batch",
    "ChannelDay",
    "Conversation",
    "Delivery",
    "Exemption",
    "Happening",
    "InboundMessage",
    "ItemState",
    "Line",
    "Meter",
    "Refuses",
    "Status",
    "Tally",
    "Trial",
    "TrialState",
    "WebhookItem",
]
