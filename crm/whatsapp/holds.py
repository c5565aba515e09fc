"""Stopping and restarting a whole number or template. The gate reads what is set here."""

from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from crm.errors import Refusal
from crm.events.alerts import close_alert, raise_alert
from crm.whatsapp.errors import explain
from crm.whatsapp.models import Channel, Sending, Template
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace

SPAM = 131048
_STATUS_BY_CODE = {132015: "PAUSED", 132016: "DISABLED"}
_HOLD_FIELDS = ["sending", "hold_code", "held_at", "resumed_at", "spam_restricted"]


def hold_channel(channel: Channel, code: int, meta_message: str = "") -> None:
    """After 131048, campaigns and marketing wait. After an account error, everything does."""
    with lock_workspace():
        channel.refresh_from_db(fields=_HOLD_FIELDS)
        already_held = channel.sending == Sending.HELD
        channel.spam_restricted |= code == SPAM
        # An account error stops more than a spam restriction does, so it is the one that stays on show.
        if not already_held or channel.hold_code == SPAM != code:
            channel.sending, channel.hold_code, channel.held_at = Sending.HELD, code, timezone.now()
            explanation = explain(code)
            what_waits = "Campaigns and marketing" if code == SPAM else "All messages"
            raise_alert(
                f"channel:{channel.pk}:held",
                f"{what_waits} from {channel} are on hold: {explanation.title}",
                f"Meta said “{meta_message}” ({code}). {explanation.advice}" if meta_message else explanation.advice,
                reverse("whatsapp:detail", args=[current_workspace().slug, channel.pk]),
            )
        channel.save(update_fields=_HOLD_FIELDS)


def resume_channel(channel: Channel, actor: audit.Actor) -> None:
    """After 131048 the number is only `recovering`: nothing in bulk goes until a person picks the restart."""
    with lock_workspace():
        channel.refresh_from_db(fields=_HOLD_FIELDS)
        if channel.sending != Sending.HELD:
            return
        channel.sending = Sending.RECOVERING if channel.spam_restricted else Sending.OPEN
        channel.hold_code = SPAM if channel.spam_restricted else None
        channel.resumed_at = timezone.now()
        channel.save(update_fields=_HOLD_FIELDS)
        close_alert(f"channel:{channel.pk}:held")
        audit.record(actor, "channel.resumed", f"Resumed {channel}, which is now {channel.sending}")


def end_recovery(channel: Channel, actor: audit.Actor) -> None:
    with lock_workspace():
        channel.refresh_from_db(fields=_HOLD_FIELDS)
        if channel.sending == Sending.HELD:
            raise Refusal("This number is on hold. Resume it first, and restart with a small campaign.")
        if channel.sending == Sending.RECOVERING:
            channel.sending, channel.hold_code, channel.spam_restricted = Sending.OPEN, None, False
            channel.save(update_fields=_HOLD_FIELDS)
            audit.record(actor, "channel.recovered", f"Ended the recovery of {channel}")


def hold_template(template: Template, code: int, at: datetime | None = None) -> None:
    """Meta refused a send because of the template, so everything that uses it waits."""
    at = at or timezone.now()
    with lock_workspace():
        template.refresh_from_db()
        if code in _STATUS_BY_CODE:
            # Meta's times are whole seconds.
            if at < template.status_at.replace(microsecond=0):
                return
            template.status, template.status_at = _STATUS_BY_CODE[code], at.replace(microsecond=0)
        else:
            template.hold_code = code
        template.save(update_fields=["status", "status_at", "hold_code"])
        explanation = explain(code)
        raise_alert(
            template_incident(template),
            f"Messages with the template {template.name} are waiting: {explanation.title}",
            explanation.advice,
            reverse("whatsapp:templates", args=[current_workspace().slug]),
        )


def release_template(template: Template) -> None:
    template.hold_code = None
    template.save(update_fields=["hold_code"])
    if not template.is_paused:
        close_alert(template_incident(template))


def template_incident(template: Template) -> str:
    return f"template:{template.pk}:status"
