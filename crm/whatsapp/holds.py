"""Stopping and restarting a whole number or template. The gate reads what is set here."""

from collections.abc import Callable
from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from crm.errors import Refusal
from crm.events.alerts import close_alert, raise_alert, settle_alert
from crm.whatsapp.errors import explain
from crm.whatsapp.events import announce_health
from crm.whatsapp.models import Channel, Sending, Template
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace

SPAM = 131048
RESTART_ALLOWANCE = 300
_STATUS_BY_CODE = {132015: "PAUSED", 132016: "DISABLED"}
_HOLD_FIELDS = ["sending", "hold_code", "hold_notice", "held_at", "resumed_at", "spam_restricted"]

# What the packages above must do in the transaction that ends a recovery, before any queue can move.
before_reopening: list[Callable[[Channel], None]] = []


def hold_channel(channel: Channel, code: int, meta_message: str = "", *, notice: str = "") -> None:
    """After 131048, campaigns and marketing wait. After an account error, everything does."""
    with lock_workspace():
        channel.refresh_from_db(fields=_HOLD_FIELDS)
        earlier = channel.sending
        if code == SPAM:
            channel.spam_restricted, channel.restart_allowance = True, RESTART_ALLOWANCE
            channel.save(update_fields=["restart_allowance"])
        # An account error stops more than a spam restriction does, so it is the one that stays on show.
        if is_news := earlier != Sending.HELD or channel.hold_code == SPAM != code:
            channel.sending, channel.hold_code, channel.held_at = Sending.HELD, code, timezone.now()
            channel.hold_notice, explanation = notice, explain(code)
            said = f"“{notice}”" if notice else meta_message and f"“{meta_message}” ({code})"
            what_waits = "Campaigns and marketing" if code == SPAM else "All messages"
            page = "recovery:latest" if code == SPAM else "whatsapp:detail"
            raise_alert(
                f"channel:{channel.pk}:held",
                f"{what_waits} from {channel} are on hold: {explanation.title}",
                f"Meta said {said}. {explanation.advice}" if said else explanation.advice,
                reverse(page, args=[current_workspace().slug, channel.pk]),
            )
        channel.save(update_fields=_HOLD_FIELDS)
        if is_news:
            announce_health(channel, "held", sending=earlier)


def check_connected(channel: Channel, field: str | None = None) -> None:
    if Channel.objects.filter(pk=channel.pk).exclude(disconnected_at=None).exists():
        raise Refusal("This number is disconnected. Connect it again first.", field=field, code="disconnected")


def resume_channel(channel: Channel, actor: audit.Actor) -> None:
    """After 131048 the number is only `recovering`: nothing in bulk goes until a person picks the restart."""
    with lock_workspace():
        check_connected(channel)
        channel.refresh_from_db(fields=_HOLD_FIELDS)
        if channel.sending != Sending.HELD:
            return
        channel.sending = Sending.RECOVERING if channel.spam_restricted else Sending.OPEN
        channel.hold_code = SPAM if channel.spam_restricted else None
        channel.resumed_at, channel.hold_notice = timezone.now(), ""
        channel.save(update_fields=_HOLD_FIELDS)
        announce_health(channel, "resumed", sending=Sending.HELD)
        settle_alert(f"channel:{channel.pk}:held")
        audit.record(actor, "channel.resumed", f"Resumed {channel}, which is now {channel.sending}")


def end_recovery(channel: Channel, actor: audit.Actor) -> None:
    """The campaigns that the hold kept back are paused, so that each goes only when a person resumes it."""
    with lock_workspace():
        channel.refresh_from_db(fields=_HOLD_FIELDS)
        if channel.sending == Sending.HELD:
            raise Refusal("This number is on hold. Restart it with a small campaign first.")
        if channel.sending == Sending.RECOVERING:
            for step in before_reopening:
                step(channel)
            channel.sending, channel.hold_code, channel.spam_restricted = Sending.OPEN, None, False
            channel.save(update_fields=_HOLD_FIELDS)
            announce_health(channel, "recovered", sending=Sending.RECOVERING)
            audit.record(actor, "channel.recovered", f"Ended the recovery of {channel}")


def hold_template(template: Template, code: int, at: datetime | None = None) -> None:
    """Meta refused a send because of the template, so everything that uses it waits."""
    at = at or timezone.now()
    with lock_workspace():
        template.refresh_from_db()
        before = template.status, template.hold_code
        if code in _STATUS_BY_CODE:
            # Meta's times are whole seconds.
            if at < template.status_at.replace(microsecond=0):
                return
            template.status, template.status_at = _STATUS_BY_CODE[code], at.replace(microsecond=0)
        else:
            template.hold_code = code
        template.save(update_fields=["status", "status_at", "hold_code"])
        if before == (template.status, template.hold_code):
            return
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
