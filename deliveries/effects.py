"""What an error does to the person, the template or the number. It runs in the transaction that records the error."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import F

from contacts import consent, standing
from contacts.models import Route, Standing
from crm.bulk import by_key, load, save_all
from crm.whatsapp.holds import hold_channel, hold_template
from crm.whatsapp.models import Channel, Template
from crm.workspaces.audit import PRODUCT
from deliveries.incidents.opening import count_spam
from deliveries.models import Batch, Delivery, Status
from deliveries.sending.pacing import slow_down
from deliveries.treatments import CAPPED, Treatment, treatment_of


@dataclass(frozen=True)
class Failure:
    """The first news of an error. Its code and Meta's words are on the delivery, which is already saved."""

    delivery: Delivery
    at: datetime
    attempted_at: datetime


def apply_failures(failures: list[Failure], now: datetime) -> None:
    if not failures:
        return
    _free_those_waiting_behind(failures)
    groups: dict[tuple[Treatment, int], list[Failure]] = defaultdict(list)
    for failure in failures:
        delivery = failure.delivery
        groups[treatment_of(delivery.error_code, held_by_meta=delivery.held_by_meta), delivery.channel_id].append(
            failure
        )
    for (treatment, channel_id), group in groups.items():
        match treatment:
            case Treatment.HOLD_PERSON | Treatment.MARK_UNREACHABLE:
                note = standing.note_cap if treatment is Treatment.HOLD_PERSON else standing.note_unreachable
                with standing.changing(failure.delivery.digest for failure in group) as standings:
                    for failure in group:
                        note(standings[failure.delivery.digest], failure.at)
                if treatment is Treatment.HOLD_PERSON:
                    _plan_retries([failure.delivery for failure in group], standings)
            case Treatment.OPT_OUT:
                for failure in group:
                    refused = failure.delivery
                    proof = {"evidence": refused.meta_message, "about": refused.reference}
                    consent.opt_out(refused.digest, route=Route.META_ERROR, at=failure.at, actor=PRODUCT, **proof)
            case Treatment.COUNT_AS_SPAM:
                channel = Channel.objects.get(pk=channel_id)
                if recent := _since_resuming(channel, group):
                    count_spam(channel, [failure.at for failure in recent], recent[0].delivery.meta_message)
            case Treatment.SLOW_DOWN:
                slow_down(Channel.objects.get(pk=channel_id), now)
            case Treatment.HOLD_TEMPLATE:
                _hold_templates(group)
            case Treatment.HOLD_CHANNEL:
                channel = Channel.objects.get(pk=channel_id)
                for failure in _since_resuming(channel, group)[:1]:
                    hold_channel(channel, failure.delivery.error_code or 0, failure.delivery.meta_message)
            case Treatment.USE_MARKETING_API:
                Channel.objects.filter(pk=channel_id).update(uses_marketing_api=True)


def _free_those_waiting_behind(failures: list[Failure]) -> None:
    """A message that did not go no longer counts toward the frequency cap."""
    contact_ids = [failure.delivery.contact_id for failure in failures if failure.delivery.is_marketing]
    waiting = Delivery.objects.filter(contact__in=contact_ids, status=Status.QUEUED, verdict__code="frequency_cap")
    waiting.update(not_before=F("created_at"), verdict=None)


def _plan_retries(capped: list[Delivery], standings: dict[UUID, Standing]) -> None:
    """Where the campaign asks for it: one more try when the hold ends, if that is before the deadline."""
    asking = Batch.objects.filter(pk__in={row.batch_id for row in capped}, retries_capped=True)
    asking_ids = set(asking.values_list("pk", flat=True))
    # Senders and receipts load their rows without these fields, each of which would cost a query.
    theirs = by_key(Delivery).filter(id__any=[row.pk for row in capped if row.batch_id in asking_ids])
    capped = load(theirs, ["id", "key", "digest", "expires_at", "retry_at"]) if asking_ids else []
    earlier = Delivery.objects.filter(key__in=[row.key for row in capped], error_code=CAPPED, superseded=True)
    had_their_retry = set(earlier.values_list("key", flat=True))
    for row in capped:
        hold_ends = standings[row.digest].capped_until
        if hold_ends and hold_ends < row.expires_at and row.key not in had_their_retry:
            row.retry_at = hold_ends
    save_all(capped, ["retry_at"])


def _since_resuming(channel: Channel, failures: list[Failure]) -> list[Failure]:
    """Late news of sends from before a person resumed the number must not hold it again."""
    return [failure for failure in failures if not channel.resumed_at or failure.attempted_at >= channel.resumed_at]


def _hold_templates(failures: list[Failure]) -> None:
    latest = {failure.delivery.template_id: failure for failure in sorted(failures, key=lambda failure: failure.at)}
    for template in Template.objects.filter(pk__in=filter(None, latest)):
        failure = latest[template.pk]
        hold_template(template, failure.delivery.error_code or 0, failure.at)
