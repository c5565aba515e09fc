"""How much a number may send today, and what Meta asks for before it raises the messaging limit."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from crm.whatsapp.models import Category, Channel, Template
from deliveries import budgets
from deliveries.intent import Intent
from deliveries.models import Delivery, Tally
from deliveries.slow_counts import RECENT, SlowCount
from deliveries.tallying import count_of, local_date

_TIERS = [2_000, 10_000, 100_000]


@dataclass(frozen=True)
class NextTier:
    # None is unlimited.
    limit: int | None
    # Different people to deliver to outside a service window, within so many days.
    needed: int
    days: int
    reached: int
    # Verifying the business is another way to the first step.
    by_verification: bool

    @property
    def remaining(self) -> int:
        return max(0, self.needed - self.reached)


def next_tier(channel: Channel, now: datetime) -> NextTier | None:
    """Progress is this workspace's alone, over its numbers in the portfolio."""
    limit = channel.account.portfolio.messaging_limit
    if limit is None:
        return None
    is_first_step = limit < _TIERS[0]
    needed, days = (_TIERS[0], 30) if is_first_step else (limit // 2, 7)
    ours = Channel.objects.filter(account__portfolio=channel.account.portfolio_id)
    reached = count_delivered_to.of(channel.pk, days, rows=_sent_by(ours, now - timedelta(days=days)))
    higher = next((tier for tier in _TIERS if tier > limit), None)
    return NextTier(higher, needed, days, reached, is_first_step)


@SlowCount
def count_delivered_to(channel_id: int, days: int) -> int:
    ours = Channel.objects.filter(account__portfolio=Channel.objects.get(pk=channel_id).account.portfolio_id)
    sent = Delivery.objects.filter(channel__in=ours, attempted_at__gt=timezone.now() - timedelta(days=days))
    return sent.filter(delivered_at__isnull=False, in_window=False).values("digest").distinct().count()


def portfolio_use(channel: Channel, now: datetime) -> int:
    """People in the last 24 hours, as the messaging limit counts them, from every workspace that shares it."""
    sharing = Channel.unscoped.filter(account__portfolio=channel.account.portfolio_id)
    return count_people.of(channel.pk, True, rows=_sent_by(sharing, now - budgets.DAY), good_for=RECENT)


def people_reached_today(channel: Channel, now: datetime) -> int:
    """This number's part of that."""
    sent = _sent_by(Channel.objects.filter(pk=channel.pk), now - budgets.DAY)
    return count_people.of(channel.pk, False, rows=sent, good_for=RECENT)


@SlowCount
def count_people(channel_id: int, of_its_portfolio: bool) -> int:
    counted = budgets.toward_the_limit(Channel.objects.get(pk=channel_id), timezone.now())
    return (counted if of_its_portfolio else counted.filter(channel=channel_id)).values("digest").distinct().count()


def _sent_by(channels: QuerySet[Channel], since: datetime) -> int:
    """At most. Another workspace's day may be one behind ours."""
    recent = Tally.unscoped.filter(workspace__in=channels.values("workspace"), day__gte=local_date(since - budgets.DAY))
    return count_of(recent.filter(channel__in=channels, last_attempted_at__gt=since))


def warm_up_today(channel: Channel, now: datetime) -> budgets.Budget | None:
    marketing = Intent(channel, Template(category=Category.MARKETING, status="APPROVED"))
    for budget in budgets.applicable(marketing, now):
        if budget.code == budgets.WARM_UP:
            budget.used = budgets.marketing_today(channel, now)
            return budget
    return None
