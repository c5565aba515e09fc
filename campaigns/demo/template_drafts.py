"""Drafts to open in the studio. They are not submitted, as the demo's sandbox forgets all on a restart."""

from campaigns.studio.definition import Definition
from campaigns.studio.drafting import start_draft
from campaigns.studio.library import starter_for
from crm.whatsapp.models import Category, Channel


def write_template_drafts(channel: Channel) -> None:
    in_hindi = starter_for(channel, "cash_on_delivery", "hi")
    in_hindi.name = "sample_cash_on_delivery"
    with_a_promotion = Definition(
        name="sample_order_delivered",
        language="en_US",
        category=Category.UTILITY.value,
        body="Hi {{first_name}}, Marigold & Co has delivered your order {{order_number}} today. "
        "Take 10% off your next order!",
        examples={"first_name": "Mira", "order_number": "MC-1042"},
    )
    for definition in (in_hindi, with_a_promotion):
        start_draft(channel.account, definition)
