"""What needs a person, and what is sending."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from campaigns.models import Campaign
from contacts.cleaning.queues import DOUBTS
from crm.events.alerts import open_alerts
from crm.text import counted
from crm.whatsapp.models import Template
from crm.workspaces.tenancy import current_workspace
from deliveries.models import Batch, Conversation, Status
from deliveries.tallying import grouped, sent_since, tallies, total

_MOST_LISTED = 10
# A rejected template that nobody mends or deletes stops being news.
_TEMPLATE_NEWS_LASTS = timedelta(days=14)


@dataclass(frozen=True)
class Need:
    kind: str
    count: int
    words: str
    href: str
    icon: str


class Automation(NamedTuple):
    batch: Batch
    sent: int
    waiting: int


def needs(now: datetime) -> list[Need]:
    """The most pressing first."""
    slug = [current_workspace().slug]
    conversations = Conversation.objects.filter(is_closed=False)
    stopped = Template.objects.filter(
        Q(status="PAUSED") | Q(status__in=["REJECTED", "DISABLED"], status_at__gte=now - _TEMPLATE_NEWS_LASTS)
    )
    inbox = reverse("inbox:list", args=slug)
    kinds = [
        ("alerts", open_alerts(), "open alert", "", reverse("workspaces:alerts", args=slug), "alert-triangle"),
        (
            "handed_over",
            conversations.filter(needs_person=True),
            "conversation",
            "handed over to a person",
            f"{inbox}?show=needs_person",
            "user",
        ),
        (
            "unread",
            Conversation.objects.filter(unread__gt=0),
            "conversation",
            "with unread messages",
            f"{inbox}?show=unread",
            "inbox",
        ),
        (
            "doubts",
            DOUBTS.contacts(),
            "doubtful opt-out",
            "to read",
            reverse("cleaning:doubts", args=slug),
            "help-circle",
        ),
        (
            "templates",
            stopped,
            "template",
            "that Meta paused or turned down",
            reverse("whatsapp:templates", args=slug),
            "template",
        ),
    ]
    return [
        Need(kind, count, f"{counted(count, noun)} {rest}".strip(), href, icon)
        for kind, rows, noun, rest, href, icon in kinds
        if (count := rows.count())
    ]


def running_campaigns() -> QuerySet[Campaign]:
    """Sending, paused or scheduled."""
    to_queue = Q(started_at=None) | Q(queued_through__lt=F("last_contact_id"))
    to_send = Q(batch__in=tallies().filter(status__in=[Status.QUEUED, Status.SENDING]).values("batch"))
    running = Campaign.objects.filter(to_queue | to_send, batch__cancelled=False)
    return running.select_related("batch", "template").order_by("started_at", "start_at")[:_MOST_LISTED]


def busy_automations(now: datetime) -> list[Automation]:
    """Sequence steps and rules that sent in the last day, or have messages waiting. The busiest first."""
    theirs, sent = Q(batch__is_campaign=False), Counter[int]()
    for part in sent_since(now - timedelta(days=1), theirs):
        sent.update(dict(grouped(part, ["batch"], total())))
    waiting = dict(grouped(tallies().filter(theirs, status=Status.QUEUED), ["batch"], total()))
    busy = (
        Automation(batch, sent.get(batch.pk, 0), waiting.get(batch.pk, 0))
        for batch in Batch.objects.filter(pk__in={*sent, *waiting})
    )
    return sorted(busy, key=lambda each: -each.sent - each.waiting)[:_MOST_LISTED]
