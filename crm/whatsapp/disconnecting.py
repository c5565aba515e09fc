"""Letting a number go. Its row stays, on hold and without credentials, for the history that points to it."""

from contextlib import suppress

from django.db.models import Q
from django.utils import timezone

from crm import keys
from crm.events.models import Alert
from crm.whatsapp.events import announce_health
from crm.whatsapp.graph import Graph, GraphError
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Channel, Sending, random_token
from crm.whatsapp.shapes import as_dict
from crm.whatsapp.subscription import webhook_url
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace


def disconnect_channel(channel: Channel, actor: audit.Actor) -> None:
    """Call it outside any transaction, as Meta is told."""
    with lock_workspace():
        channel.refresh_from_db()
        if channel.disconnected_at:
            return
        audit.record(actor, "channel.disconnected", f"Disconnected {channel}")
        earlier = channel.sending
        graph = forget_credentials(channel)
        announce_health(channel, "held", sending=earlier)
    stop_webhooks(channel, graph)


def forget_credentials(channel: Channel) -> Graph:
    """Call under lock_workspace(). What it returns still has the token, for a last word with Meta."""
    graph = Graph.of(channel)
    channel.encrypted_access_token = keys.encrypt("")
    # Nobody knows this secret, so nothing is taken for this number. Its address still serves the app's other numbers.
    channel.encrypted_app_secret = keys.encrypt(random_token())
    channel.disconnected_at = channel.held_at = timezone.now()
    channel.sending, channel.hold_code, channel.hold_notice = Sending.HELD, None, ""
    channel.subscribed_at, channel.warnings = None, {}
    channel.save()
    about_it = Q(incident__startswith=f"channel:{channel.pk}:") | Q(incident=f"upload:{channel.pk}")
    Alert.objects.filter(about_it, closed_at=None).update(closed_at=timezone.now(), is_settled=True)
    return graph


def stop_webhooks(channel: Channel, graph: Graph) -> None:
    """Only if they still come here: another tool may have the number by now. The token may have been revoked."""
    with suppress(GraphError):
        answer = graph.get(channel.phone_number_id, fields="webhook_configuration")
        if as_dict(answer.get("webhook_configuration")).get("phone_number") == webhook_url(channel):
            graph.post(channel.phone_number_id, webhook_configuration={"override_callback_uri": ""})


def as_it_was(new: Channel) -> Channel:
    """A number that was here before gets its old row back, with its history and any spam restriction."""
    gone = Channel.objects.exclude(disconnected_at=None).filter(is_sandbox=new.is_sandbox)
    old = gone.filter(phone_number_id=new.phone_number_id, account=new.account).last()
    if old is None:
        return new
    old.encrypted_access_token, old.encrypted_app_secret = new.encrypted_access_token, new.encrypted_app_secret
    old.app_id, old.refresh_tried_at, old.disconnected_at = new.app_id, new.refresh_tried_at, None
    old.sending, old.hold_code = (Sending.HELD, SPAM) if old.spam_restricted else (Sending.OPEN, None)
    return old
