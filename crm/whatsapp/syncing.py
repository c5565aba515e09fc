"""Reading a number, its account and its templates from Meta, and storing what it says."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils import timezone

from crm.errors import Refusal
from crm.events.alerts import close_alert, raise_alert
from crm.events.outbox import publish
from crm.whatsapp.events import announce_health
from crm.whatsapp.graph import Graph, GraphError
from crm.whatsapp.holds import hold_channel
from crm.whatsapp.limits import LimitNotStated, read_limit, set_limit
from crm.whatsapp.models import Channel, Portfolio
from crm.whatsapp.shapes import as_dict, as_storable, as_text
from crm.whatsapp.template_news import POOR_QUALITY
from crm.whatsapp.template_sync import read_templates, store_templates
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace

LIMIT_FIELD = "whatsapp_business_manager_messaging_limit"
NUMBER_FIELDS = f"display_phone_number,verified_name,status,quality_rating,throughput,{LIMIT_FIELD}"
TOKEN_EXPIRED = 190
_TOO_MANY_CALLS = (4, 80007)


@dataclass(frozen=True)
class NumberReading:
    asked_at: datetime
    fields: dict[str, Any]
    health_warning: str = ""


@dataclass(frozen=True)
class AccountReading:
    portfolio_id: str = ""
    currency: str = ""
    warning: str = ""


def sync_channel(channel: Channel, actor: audit.Actor) -> None:
    """A person's sync. It also lets go of templates that are held after an error, so that they are tried again."""
    try:
        sync_everything(channel, by_person=True)
    except GraphError as error:
        raise Refusal(f"The number could not be synced. {error.explained}", code="meta_error") from None
    audit.record(actor, "channel.synced", f"Synced {channel} with Meta")


def sync_everything(channel: Channel, *, by_person: bool) -> None:
    graph = Graph.of(channel)
    with _noting_failure(channel):
        number = read_number(graph, channel.phone_number_id)
        store_account(channel, read_account(graph, channel.account.waba_id))
        store_number(channel, number)
        store_templates(channel.account, read_templates(graph, channel.account.waba_id), by_person=by_person)


def sync_number(channel: Channel) -> None:
    with _noting_failure(channel):
        store_number(channel, read_number(Graph.of(channel), channel.phone_number_id))


def read_number(graph: Graph, phone_number_id: str) -> NumberReading:
    asked_at = timezone.now()
    try:
        return NumberReading(asked_at, graph.get(phone_number_id, fields=f"{NUMBER_FIELDS},health_status"))
    except GraphError as error:
        if error.status is None or error.error.code in (TOKEN_EXPIRED, *_TOO_MANY_CALLS):
            raise
        warning = f"Meta would not run its check of this number. {error.words}"
    # Graph refuses a whole call for the sake of one field, and the health check looks beyond the number.
    return NumberReading(asked_at, graph.get(phone_number_id, fields=NUMBER_FIELDS), warning)


def read_account(graph: Graph, waba_id: str) -> AccountReading:
    try:
        fields = graph.get(waba_id, fields="owner_business_info,currency")
    except GraphError as error:
        return AccountReading(
            warning="Meta did not say which business owns this account, so Wellsent may not know of other accounts "
            f"that share its messaging limit. {error.words}"
        )
    owner = as_dict(fields.get("owner_business_info"))
    return AccountReading(as_text(owner.get("id"), 64), as_text(fields.get("currency"), 3))


def store_account(channel: Channel, reading: AccountReading) -> None:
    account = channel.account
    with lock_workspace():
        account.refresh_from_db()
        if reading.portfolio_id:
            account.portfolio = portfolio_of(channel, reading.portfolio_id)
        account.currency = reading.currency or account.currency
        account.save(update_fields=["portfolio", "currency"])
        set_warning(channel, "account", reading.warning)


def portfolio_of(channel: Channel, meta_id: str) -> Portfolio:
    return Portfolio.objects.get_or_create(meta_id=meta_id, is_sandbox=channel.is_sandbox)[0]


def store_number(channel: Channel, reading: NumberReading) -> None:
    """What Meta leaves out stays as it was."""
    fields = reading.fields
    words = {
        "display_name": as_text(fields.get("verified_name")),
        "display_phone_number": as_text(fields.get("display_phone_number"), 40),
        "meta_status": as_text(fields.get("status"), 40),
        "quality_rating": as_text(fields.get("quality_rating"), 20),
        "throughput": as_text(as_dict(fields.get("throughput")).get("level"), 20),
    }
    with lock_workspace():
        channel.refresh_from_db(fields=[*words, "checked_at"])
        if channel.checked_at and channel.checked_at > reading.asked_at:
            return
        earlier_quality = channel.quality_rating
        for name, word in words.items():
            setattr(channel, name, word or getattr(channel, name))
        channel.health = as_storable(as_dict(fields.get("health_status")))
        channel.checked_at = reading.asked_at
        channel.save(update_fields=[*words, "health", "checked_at"])
        set_warning(channel, "health", reading.health_warning)
        if channel.quality_rating != earlier_quality:
            _alert_on_quality(channel)
            announce_health(channel, "quality_changed", quality_rating=earlier_quality)
            for rating in POOR_QUALITY.keys() & {earlier_quality, channel.quality_rating}:
                publish(
                    "channel.poor_quality_seen", channel_id=channel.pk, rating=rating, at=timezone.now().isoformat()
                )
        with suppress(LimitNotStated):
            limit = read_limit(fields.get(LIMIT_FIELD), fields.get("messaging_limit_tier"))
            set_limit(channel.account.portfolio_id, limit, reading.asked_at)
        channel.account.portfolio.refresh_from_db()


def set_warning(channel: Channel, step: str, warning: str) -> None:
    """An empty warning clears the step's last one."""
    with lock_workspace():
        channel.refresh_from_db(fields=["warnings"])
        if channel.warnings.get(step, "") != warning:
            channel.warnings = {name: text for name, text in (channel.warnings | {step: warning}).items() if text}
            channel.save(update_fields=["warnings"])


def number_link(channel: Channel) -> str:
    return reverse("whatsapp:detail", args=[channel.workspace.slug, channel.pk])


@contextmanager
def _noting_failure(channel: Channel) -> Iterator[None]:
    try:
        yield
    except GraphError as error:
        set_warning(channel, "sync", f"The last sync with Meta failed. {error.explained}")
        with lock_workspace():
            # Somebody may have entered a new token while the old one was being refused.
            same_token = Channel.objects.filter(pk=channel.pk, encrypted_access_token=channel.encrypted_access_token)
            if error.error.code == TOKEN_EXPIRED and same_token.exists():
                hold_channel(channel, TOKEN_EXPIRED, error.error.message)
        raise
    set_warning(channel, "sync", "")


def _alert_on_quality(channel: Channel) -> None:
    incident = f"channel:{channel.pk}:quality"
    if channel.quality_rating not in POOR_QUALITY:
        close_alert(incident)
        return
    raise_alert(
        incident,
        f"The quality of {channel} is {POOR_QUALITY[channel.quality_rating]}",
        "People have been blocking or reporting its messages, and Meta may restrict the number. "
        "Pause your campaigns, and send only to people who asked to hear from you.",
        reverse("health:pause_number", args=[channel.workspace.slug, channel.pk]),
    )
