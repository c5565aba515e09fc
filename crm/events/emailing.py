"""An alert's email to one admin or owner. The outbox calls it, and again later if it raises."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from crm.emails import send_email
from crm.events.alerts import EMAILED_ROLES
from crm.events.models import Alert
from crm.links import absolute_url
from crm.workspaces.models import Membership
from crm.workspaces.tenancy import current_workspace

logger = logging.getLogger(__name__)

GIVE_UP_AFTER = timedelta(days=1)
_FIRST_PERMANENT_SMTP_CODE = 500


def email_alert(alert_id: int, membership_id: int) -> None:
    alert = Alert.objects.filter(pk=alert_id, raised_at__gt=timezone.now() - GIVE_UP_AFTER).first()
    reader = Membership.objects.filter(pk=membership_id, role__in=EMAILED_ROLES, user__is_active=True).first()
    if not (alert and reader and settings.EMAIL_URL):
        return
    workspace = current_workspace()
    link = absolute_url(alert.link or reverse("workspaces:alerts", args=[workspace.slug]))
    body = render_to_string("events/alert_email.txt", {"alert": alert, "workspace": workspace, "link": link})
    try:
        send_email(reader.user.email, f"{workspace.name}: {alert.title}", body, {"Auto-Submitted": "auto-generated"})
    except SMTPRecipientsRefused as refusal:
        if any(code < _FIRST_PERMANENT_SMTP_CODE for code, _ in refusal.recipients.values()):
            raise
        logger.warning("The mail server refused the address of user %s, who gets no alert.", reader.user_id)
