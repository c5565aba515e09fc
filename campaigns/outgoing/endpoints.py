"""Adding, changing and removing endpoints, and their secrets."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.outgoing import addresses, campaign_ends, log, signing
from campaigns.outgoing.models import MAX_NAME_LENGTH, SUBSCRIBABLE, CallState, Endpoint
from campaigns.outgoing.queueing import wake_caller
from crm import keys
from crm.errors import Refusal
from crm.events.alerts import settle_alert
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace

MAX_ENDPOINTS = 20
OLD_SECRET_LASTS = timedelta(hours=24)


def create_endpoint(
    actor: audit.Actor, *, url: str, name: str = "", events: Collection[str] = SUBSCRIBABLE, is_on: bool = True
) -> Endpoint:
    endpoint = Endpoint(url=url, name=name, events=list(events), is_on=is_on)
    endpoint.encrypted_secret = keys.encrypt(signing.new_secret())
    _tidy(endpoint, is_new_url=True)
    with lock_workspace():
        if Endpoint.objects.count() >= MAX_ENDPOINTS:
            raise Refusal(f"A workspace can have {MAX_ENDPOINTS} endpoints. Delete one first.")
        endpoint.save()
        audit.record(actor, "webhook.created", f"Added the webhook endpoint “{endpoint}”, at {endpoint.host}")
        campaign_ends.watch_those_going()
    return endpoint


def change_endpoint(endpoint: Endpoint, actor: audit.Actor, **changes: Any) -> None:
    """Takes `url`, `name`, `events` and `is_on`. A new address, or turning it on, also resumes it."""
    with lock_workspace():
        endpoint.refresh_from_db()
        was_on, is_new_url = endpoint.is_on, changes.get("url", endpoint.url) != endpoint.url
        for name, value in changes.items():
            setattr(endpoint, name, value)
        _tidy(endpoint, is_new_url=is_new_url)
        endpoint.save(update_fields=["url", "name", "events", "is_on"])
        deed = "Changed" if was_on == endpoint.is_on else "Turned on" if endpoint.is_on else "Turned off"
        audit.record(actor, "webhook.changed", f"{deed} the webhook endpoint “{endpoint}”, at {endpoint.host}")
        if is_new_url or was_on != endpoint.is_on:
            _start_afresh(endpoint)
        campaign_ends.watch_those_going()


def resume(endpoint: Endpoint, actor: audit.Actor) -> None:
    """Send now whatever waits."""
    if not endpoint.is_on:
        raise Refusal("This endpoint is off. Turn it on, and whatever waits is sent.")
    with lock_workspace():
        _start_afresh(endpoint)
        audit.record(actor, "webhook.resumed", f"Resumed the webhook endpoint “{endpoint}”")


def rotate_secret(endpoint: Endpoint, actor: audit.Actor, *, keep_old: bool = True) -> None:
    with lock_workspace():
        endpoint.refresh_from_db()
        endpoint.encrypted_old_secret = endpoint.encrypted_secret if keep_old else ""
        endpoint.old_secret_until = timezone.now() + OLD_SECRET_LASTS if keep_old else None
        endpoint.encrypted_secret = keys.encrypt(signing.new_secret())
        endpoint.save(update_fields=["encrypted_secret", "encrypted_old_secret", "old_secret_until"])
        audit.record(actor, "webhook.secret_rotated", f"Gave the webhook endpoint “{endpoint}” a new secret")


def delete_endpoint(endpoint: Endpoint, actor: audit.Actor) -> None:
    Endpoint.objects.filter(pk=endpoint.pk).update(is_on=False)
    log.delete_in_steps(endpoint.calls.all())
    with lock_workspace():
        settle_alert(endpoint.incident)
        audit.record(actor, "webhook.deleted", f"Deleted the webhook endpoint “{endpoint}”, at {endpoint.host}")
        endpoint.delete()


def _tidy(endpoint: Endpoint, *, is_new_url: bool) -> None:
    if is_new_url:
        addresses.check_url(endpoint.url)
    endpoint.name = endpoint.name or endpoint.host[:MAX_NAME_LENGTH]
    endpoint.events = [each.value for each in SUBSCRIBABLE if each in endpoint.events]


def _start_afresh(endpoint: Endpoint) -> None:
    now = timezone.now()
    endpoint.failures, endpoint.failing_since, endpoint.resting_until, endpoint.stopped_at = 0, None, None, None
    endpoint.save(update_fields=["failures", "failing_since", "resting_until", "stopped_at"])
    endpoint.calls.filter(state=CallState.PENDING, due_at__gt=now, tries__gt=0).update(due_at=now, tries=0)
    settle_alert(endpoint.incident)
    wake_caller()
