"""Asking Meta to send a number's webhooks here."""

import ipaddress
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils import timezone

from crm.links import absolute_url
from crm.whatsapp.graph import Graph, GraphError, base_url
from crm.whatsapp.models import Channel
from crm.whatsapp.shapes import as_dict
from crm.whatsapp.syncing import set_warning
from crm.workspaces import audit

WEBHOOK_FIELDS = (
    "messages",
    "user_preferences",
    "message_template_status_update",
    "message_template_quality_update",
    "template_category_update",
    "phone_number_quality_update",
    "business_capability_update",
    "account_update",
    "account_alerts",
)
NOT_PUBLIC = (
    "Meta cannot reach the webhook address, as it is not a public HTTPS address. Until it can, Wellsent sees no "
    "deliveries, replies or opt-outs. Set PUBLIC_URL to this server's https:// address, restart, and subscribe again."
)
_PRIVATE_NAMES = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


def webhook_url(channel: Channel) -> str:
    return absolute_url(reverse("webhook", args=[channel.webhook_key]))


def can_be_reached(channel: Channel) -> bool:
    """Meta calls only public HTTPS addresses. A stand-in for it on this machine can call any."""
    return channel.is_sandbox or _is_loopback(base_url(channel)) or is_public_https(webhook_url(channel))


def is_public_https(url: str) -> bool:
    parts = urlsplit(url)
    host = (parts.hostname or "").rstrip(".")
    try:
        public = ipaddress.ip_address(host).is_global
    except ValueError:
        public = "." in host and not host.endswith(_PRIVATE_NAMES)
    return public and parts.scheme == "https"


def subscribe_channel(channel: Channel, actor: audit.Actor) -> None:
    subscribe(channel)
    audit.record(actor, "channel.subscribed", f"Asked Meta to send the webhooks of {channel} here")


def subscribe(channel: Channel, *, set_webhook: bool = True) -> None:
    """A failure becomes one of the channel's warnings.

    Call it outside any transaction: Meta tests the address, which looks the channel up, before it answers.
    """
    graph = Graph.of(channel)
    try:
        graph.post(channel.account.waba_id, "subscribed_apps")
    except GraphError as error:
        set_warning(channel, "subscription", f"Your Meta app could not be subscribed to the account. {error.words}")
        return
    channel.subscribed_at = timezone.now()
    channel.save(update_fields=["subscribed_at"])
    set_warning(channel, "subscription", "")
    if set_webhook:
        set_warning(channel, "webhook", _point_here(graph, channel))


def resubscribe_if_forgotten(channel: Channel) -> None:
    """The sandbox keeps nothing between runs, and the demo's port may change."""
    configuration = Graph.of(channel).get(channel.phone_number_id, fields="webhook_configuration")
    if as_dict(configuration.get("webhook_configuration")).get("phone_number") != webhook_url(channel):
        subscribe(channel)


def _point_here(graph: Graph, channel: Channel) -> str:
    """Set the address for this number alone, so that the account's other numbers keep theirs."""
    if not can_be_reached(channel):
        return NOT_PUBLIC
    address = {"override_callback_uri": webhook_url(channel), "verify_token": channel.verify_token}
    try:
        graph.post(channel.phone_number_id, webhook_configuration=address)
    except GraphError as error:
        # Every member sees warnings, and only admins may see the address.
        words = error.words.replace(channel.webhook_key, "…").replace(channel.verify_token, "…")
        return f"Meta did not take the webhook address, so enter it in your Meta app by hand. {words}"
    return ""


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
