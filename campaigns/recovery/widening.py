"""Judging each day of a restart. Meta publishes no duration, so a day that went well widens it, and time does not."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Count, Q

from crm.wakeups import isolated
from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import in_workspace, lock_workspace
from deliveries.incidents.models import Incident, RestartDay
from deliveries.models import Delivery, Status
from deliveries.treatments import CAPPED, OPTED_OUT, UNREACHABLE
from deliveries.trials.thresholds import too_many_opt_outs, too_many_unreachable
from deliveries.wakeups import wake_sender

DAY = timedelta(hours=24)
WIDENS_BY = 2
# An allowance that was hardly used has not been tried.
_LEAST_USED = 0.5
# Some phones are off for a day.
_LEAST_DELIVERED = 0.7
# Meta's cap and its experiment are about the person, and say nothing of the number.
_NO_EVIDENCE = (CAPPED, 130472)


class Verdict(models.TextChoices):
    WENT_WELL = "went_well", "Went well"
    NOTHING_SENT = "nothing_sent", "Nothing was sent"
    TOO_FEW = "too_few", "Too few were sent to tell"
    NOT_DELIVERED = "not_delivered", "Too few arrived"
    UNWANTED = "unwanted", "Too many opt-outs or dead numbers"
    POOR_QUALITY = "poor_quality", "Quality is low, or fell"
    QUALITY_UNKNOWN = "quality_unknown", "Meta gave no quality rating"


@dataclass(frozen=True)
class Figures:
    sent: int
    delivered: int
    capped: int
    unreachable: int
    opted_out: int


@dataclass(frozen=True)
class DayReport:
    day: RestartDay
    figures: Figures
    # Of a day that is not over: how it would be judged now.
    verdict: Verdict

    @property
    def went_well(self) -> bool:
        return self.verdict is Verdict.WENT_WELL

    @property
    def ends_at(self) -> datetime:
        return self.day.began_at + DAY

    @property
    def next_allowance(self) -> int:
        return self.day.allowance * (WIDENS_BY if self.went_well else 1)


def advance_restarts(now: datetime) -> None:
    """Judge every day that is over, and begin the next."""
    running = RestartDay.unscoped.filter(verdict="", incident__ended_at=None, began_at__lte=now - DAY)
    for day in running.select_related("workspace"):
        with in_workspace(day.workspace), isolated(f"The restart after incident {day.incident_id}"), lock_workspace():
            while due := running.filter(incident=day.incident_id).first():
                _turn_the_day(due)


def reports_of(incident: Incident) -> list[DayReport]:
    return [
        DayReport(day, Figures(**day.figures), Verdict(day.verdict)) if day.verdict else _weigh(day)
        for day in incident.days.order_by("number")
    ]


def _turn_the_day(day: RestartDay) -> None:
    report, channel = _weigh(day), day.incident.channel
    day.verdict, day.figures = report.verdict, asdict(report.figures)
    day.save(update_fields=["verdict", "figures"])
    # Days follow one another without a gap, in step with the allowance, which rolls over 24 hours.
    RestartDay.objects.create(
        incident=day.incident,
        number=day.number + 1,
        began_at=report.ends_at,
        allowance=report.next_allowance,
        quality_before=channel.quality_rating,
    )
    Channel.objects.filter(pk=channel.pk).update(restart_allowance=report.next_allowance)
    wake_sender(channel.pk)


def _weigh(day: RestartDay) -> DayReport:
    incident, failed = day.incident, Q(status=Status.FAILED)
    sent = Delivery.objects.filter(
        Q(batch__is_campaign=True) | Q(taken_in=True),
        channel=incident.channel_id,
        attempted_at__gte=day.began_at,
        attempted_at__lt=day.began_at + DAY,
    )
    if incident.ended_at:
        sent = sent.filter(attempted_at__lte=incident.ended_at)
    figures = Figures(
        **sent.aggregate(
            sent=Count("pk"),
            delivered=Count("delivered_at"),
            capped=Count("pk", filter=failed & Q(error_code__in=_NO_EVIDENCE)),
            unreachable=Count("pk", filter=failed & Q(error_code=UNREACHABLE)),
            opted_out=Count("pk", filter=Q(opted_out_at__isnull=False) | (failed & Q(error_code=OPTED_OUT))),
        )
    )
    return DayReport(day, figures, _judge(day, figures, incident.channel))


def _judge(day: RestartDay, figures: Figures, channel: Channel) -> Verdict:
    telling = figures.sent - figures.capped
    fell = channel.quality_rating == "YELLOW" and day.quality_before not in ("YELLOW", "RED")
    faults = {
        Verdict.NOTHING_SENT: not figures.sent,
        Verdict.POOR_QUALITY: channel.quality_rating == "RED" or fell,
        Verdict.UNWANTED: too_many_opt_outs(figures.opted_out, figures.delivered)
        or too_many_unreachable(figures.unreachable, figures.sent),
        Verdict.TOO_FEW: telling < day.allowance * _LEAST_USED,
        Verdict.NOT_DELIVERED: figures.delivered < telling * _LEAST_DELIVERED,
        Verdict.QUALITY_UNKNOWN: channel.checked_at is None or channel.checked_at < day.began_at,
    }
    return next((verdict for verdict, applies in faults.items() if applies), Verdict.WENT_WELL)
