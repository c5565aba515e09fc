"""Choosing the next messages. This is the only way to `sending`, and it goes through the gate."""

from collections import Counter
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Value
from django.db.models.functions import Coalesce, NullIf

from crm.bulk import by_key, load, save_all
from crm.whatsapp import content, outgoing
from crm.whatsapp.graph import base_url
from crm.whatsapp.message_pool import Call
from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import current_workspace, lock_workspace
from deliveries import budgets, tracked_links
from deliveries.budgets import Budget
from deliveries.events import announce_suppressed
from deliveries.facts import VERDICT_FIELDS, obey
from deliveries.gate import Gate
from deliveries.models import Delivery, Status
from deliveries.sending.files import Luggage
from deliveries.sending.lanes import IN_TURN, LOOK_AHEAD, Lane, open_lanes
from deliveries.sending.withdrawing import still_wanted
from deliveries.webhooks.applying import catch_up

# The address that the gate has just judged, which may have changed since the row was queued.
_ADDRESS = Coalesce(NullIf("contact__phone", Value("")), "contact__user_id")
_CLAIMED_FIELDS = ["address", "attempted_at", "is_marketing", "in_window", "error_code", "meta_message"]
_READ = [*VERDICT_FIELDS, "id", "nonce", "refusals", "digest", "variables", "text", "content", "created_at"]


def claim(channel: Channel, room: int, now: datetime, turn: int = 0, *, hurry: bool = False) -> list[Call] | None:
    """Commit up to `room` messages as `sending` and return their calls. None when nothing is due.

    With `hurry`, any that somebody is waiting for come back alone, before hundreds of a campaign's are judged.
    """
    with lock_workspace():
        if not catch_up(now):
            return []
        channel.refresh_from_db()
        current_workspace().refresh_from_db()
        lanes = open_lanes(channel, now, turn)
        calls: list[Call] = []
        for lane in lanes:
            if len(calls) >= room or (hurry and lane.intent.is_bulk and calls and calls[-1].is_prompt):
                break
            calls += _claim_from(lane, room - len(calls), now)
        return calls if lanes else None


def _claim_from(lane: Lane, room: int, now: datetime) -> list[Call]:
    limits = budgets.budgets_for(lane.intent, now, to_spend=True)
    allowed, turned_away = _judge(lane, limits, room, now)
    if turned_away and room < LOOK_AHEAD:
        allowed, turned_away = _judge(lane, limits, LOOK_AHEAD, now)
    luggage = Luggage(lane.intent, allowed, now)
    allowed, without_a_file = luggage.sort(allowed)
    turned_away += without_a_file
    save_all(turned_away, VERDICT_FIELDS)
    announce_suppressed(turned_away)

    claimed = _take(allowed, limits, room)
    budgets.note_unmetered(lane.intent, limits, len(claimed))
    for delivery in claimed:
        delivery.status, delivery.attempted_at, delivery.verdict = Status.SENDING, now, None
        delivery.is_marketing = lane.intent.is_marketing
        delivery.error_code, delivery.meta_message = None, ""
    save_all(claimed, [*VERDICT_FIELDS, *_CLAIMED_FIELDS])
    return _calls(lane, claimed, luggage.copies)


def _judge(lane: Lane, limits: list[Budget], count: int, now: datetime) -> tuple[list[Delivery], list[Delivery]]:
    next_up = lane.due.order_by(*IN_TURN).select_for_update(skip_locked=True, of=["self"])
    rows = by_key(Delivery).filter(id__any=list(next_up.values_list("pk", flat=True)[:count]))
    rows = still_wanted(lane.intent.batch, rows, now)
    gate = Gate.for_deliveries(lane.intent, rows, now)
    gate.budgets = limits
    needs = {f"needs_{budget.code}": gate.needs_room(budget) for budget in limits}
    allowed: list[Delivery] = []
    turned_away: list[Delivery] = []
    rows = rows.annotate(answer=gate.verdict(), window=gate.window_is_open(), to=_ADDRESS, **needs)
    judged: list[Any] = load(rows.order_by(*IN_TURN), [*_READ, "answer", "window", "to", *needs])
    for delivery in judged:
        if delivery.answer:
            obey(delivery, delivery.answer)
            turned_away.append(delivery)
        else:
            delivery.in_window, delivery.address = delivery.window, delivery.to
            allowed.append(delivery)
    return allowed, turned_away


def _take(allowed: list[Delivery], limits: list[Budget], room: int) -> list[Delivery]:
    """As many as fit, and one a person: their next message must be judged with this one counted."""
    taken: dict[UUID, Delivery] = {}
    spent: Counter[str] = Counter()
    for delivery in allowed:
        needed = [budget for budget in limits if getattr(delivery, f"needs_{budget.code}")]
        if len(taken) < room and delivery.digest not in taken and all(spent[each.code] < each.room for each in needed):
            taken[delivery.digest] = delivery
            spent.update(budget.code for budget in needed)
    for budget in limits:
        budgets.spend(budget, spent[budget.code])
    return list(taken.values())


def _calls(lane: Lane, deliveries: list[Delivery], copies: outgoing.Copies) -> list[Call]:
    channel, template = lane.intent.channel, lane.intent.template
    endpoint = "marketing_messages" if channel.uses_marketing_api and lane.intent.is_marketing else "messages"
    url, token = f"{base_url(channel)}/{channel.phone_number_id}/{endpoint}", channel.access_token
    variables = content.variables_of(template) if template else []
    return [
        Call(
            delivery.pk,
            url,
            {
                "messaging_product": "whatsapp",
                "recipient_type": "individual",
                "to" if delivery.phone else "recipient": delivery.address,
                "biz_opaque_callback_data": delivery.callback_data,
                **(
                    outgoing.template_message(
                        template, variables, tracked_links.values_to_send(delivery, template, variables), copies
                    )
                    if template
                    else outgoing.with_copies(delivery.content, copies) or content.text_message(delivery.text)
                ),
            },
            token,
            is_prompt=not lane.intent.is_bulk,
        )
        for delivery in deliveries
    ]
