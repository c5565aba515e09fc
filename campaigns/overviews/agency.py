"""Several workspaces at once. Callers pass only those that the user, or the key, belongs to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Count, F, Q
from django.urls import reverse

from campaigns.reports.attribution import credits_within
from campaigns.reports.breakdowns import Line
from campaigns.reports.figures import Figures, figures_by
from campaigns.reports.selection import Selection
from crm.events.alerts import open_alerts
from crm.text import counted
from crm.whatsapp.models import Channel, Sending, connected_channels
from crm.workspaces.models import Membership, User, Workspace
from crm.workspaces.tenancy import in_workspace, reading_workspaces
from crm.workspaces.two_factor import open_memberships
from deliveries.models import ChannelDay, Conversation
from deliveries.treatments import CAPPED

_RECENT = timedelta(days=7)


class Trouble(NamedTuple):
    # The higher, the worse.
    weight: int
    tone: str
    words: str


@dataclass
class Health:
    workspace: Workspace
    # The start of its last seven days.
    since: datetime
    numbers: list[Channel] = field(default_factory=list)
    alerts: int = 0
    unread: int = 0
    # Of the last week: sent, marketing, delivered, capped and failed.
    recent: Counter[str] = field(default_factory=Counter)

    @property
    def troubles(self) -> list[Trouble]:
        found = {trouble for number in self.numbers for trouble in _troubles_of(number)}
        if self.alerts:
            found.add(Trouble(2, "warn", counted(self.alerts, "open alert")))
        if not self.numbers:
            found.add(Trouble(1, "neutral", "No number yet"))
        return sorted(found, reverse=True)

    @property
    def capped_rate(self) -> float | None:
        tried = self.recent["marketing"] + self.recent["capped"]
        return self.recent["capped"] / tried if tried else None

    @property
    def failure_rate(self) -> float | None:
        """Caps aside."""
        tried = self.recent["sent"] + self.recent["capped"] + self.recent["failed"]
        return self.recent["failed"] / tried if tried else None


def memberships_of(user: User) -> list[Membership]:
    return list(open_memberships(user).select_related("workspace").order_by("workspace__name", "pk"))


def health_of(workspaces: Sequence[Workspace], now: datetime) -> list[Health]:
    """The worst first, in a fixed number of queries."""
    health = {workspace.pk: Health(workspace, _week_began(workspace, now)) for workspace in workspaces}
    with reading_workspaces(list(health)):
        for number in connected_channels():
            health[number.workspace_id].numbers.append(number)
        for pk, alerts in open_alerts().order_by().values_list("workspace").annotate(Count("pk")):
            health[pk].alerts = alerts
        for pk, unread in Conversation.objects.filter(unread__gt=0).values_list("workspace").annotate(Count("pk")):
            health[pk].unread = unread
        for day in ChannelDay.objects.filter(date__gte=(now - _RECENT).date()):
            if day.date < health[day.workspace_id].since.date():
                continue
            capped = day.errors.get(str(CAPPED), 0)
            failed = sum(day.errors.values()) - capped
            health[day.workspace_id].recent.update(
                sent=day.sent, marketing=day.marketing, delivered=day.delivered, capped=capped, failed=failed
            )
    return sorted(health.values(), key=_badness, reverse=True)


def statements_of(workspaces: Sequence[Workspace], period: Selection) -> list[Line]:
    """Each by the days of its own zone, in a fixed number of queries."""
    sent_then = Q(pk__in=[])
    for workspace in workspaces:
        with in_workspace(workspace):
            sent_then |= Q(workspace=workspace) & period.sent_in_period
    with reading_workspaces([workspace.pk for workspace in workspaces]):
        figures = figures_by(period.tallies, credits_within(period.window).filter(sent_then), F("workspace"))
    lines = []
    for workspace in workspaces:
        href = f"{reverse('overviews:statement', args=[workspace.slug])}?{period.query}"
        lines.append(Line(workspace.name, "", figures.get(workspace.pk, Figures()), period, workspace, href))
    return lines


def _week_began(workspace: Workspace, now: datetime) -> datetime:
    return datetime.combine(
        now.astimezone(workspace.zone).date() - _RECENT + timedelta(days=1), time.min, workspace.zone
    )


def _badness(health: Health) -> tuple[list[int], float, float]:
    return [trouble.weight for trouble in health.troubles], health.failure_rate or 0, health.capped_rate or 0


def _troubles_of(number: Channel) -> Iterator[Trouble]:
    can_send = number.health.get("can_send_message")
    if number.sending == Sending.HELD:
        yield Trouble(8, "bad", "On hold")
    if can_send == "BLOCKED":
        yield Trouble(7, "bad", "Blocked by Meta")
    if number.quality_rating == "RED":
        yield Trouble(6, "bad", "Low quality")
    if number.sending == Sending.RECOVERING:
        yield Trouble(5, "warn", "Recovering")
    if number.quality_rating == "YELLOW":
        yield Trouble(4, "warn", "Medium quality")
    if can_send == "LIMITED":
        yield Trouble(3, "warn", "Limited by Meta")
