"""Meta's webhooks about templates, limits and the account.

Each may come twice, late, or once for every number of the account, and none of that may matter.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import Q
from django.utils import timezone

from crm.events.alerts import close_alert, raise_alert
from crm.events.models import Alert
from crm.wakeups import wake
from crm.whatsapp import template_news
from crm.whatsapp.holds import hold_channel, release_template
from crm.whatsapp.limits import LimitNotStated, read_limit, set_limit, shares_portfolio
from crm.whatsapp.models import Account, Channel, Sending, Template
from crm.whatsapp.shapes import as_dict, as_dicts, as_integer, as_text
from crm.whatsapp.syncing import number_link
from crm.whatsapp.tasks import refresh_channels
from crm.workspaces.tenancy import lock_workspace

Value = dict[str, Any]

ACCOUNT_RESTRICTED = 368
NUMBER_DELETED = 33
_STATUSES = (
    *("APPROVED", "PENDING", "REJECTED", "PAUSED", "DISABLED", "IN_APPEAL"),
    *("PENDING_DELETION", "DELETED", "LIMIT_EXCEEDED", "ARCHIVED"),
)
_LIMIT_KEYS = ("max_daily_conversations_per_business", "current_limit", "max_daily_conversation_per_phone")
_MESSAGING_RESTRICTIONS = ("RESTRICTED_BIZ_INITIATED_MESSAGING", "RESTRICTED_CUSTOMER_INITIATED_MESSAGING")
_LOST_ACCESS = ("PARTNER_REMOVED", "PARTNER_APP_UNINSTALLED", "ACCOUNT_OFFBOARDED")
_READ_THE_NOTICE = "Read the notice in Meta's Business Support Home, where you can also ask for a review."


def apply_notice(channel: Channel, field: str, value: Value, at: datetime) -> None:
    """An unknown field or a malformed value changes nothing. Makes no HTTP call."""
    if handle := _HANDLERS.get(as_text(field)):
        with lock_workspace():
            handle(channel, as_dict(value), min(at, timezone.now()))


def _want_sync(channel: Channel) -> None:
    Channel.objects.filter(pk=channel.pk).update(sync_wanted=True)
    wake(refresh_channels)


def _alert_once(incident: str, at: datetime, title: str, advice: str, link: str) -> None:
    """A repeat does not bring back an alert that somebody has closed."""
    if not Alert.objects.filter(incident=incident, last_raised_at__gte=at).exists():
        raise_alert(incident, title, advice, link)


def _template_of(channel: Channel, value: Value) -> Template | None:
    meta_id, name = as_text(value.get("message_template_id"), 64), as_text(value.get("message_template_name"), 512)
    language = template_news.read_language(value.get("message_template_language"))
    templates = Template.objects.filter(account=channel.account_id)
    if meta_id and (template := templates.filter(meta_id=meta_id).first()):
        return template
    template = templates.filter(name=name, language__iexact=language).first()
    if meta_id or (name and template is None):
        _want_sync(channel)
    return template


def _save_news(template: Template) -> None:
    template.noticed_at = timezone.now()
    template.save()


def _template_status(channel: Channel, value: Value, at: datetime) -> None:
    event = as_text(value.get("event"))
    template = _template_of(channel, value) if event else None
    if template is None:
        return
    if event in ("APPROVED", "UNARCHIVED"):
        # An approval may be of new wording, and an unarchived template returns to a status that is not named.
        _want_sync(channel)
    if event == "FLAGGED" and at >= template.status_at.replace(microsecond=0):
        title = f"Meta may soon disable the template {template}"
        advice = template_news.QUALITY_ADVICE
        _alert_once(f"template:{template.pk}:quality", at, title, advice, template_news.pause_link(template))
    status = "APPROVED" if event == "REINSTATED" else event
    if status in _STATUSES:
        is_fresh = at >= template.status_at.replace(microsecond=0)
        template_news.set_status(template, status, _status_reason(value), at)
        if is_fresh and status == "APPROVED" and template.hold_code is not None:
            release_template(template)
        template_news.set_category(template, as_text(value.get("message_template_category"), 40), at)
        _save_news(template)


def _status_reason(value: Value) -> str:
    rejection, other = as_dict(value.get("rejection_info")), as_dict(value.get("other_info"))
    parts = [rejection.get("reason"), rejection.get("recommendation"), other.get("description")]
    return " ".join(filter(None, map(as_text, parts))).rstrip(".") or template_news.read_reason(value.get("reason"))


def _template_quality(channel: Channel, value: Value, at: datetime) -> None:
    quality = as_text(value.get("new_quality_score"), 20)
    if quality and (template := _template_of(channel, value)):
        template_news.set_quality(template, quality, at)
        _save_news(template)


def _template_category(channel: Channel, value: Value, at: datetime) -> None:
    # In a warning, new_category is the present category and correct_category the coming one.
    current, coming = as_text(value.get("new_category"), 40), as_text(value.get("correct_category"), 40)
    template = _template_of(channel, value) if current or coming else None
    if template is None:
        return
    if not coming or coming == current:
        template_news.set_category(template, current, at)
        _save_news(template)
    elif coming != template.category:
        title = f"Meta is about to treat the template {template} as {coming.lower()}"
        advice = template_news.category_advice(coming)
        _alert_once(f"template:{template.pk}:category-warning", at, title, advice, template_news.page_link(template))


def _messaging_limit(channel: Channel, value: Value, at: datetime) -> None:
    try:
        limit = read_limit(*map(value.get, _LIMIT_KEYS))
    except LimitNotStated:
        return
    account = Account.objects.get(pk=channel.account_id)
    # The signature proves only that the sender knows a secret which this workspace typed in. So a limit that binds
    # other workspaces too is read from Meta instead.
    if shares_portfolio(account):
        _want_sync(channel)
    else:
        set_limit(account.portfolio_id, limit, at)


def _number_update(channel: Channel, value: Value, at: datetime) -> None:
    _messaging_limit(channel, value, at)
    about_this_number = _digits(as_text(value.get("display_phone_number"))) == _digits(channel.display_phone_number)
    if about_this_number and value.get("event") in ("FLAGGED", "UNFLAGGED", "ONBOARDING"):
        _want_sync(channel)


def _digits(phone: str) -> str:
    return "".join(filter(str.isdecimal, phone))


def _account_update(channel: Channel, value: Value, at: datetime) -> None:
    event = as_text(value.get("event"))
    if event == "ACCOUNT_RESTRICTION":
        _restrictions(channel, as_dicts(value.get("restriction_info")), at)
    elif event == "DISABLED_UPDATE":
        state = as_dict(value.get("ban_info")).get("waba_ban_state")
        _ban(channel, as_text(state[0] if isinstance(state, list) and state else state), at)
    elif event == "ACCOUNT_DELETED":
        _hold(channel, NUMBER_DELETED, event, at)
    elif event == "ACCOUNT_VIOLATION":
        rule = as_text(as_dict(value.get("violation_info")).get("violation_type"), 80)
        advice = f"Meta named the rule as “{rule}”. {_READ_THE_NOTICE}" if rule else _READ_THE_NOTICE
        _account_alert(channel, f"violation:{rule}", at, "Meta says that your WhatsApp account broke a rule", advice)
    elif event in _LOST_ACCESS:
        advice = f"Meta said “{event}”. Sync the number to see whether Wellsent can still use it."
        _account_alert(channel, "access", at, "Something was disconnected from your WhatsApp account", advice)


def _restrictions(channel: Channel, restrictions: list[Value], at: datetime) -> None:
    for restriction in restrictions:
        kind = as_text(restriction.get("restriction_type"), 80)
        ends = as_integer(restriction.get("expiration"), largest=2**40)
        if not kind or (ends and ends <= timezone.now().timestamp()):
            continue
        if kind in _MESSAGING_RESTRICTIONS:
            _hold(channel, ACCOUNT_RESTRICTED, kind, at)
        else:
            advice = f"Meta said “{kind}”. Wellsent goes on sending. {_READ_THE_NOTICE}"
            _account_alert(channel, f"restriction:{kind}", at, "Meta has restricted part of your account", advice)


def _ban(channel: Channel, state: str, at: datetime) -> None:
    account = Account.objects.filter(Q(reinstated_at=None) | Q(reinstated_at__lte=at), pk=channel.account_id)
    if not account.exists():
        return
    if state == "DISABLE":
        _hold(channel, ACCOUNT_RESTRICTED, "DISABLED_UPDATE: DISABLE", at)
    elif state == "SCHEDULE_FOR_DISABLE":
        _account_alert(channel, "ban", at, "Meta is going to disable your WhatsApp account", _READ_THE_NOTICE)
    elif state == "REINSTATE":
        account.update(reinstated_at=at)
        close_alert(f"account:{channel.account_id}:ban")
        held = Channel.objects.filter(pk=channel.pk, sending=Sending.HELD, hold_code=ACCOUNT_RESTRICTED)
        if held.exists():
            # It takes the place of the hold's alert, and goes when a person resumes.
            title = f"Meta has reinstated the account of {channel}"
            advice = "Its messages are still on hold. Press Resume on the number's page to send them."
            raise_alert(f"channel:{channel.pk}:held", title, advice, number_link(channel))


def _hold(channel: Channel, code: int, meta_words: str, at: datetime) -> None:
    """News from before a person resumed the number does not stop it again."""
    channel.refresh_from_db(fields=["resumed_at"])
    if channel.resumed_at is None or at >= channel.resumed_at.replace(microsecond=0):
        hold_channel(channel, code, notice=meta_words)


def _account_alerts(channel: Channel, value: Value, at: datetime) -> None:
    alert = as_dict(value.get("alert_info"))
    kind = as_text(alert.get("alert_type"), 100)
    if kind and alert.get("alert_severity") in ("WARNING", "CRITICAL") and alert.get("alert_status") != "NONE":
        said = as_text(alert.get("alert_description")) or kind
        advice = f"Meta said: “{said}” There is more in WhatsApp Manager."
        _account_alert(channel, f"alert:{kind}", at, "Meta has a warning about your WhatsApp account", advice)


def _account_alert(channel: Channel, subject: str, at: datetime, title: str, advice: str) -> None:
    _alert_once(f"account:{channel.account_id}:{subject}", at, title, advice, number_link(channel))


_HANDLERS: dict[str, Callable[[Channel, Value, datetime], None]] = {
    "message_template_status_update": _template_status,
    "message_template_quality_update": _template_quality,
    "template_category_update": _template_category,
    "phone_number_quality_update": _number_update,
    "business_capability_update": _messaging_limit,
    "account_update": _account_update,
    "account_alerts": _account_alerts,
}
