"""How much a number may send today, and what Meta asks for before it raises the messaging limit."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from crm.whatsapp.models import Category, Channel, Template
from deliveries import budgets
from deliveries.intent import Intent
from deliveries.models import Delivery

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
    delivered = Delivery.objects.filter(
        channel__in=ours, attempted_at__gt=now - timedelta(days=days), delivered_at__isnull=False, in_window=False
    )
    higher = next((tier for tier in _TIERS if tier > limit), None)
    return NextTier(higher, needed, days, delivered.values("digest").distinct().count(), is_first_step)


def portfolio_use(channel: Channel, now: datetime) -> int:
    """People in the last 24 hours, as the messaging limit counts them, from every workspace that shares it."""
    return budgets.toward_the_limit(channel, now).values("digest").distinct().count()


def warm_up_today(channel: Channel, now: datetime) -> budgets.Budget | None:
    marketing = Intent(channel, Template(category=Category.MARKETING, status="APPROVED"))
    for budget in budgets.applicable(marketing, now):
        if budget.code == budgets.WARM_UP:
            budget.used = budget.counted.count()
            return budget
    return None
