"""Raising, closing and dismissing alerts: once an incident, however many messages it touches and however it flaps."""

import re
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from crm.events.models import Alert
from crm.events.outbox import publish
from crm.workspaces import audit
from crm.workspaces.models import Membership, Role
from crm.workspaces.tenancy import lock_workspace

# Trouble that returns this soon after it ended is the same incident.
RELAPSE_WITHIN = timedelta(hours=6)
# Some alerts have no end that we can see. The same news after this long without any is a new incident.
NEW_AGAIN_AFTER = timedelta(hours=24)
EMAILED_ROLES = [Role.ADMIN, Role.OWNER]


def raise_alert(incident: str, title: str, advice: str, link: str = "") -> None:
    """A title that differs by more than its figures is fresh news, such as a worse rating, and is told afresh."""
    now = timezone.now()
    with lock_workspace():
        alert = _same_news(incident, title, now)
        if alert is None or alert.closed_at:
            close_alert(incident)
        is_new = alert is None
        alert = alert or Alert(incident=incident, raised_at=now)
        alert.title, alert.advice, alert.link, alert.last_raised_at, alert.closed_at = title, advice, link, now, None
        alert.save()
        if is_new and settings.EMAIL_URL:
            # One event each, so that a mailbox which is down makes nobody else's copy go twice.
            for membership_id in Membership.objects.filter(role__in=EMAILED_ROLES).values_list("pk", flat=True):
                publish("alert.raised", alert_id=alert.pk, membership_id=membership_id)


def close_alert(incident: str) -> None:
    """The trouble has ended, though it may soon return."""
    Alert.objects.filter(incident=incident, closed_at=None).update(closed_at=timezone.now())


def settle_alert(incident: str) -> None:
    """A person has dealt with it, so they must hear if it happens again, however soon."""
    close_alert(incident)
    Alert.objects.filter(incident=incident, is_settled=False).update(is_settled=True)


def dismiss_alert(alert: Alert, actor: audit.Actor) -> None:
    """Hide it for the rest of its incident."""
    with lock_workspace():
        if open_alerts().filter(pk=alert.pk).update(dismissed_at=timezone.now()):
            audit.record(actor, "alert.dismissed", f"Dismissed the alert “{alert.title}”.")


def open_alerts() -> QuerySet[Alert]:
    return Alert.objects.filter(closed_at=None, dismissed_at=None).order_by("-raised_at", "-pk")


def past_alerts() -> QuerySet[Alert]:
    return Alert.objects.exclude(closed_at=None, dismissed_at=None)


def _same_news(incident: str, title: str, now: datetime) -> Alert | None:
    going_on = Q(closed_at=None, last_raised_at__gt=now - NEW_AGAIN_AFTER)
    just_ended = Q(closed_at__gt=now - RELAPSE_WITHIN, is_settled=False)
    recent = Alert.objects.filter(going_on | just_ended, incident=incident).order_by("-pk")
    return next((alert for alert in recent if _gist(alert.title) == _gist(title)), None)


def _gist(title: str) -> str:
    return re.sub(r"[\d,.]+", "", title)
