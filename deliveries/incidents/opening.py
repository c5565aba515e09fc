"""What 131048 does to a number."""

from datetime import datetime, timedelta

from django.db.models import Min, QuerySet
from django.utils import timezone

from crm.events.alerts import close_alert, raise_alert
from crm.whatsapp.holds import SPAM, hold_channel
from crm.whatsapp.models import Channel, Sending, Template
from crm.workspaces.tenancy import current_workspace, lock_workspace
from deliveries.incidents import taken_in
from deliveries.incidents.models import Ending, Incident
from deliveries.models import Batch, Delivery

BURST = timedelta(minutes=1)
# Errors with less than this between them belong to one restriction.
_ONE_RESTRICTION = timedelta(hours=24)


def count_spam(channel: Channel, times: list[datetime], meta_message: str) -> None:
    """`times` are those of new 131048s, on sends made since the number was last resumed."""
    if channel.sending == Sending.HELD and channel.spam_restricted:
        return
    if channel.sending == Sending.RECOVERING:
        restrict(channel, min(times), meta_message)
    elif _is_a_burst(channel, times):
        lately = _errors(channel).filter(failed_at__gte=min(times) - _ONE_RESTRICTION)
        began_at = lately.aggregate(first=Min("failed_at"))["first"]
        if current_workspace().spam_hold:
            restrict(channel, began_at, meta_message)
        else:
            _alert_without_holding(channel, began_at, max(times), meta_message)


def restrict(channel: Channel, began_at: datetime, meta_message: str = "") -> Incident:
    """Hold the number, and undo any restart, so that the next one begins small and by a person's choice."""
    with lock_workspace():
        incident = open_incident(channel)
        if incident is None or incident.held_at or _has_gone_quiet(incident, began_at):
            incident = _open(channel, began_at, meta_message, after=incident)
        incident.held_at = timezone.now()
        incident.save(update_fields=["held_at"])
        close_alert(_alert_of(incident))
        hold_channel(channel, SPAM, meta_message)
        Batch.objects.filter(channel=channel, is_restart=True).update(is_restart=False)
        taken_in.withdraw(channel)
    return incident


def open_incident(channel: Channel) -> Incident | None:
    return Incident.objects.filter(channel=channel, ended_at=None).first()


def close(incident: Incident, ending: Ending) -> None:
    incident.ended_at, incident.ending = timezone.now(), ending
    incident.save(update_fields=["ended_at", "ending"])
    close_alert(_alert_of(incident))


def _open(channel: Channel, began_at: datetime, meta_message: str, after: Incident | None) -> Incident:
    if after:
        close(after, Ending.RESTRICTED_AGAIN if after.held_at else Ending.CLOSED)
    rated = Template.objects.filter(account=channel.account_id).exclude(quality="UNKNOWN")
    return Incident.objects.create(
        channel=channel,
        began_at=began_at,
        last_error_at=began_at,
        failures_since=after.failures_since if after and after.held_at else began_at,
        meta_message=meta_message,
        quality=channel.quality_rating,
        template_qualities=dict(rated.values_list("pk", "quality")),
    )


def _alert_without_holding(channel: Channel, began_at: datetime, at: datetime, meta_message: str) -> None:
    incident = open_incident(channel)
    if incident is None or _has_gone_quiet(incident, at):
        incident = _open(channel, began_at, meta_message, after=incident)
        raise_alert(
            _alert_of(incident),
            f"Meta is restricting {channel} for spam, and it is still sending",
            "Your sending rules ask for an alert without the hold. More sends can prolong the restriction, so hold it.",
            incident.link,
        )
    incident.last_error_at = max(at, incident.last_error_at)
    incident.save(update_fields=["last_error_at"])


def _has_gone_quiet(incident: Incident, at: datetime) -> bool:
    return at - incident.last_error_at > _ONE_RESTRICTION


def _is_a_burst(channel: Channel, new_times: list[datetime]) -> bool:
    errors = _errors(channel).filter(failed_at__range=(min(new_times) - BURST, max(new_times) + BURST))
    times = [at for at in errors.order_by("failed_at").values_list("failed_at", flat=True) if at]
    others = max(1, current_workspace().spam_errors_to_hold) - 1
    return any(last - first <= BURST for first, last in zip(times, times[others:], strict=False))


def _errors(channel: Channel) -> QuerySet[Delivery]:
    errors = Delivery.objects.filter(channel=channel, error_code=SPAM)
    return errors.filter(attempted_at__gte=channel.resumed_at) if channel.resumed_at else errors


def _alert_of(incident: Incident) -> str:
    return f"incident:{incident.pk}:not-held"
