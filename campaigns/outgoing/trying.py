"""Which calls go next, and what their answers mean for them and for their endpoint."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.outgoing.models import Call, CallState, Endpoint, EventType, Priority
from campaigns.outgoing.posting import Answer
from crm.bulk import save_all
from crm.events.alerts import raise_alert
from crm.workspaces.tenancy import lock_workspace

# They add up to more than STOP_AFTER, so a dead endpoint is stopped before any of its calls is given up.
WAITS = [timedelta(seconds=each) for each in (5, 30, 120, 600, 1800, 3600, 3 * 3600, 8 * 3600, 12 * 3600)]
STOP_AFTER = timedelta(hours=24)
# Longer than any wait between tries. So long a silence means that it was not being called, not that it was failing.
_FAILURES_FORGOTTEN_AFTER = max(WAITS) + timedelta(hours=2)
# After this many failures in a row an endpoint gets one call now and then, however many wait.
FAILURES_BEFORE_RESTING = 20
_SHORTEST_REST, _LONGEST_REST, _LONGEST_ASKED_REST = timedelta(seconds=5), timedelta(minutes=10), timedelta(hours=1)
# A call whose answer was never recorded, as after a crash, goes again after this.
LEASE = timedelta(minutes=1)
_ATTEMPTS_KEPT = 20


def endpoints_with_work(by: datetime) -> QuerySet[Endpoint]:
    due = Call.unscoped.filter(endpoint=OuterRef("pk"), state=CallState.PENDING, due_at__lte=by)
    is_open = Q(is_on=True, stopped_at=None) & (Q(resting_until=None) | Q(resting_until__lte=by))
    wanted = Q(Exists(due.filter(priority=Priority.BY_HAND))) | is_open & Q(Exists(due.filter(priority__in=Priority)))
    return Endpoint.unscoped.filter(wanted).select_related("workspace")


@transaction.atomic
def claim(endpoint: Endpoint, room: int, in_flight: Collection[int], now: datetime) -> list[Call]:
    due = Call.objects.filter(endpoint=endpoint, state=CallState.PENDING, due_at__lte=now).exclude(pk__in=in_flight)
    due = due.select_for_update(skip_locked=True).order_by("priority", "due_at", "pk")
    is_open = endpoint.is_on and not endpoint.stopped_at and (endpoint.resting_until or now) <= now
    if is_open and endpoint.failures < FAILURES_BEFORE_RESTING:
        calls = list(due.filter(priority__in=Priority)[:room])
    else:
        calls = list(due.filter(priority=Priority.BY_HAND)[:room])
        if is_open and not (calls or in_flight):
            # The oldest and the newest take turns, so that a run of bodies which it refuses cannot hide the others.
            calls = list((due.order_by("-pk") if endpoint.failures % 2 else due)[:1])
    Call.objects.filter(pk__in=[call.pk for call in calls]).update(due_at=now + LEASE)
    return calls


def record(endpoint_id: int, answers: dict[int, Answer], now: datetime) -> None:
    """`answers` goes by the call's id."""
    with transaction.atomic():
        # A locked row is being erased or replayed, and waiting for it would hold up every other endpoint.
        calls = list(Call.objects.filter(pk__in=answers).select_for_update(skip_locked=True).defer("body"))
        for call in calls:
            _note(call, answers[call.pk], now)
        save_all(calls, ["state", "priority", "due_at", "tries", "attempts"])
    endpoints = Endpoint.objects.filter(pk=endpoint_id)
    real = [call for call in calls if call.type != EventType.TEST]
    failures = [answers[call.pk] for call in real if answers[call.pk].problem]
    if has_worked := any(not answer.problem for answer in answers.values()):
        endpoints.update(last_success_at=now, failing_since=None, failures=0, resting_until=None)
    if failures and (endpoint := endpoints.first()):
        _back_off(endpoint, failures, has_worked, now)
        _tell_if_given_up(endpoint, failures, [call for call in real if call.state == CallState.FAILED], now)


def _note(call: Call, answer: Answer, now: datetime) -> None:
    call.attempts = [asdict(answer), *call.attempts][:_ATTEMPTS_KEPT]
    call.priority = max(call.priority, Priority.USUAL)
    call.tries += 1
    if not answer.problem:
        call.state = CallState.DELIVERED
    elif call.type == EventType.TEST or call.tries > len(WAITS):
        call.state = CallState.FAILED
    else:
        call.due_at = now + WAITS[call.tries - 1]


def _back_off(endpoint: Endpoint, failures: list[Answer], has_worked: bool, now: datetime) -> None:
    rest = min(timedelta(seconds=max(answer.retry_after for answer in failures)), _LONGEST_ASKED_REST)
    if not has_worked:
        if (endpoint.last_failure_at or endpoint.failing_since or now) < now - _FAILURES_FORGOTTEN_AFTER:
            endpoint.failures, endpoint.failing_since = 0, None
        endpoint.failures += len(failures)
        endpoint.failing_since = endpoint.failing_since or now
        if endpoint.failures >= FAILURES_BEFORE_RESTING:
            rest = max(rest, _SHORTEST_REST, min((now - endpoint.failing_since) / 4, _LONGEST_REST))
    Endpoint.objects.filter(pk=endpoint.pk).update(
        failures=endpoint.failures,
        failing_since=endpoint.failing_since,
        last_failure_at=now,
        resting_until=now + rest if rest else endpoint.resting_until,
    )


def _tell_if_given_up(endpoint: Endpoint, failures: list[Answer], given_up: list[Call], now: datetime) -> None:
    if endpoint.stopped_at or not endpoint.is_on:
        return
    gone = [answer for answer in failures if answer.status_code == HTTPStatus.GONE]
    problem = (gone or failures)[0].problem
    if gone or (endpoint.failing_since and endpoint.failing_since <= now - STOP_AFTER):
        with lock_workspace():
            # These go with the rest when it is resumed.
            Call.objects.filter(pk__in=[call.pk for call in given_up]).update(state=CallState.PENDING)
            if Endpoint.objects.filter(pk=endpoint.pk).update(stopped_at=now):
                advice = f"{problem} Its events are being kept. Once it is mended, resume it and they are sent."
                raise_alert(endpoint.incident, f"Webhooks to “{endpoint}” have stopped", advice, endpoint.link)
    elif given_up:
        advice = f"It takes others, but refused these for a day. {problem} Once it is mended, replay them."
        link = f"{endpoint.link}?state={CallState.FAILED}"
        raise_alert(endpoint.incident, f"Some webhooks did not reach “{endpoint}”", advice, link)
