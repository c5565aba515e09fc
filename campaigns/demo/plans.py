"""A campaign that the sample shop has planned, for the calendar."""

from datetime import timedelta

from django.utils import timezone

from campaigns import drafts
from campaigns.demo.people import SHOPIFY, TILL
from campaigns.versions import Message
from crm.whatsapp.models import Channel, Template
from crm.workspaces.audit import Actor


def plan_a_split_test(channel: Channel, actor: Actor) -> None:
    name = {"field": "first_name", "fallback": "there"}
    start = (timezone.localtime() + timedelta(days=9)).replace(hour=10, minute=0, second=0, microsecond=0)
    drafts.create_draft(
        actor,
        name="Offer or new arrivals?",
        channel=channel,
        audience={"sources": [SHOPIFY, TILL], "exclude": {"tags": ["VIP"]}},
        template=Template.objects.get(name="weekly_offer"),
        variables={"1": name},
        versions=[Message(Template.objects.get(name="new_arrivals"), {"first_name": name}, variant=1)],
        test_percent=50,
        start_at=start,
        deadline=start + timedelta(days=2),
    )
