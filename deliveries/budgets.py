"""The rules that limit how many may go, not who: Meta's messaging limit, warm-up, and a restart's allowance."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Min, Q, QuerySet
from django.utils import timezone

from crm.whatsapp.models import Channel, Sending
from crm.workspaces.tenancy import current_workspace
from deliveries import days
from deliveries.intent import Intent
from deliveries.models import GONE_OUT, Delivery, Exemption, Meter
from deliveries.tallying import count_of, local_date, start_of, tallies

DAY = timedelta(hours=24)
MESSAGING_LIMIT, WARM_UP, RESTART = "messaging_limit", "warm_up", "restart_allowance"
# Between counts a meter only rises, so it errs toward waiting. A full one is counted again sooner.
_RECOUNT_AFTER = timedelta(seconds=60)
_RECOUNT_FULL_AFTER = timedelta(seconds=2)
# A larger one rests longer in proportion, as counting it holds the workspace's lock.
_QUICK_TO_COUNT = 5000


@dataclass
class Budget:
    code: str
    size: int
    # The messages that use it up. The messaging limit counts their people instead.
    counted: QuerySet[Delivery]
    meter: str
    # Warm-up starts afresh at midnight. The others roll over 24 hours.
    day_began: datetime | None = None
    used: int = 0
    room_at: datetime | None = None

    @property
    def room(self) -> int:
        return max(0, self.size - self.used)

    @property
    def verdict(self) -> dict[str, Any]:
        room_at = self.room_at and self.room_at.isoformat()
        return {"code": self.code, "waits": True, "detail": self.size, "room_at": room_at}


def budgets_for(intent: Intent, now: datetime, *, to_spend: bool = False) -> list[Budget]:
    """With `to_spend`, other workspaces in the portfolio wait for this transaction before they can spend too."""
    budgets = applicable(intent, now)
    for budget in budgets:
        meter = _read_meter(budget, intent.channel, now, lock=to_spend)
        budget.used = meter.used
        if budget.day_began:
            budget.room_at = start_of(local_date(now) + timedelta(days=1))
        else:
            budget.room_at = (meter.oldest or now) + DAY
    return budgets


def spend(budget: Budget, messages: int) -> None:
    if messages:
        Meter.objects.filter(name=budget.meter).update(used=F("used") + messages)


def applicable(intent: Intent, now: datetime) -> list[Budget]:
    """Each with its size, and not yet with its use."""
    channel, workspace, budgets = intent.channel, current_workspace(), []
    sent = Delivery.objects.filter(channel=channel, status__in=GONE_OUT)
    if intent.is_restart and channel.sending == Sending.RECOVERING:
        restarts = sent.filter(Q(batch__is_restart=True) | Q(taken_in=True), attempted_at__gt=now - DAY)
        budgets.append(Budget(RESTART, channel.restart_allowance, restarts, f"restart:{channel.pk}"))
    portfolio = channel.account.portfolio if intent.template else None
    if portfolio and portfolio.messaging_limit is not None:
        reserve = portfolio.messaging_limit * workspace.limit_reserve_percent // 100 if intent.is_campaign else 0
        size = portfolio.messaging_limit - reserve
        budgets.append(Budget(MESSAGING_LIMIT, size, toward_the_limit(channel, now), f"portfolio:{portfolio.pk}"))
    if intent.is_marketing and workspace.warm_up and Exemption.WARM_UP not in intent.exemptions:
        midnight = start_of(local_date(now))
        today = sent.filter(is_marketing=True, attempted_at__gte=midnight)
        size = warm_up_size(days.busiest_healthy_day(channel, now))
        budgets.append(Budget(WARM_UP, size, today, f"warm_up:{channel.pk}", day_began=midnight))
    return budgets


def marketing_today(channel: Channel, now: datetime) -> int:
    """What warm-up counts."""
    today = tallies().filter(channel=channel, was_sent=True, day__gte=local_date(now))
    return count_of(today.filter(is_marketing=True, status__in=GONE_OUT))


def warm_up_size(busiest_healthy_day: int) -> int:
    rule = current_workspace().warm_up
    return max(rule["floor"], int(rule["factor"] * busiest_healthy_day))


def toward_the_limit(channel: Channel, now: datetime) -> QuerySet[Delivery]:
    """From every workspace in the portfolio, so only ever show its totals."""
    return counts_toward_the_limit(channel).filter(attempted_at__gt=now - DAY)


def counts_toward_the_limit(channel: Channel) -> QuerySet[Delivery]:
    """Each for a day after it went."""
    sharing = Channel.unscoped.filter(account__portfolio=channel.account.portfolio_id).values("pk")
    return Delivery.unscoped.filter(channel__in=sharing, status__in=GONE_OUT, in_window=False)


def note_unmetered(intent: Intent, limits: list[Budget], messages: int) -> None:
    """Marketing to which warm-up does not apply still uses up the day for the marketing to which it does."""
    if messages and intent.is_marketing and all(budget.code != WARM_UP for budget in limits):
        Meter.objects.filter(name=f"warm_up:{intent.channel.pk}").update(used=F("used") + messages)


def _read_meter(budget: Budget, channel: Channel, now: datetime, *, lock: bool) -> Meter:
    if not lock and now > timezone.now():
        # A forecast of a later start. Stored, its count would pass for a fresh one as that time drew near.
        used, oldest = _count(budget, channel, now)
        return Meter(used=used, oldest=oldest)
    meter = None if lock else Meter.objects.filter(name=budget.meter).first()
    if meter and _is_fresh(meter, budget, now):
        return meter
    with transaction.atomic(savepoint=False):
        meter, _ = Meter.objects.select_for_update().get_or_create(name=budget.meter)
        if not _is_fresh(meter, budget, now):
            meter.used, meter.oldest = _count(budget, channel, now)
            meter.counted_at = now
            meter.save()
    return meter


def _count(budget: Budget, channel: Channel, now: datetime) -> tuple[int, datetime | None]:
    if budget.code == WARM_UP:
        return marketing_today(channel, now), None
    what = Count("digest", distinct=True) if budget.code == MESSAGING_LIMIT else Count("pk")
    found = budget.counted.aggregate(used=what, oldest=Min("attempted_at"))
    return found["used"], found["oldest"]


def _is_fresh(meter: Meter, budget: Budget, now: datetime) -> bool:
    if meter.counted_at is None or (budget.day_began and meter.counted_at < budget.day_began):
        return False
    when_full = min(_RECOUNT_AFTER, _RECOUNT_FULL_AFTER * max(1, meter.used / _QUICK_TO_COUNT))
    return abs(now - meter.counted_at) < (_RECOUNT_AFTER if meter.used < budget.size else when_full)
