"""The last step of a restore, inside its transaction: stop whatever could send, and tell each workspace."""

from datetime import datetime

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from campaigns.automations.rules import timers
from campaigns.automations.rules.models import Firing, Result
from campaigns.automations.sequences import reacting, running
from campaigns.automations.sequences.models import Sequence, SequenceStatus, Step
from campaigns.outgoing.models import Call, CallState
from campaigns.restoring import held
from contacts.shopify import models as shopify
from contacts.shopify.applying import apply_webhook
from crm.events.alerts import raise_alert, settle_alert
from crm.events.models import Event
from crm.pages.formats import in_full
from crm.text import counted
from crm.wakeups import isolated
from crm.whatsapp.models import Channel
from crm.workspaces import audit
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace, lock_workspace
from deliveries.assistant.models import Outcome, Turn
from deliveries.models import Delivery, Status
from deliveries.webhooks.applying import apply_due_items

# What is held may be cancelled, so events that only keep records or erase must be listed here. None of these can send:
# the first finds no firing that waits, and the second meets only paused sequences.
_HARMLESS_SUBSCRIBERS = (timers.RUN, reacting.__name__, "contacts.shopify.", "deliveries.health.", "deliveries.sweeps.")


def hold_everything(backed_up_at: datetime) -> list[str]:
    """Returns a line for each workspace in which something was stopped."""
    # First, as a stored webhook can queue an answer or another try, which may have gone too.
    while apply_due_items(timezone.now()):
        pass
    lines = []
    for workspace in Workspace.objects.order_by("pk"):
        with in_workspace(workspace), lock_workspace():
            _apply_shopify_webhooks()
            stopped = ", ".join(_stop())
            if stopped or Channel.objects.exists():
                _tell(backed_up_at, stopped)
            if stopped:
                lines.append(f"{workspace.slug}: {stopped}.")
    return lines


def _apply_shopify_webhooks() -> None:
    """Their orders, opt-outs and erasures are kept, and whatever they lead to is held."""
    for pk in (
        shopify.Webhook.objects.filter(outcome=shopify.Outcome.WAITING).order_by("pk").values_list("pk", flat=True)
    ):
        with isolated(f"Shopify's webhook {pk}"):
            apply_webhook(pk)


def _stop() -> list[str]:
    campaigns = held.unfinished_campaigns().update(paused=True)
    for sequence in Sequence.objects.filter(status=SequenceStatus.LIVE):
        running.pause(sequence, audit.PRODUCT)
    in_doubt = Delivery.objects.filter(status=Status.SENDING).update(status=Status.UNKNOWN)
    _hold_the_rest()
    waiting = held.count()
    figures = [
        (campaigns, "campaign", "paused"),
        (held.paused_sequences().count(), "sequence", "paused"),
        (waiting.messages, "other message", "held"),
        (waiting.total - waiting.messages, "automatic step", "held"),
        (in_doubt, "message", "in flight and now unknown"),
    ]
    return [f"{counted(number, thing)} {state}" for number, thing, state in figures if number]


def _hold_the_rest() -> None:
    queued = Delivery.objects.filter(status=Status.QUEUED).exclude(batch__is_campaign=True)
    queued.exclude(batch__in=Step.objects.exclude(batch=None).values("batch")).update(parked=True)
    Firing.objects.filter(result=Result.WAITING).update(result=Result.UNCONFIRMED, reason=held.FIRING_REASON)
    events = Event.objects.all()
    for subscriber in _HARMLESS_SUBSCRIBERS:
        events = events.exclude(subscriber__startswith=subscriber)
    for work in (events, Turn.objects.filter(outcome=Outcome.WAITING), Call.objects.filter(state=CallState.PENDING)):
        work.filter(due_at__lt=held.HELD_FROM).update(due_at=F("due_at") + held.PUT_OFF_BY)


def _tell(backed_up_at: datetime, stopped: str) -> None:
    advice = "Opt-outs since then are missing: import them before you send any marketing."
    if stopped:
        advice = (
            f"{stopped}. Some of what was waiting may have gone since the backup, and would go twice. {advice} "
            "Then resume or cancel each campaign and sequence on its own page, and release or cancel the rest."
        )
    title = f"This workspace was restored from a backup of {in_full(backed_up_at)}"
    # The backup may hold the alert of an earlier restore, which somebody dismissed.
    settle_alert(held.INCIDENT)
    raise_alert(held.INCIDENT, title, advice, reverse("restoring:review", args=[current_workspace().slug]))
    audit.record(audit.PRODUCT, "workspace.restored", f"{title}: {stopped or 'nothing was waiting'}")
