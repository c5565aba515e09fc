"""Letting a batch's unproven people go, wave by wave, and holding a list that goes badly."""

from datetime import datetime, timedelta
from itertools import groupby

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet

from contacts.models import Source
from crm.events.alerts import raise_alert
from crm.wakeups import isolated
from crm.workspaces.tenancy import current_workspace, in_workspace, lock_workspace
from deliveries.models import (
    ROWS_PER_STEP,
    Batch,
    Delivery,
    Exemption,
    ItemState,
    Status,
    Trial,
    TrialState,
    WebhookItem,
)
from deliveries.trials import evidence
from deliveries.trials.evidence import Evidence
from deliveries.wakeups import wake_sender

_JUDGED = (TrialState.WAVES, TrialState.OPEN)


def applies_to(batch: Batch) -> bool:
    is_exempt = not batch.is_campaign or Exemption.TRIAL_WAVES in batch.exemptions
    return bool(current_workspace().trial_waves) and not is_exempt


def enrol(batch: Batch, newly_queued: list[tuple[int | None, int]], now: datetime) -> None:
    """Each pair is a source, and how many more of its people wait for a wave. Call under lock_workspace()."""
    for source_id, parked in newly_queued:
        trial, is_new = batch.trials.get_or_create(source=Source.objects.filter(pk=source_id or 0).first())
        Trial.objects.filter(pk=trial.pk).update(recipients=F("recipients") + parked)
        if is_new:
            _judge_source(trial, now)


def begin(batch: Batch, now: datetime) -> None:
    """The whole audience is queued, so we know which lists are small enough to pool."""
    with lock_workspace():
        batch.is_filled = True
        batch.save(update_fields=["is_filled"])
        batch.trials.filter(recipients=0, state=TrialState.WAVES).update(state=TrialState.OPEN)
        if rule := current_workspace().trial_waves:
            batch.trials.filter(recipients__gt=0, recipients__lte=rule["min_recipients"]).update(pooled=True)
        advance(batch, now)


def begin_early(batch: Batch, now: datetime) -> None:
    """A random sample of the audience is queued. A list with enough people in it gets its first wave from them."""
    rule = current_workspace().trial_waves
    if rule["waves"]:
        enough = max(rule["min_recipients"] + 1, rule["waves"][0]["size"])
        for trial in batch.trials.filter(state=TrialState.WAVES, recipients__gte=enough):
            _next_wave(batch, [trial], now)


def batches_on_trial(now: datetime) -> QuerySet[Batch]:
    waiting = Delivery.unscoped.filter(batch=OuterRef("pk"), status=Status.QUEUED)
    on_trial = Batch.unscoped.filter(Exists(Trial.unscoped.filter(batch=OuterRef("pk"))), Exists(waiting[:1]))
    return on_trial.filter(is_filled=True, cancelled=False)


def advance_trials(now: datetime) -> bool:
    """One step for every batch on trial. True if there is more to do at once."""
    more = False
    for batch in batches_on_trial(now).select_related("workspace"):
        with in_workspace(batch.workspace), isolated(f"The trials of batch {batch.pk}"), lock_workspace():
            batch.refresh_from_db()
            more |= advance(batch, now)
    return more


def advance(batch: Batch, now: datetime) -> bool:
    """Judge first, then let go what has earned it. Call under lock_workspace()."""
    trials = list(batch.trials.select_related("source").order_by("pooled", "pk"))
    if applies_to(batch):
        for _, alike in groupby(trials, key=lambda trial: "pool" if trial.pooled else trial.pk):
            group = list(alike)
            _judge(group, now)
            if in_waves := [trial for trial in group if trial.state == TrialState.WAVES]:
                _next_wave(batch, in_waves, now)
    else:
        # Trials were turned off meanwhile. A list that is held stays held, for a person to decide.
        _update([trial for trial in trials if trial.state == TrialState.WAVES], state=TrialState.OPEN)

    free = [trial for trial in trials if trial.state in (TrialState.OPEN, TrialState.RELEASED)]
    dropped = [trial for trial in trials if trial.state == TrialState.DROPPED]
    changed = _unpark(batch, free, ROWS_PER_STEP) if free else 0
    if dropped:
        step = queued_of(dropped).values("pk")[:ROWS_PER_STEP]
        changed += Delivery.objects.filter(pk__in=step).update(status=Status.CANCELLED, verdict=None)
    return changed >= ROWS_PER_STEP


def queued_of(trials: list[Trial]) -> QuerySet[Delivery]:
    sources = evidence.of_sources([trial.source_id for trial in trials])
    return Delivery.objects.filter(sources, batch=trials[0].batch_id, unproven=True, status=Status.QUEUED)


def incident_of(trial: Trial) -> str:
    return f"trial:{trial.pk}:held"


def _judge(group: list[Trial], now: datetime) -> None:
    for trial in group:
        if trial.state in _JUDGED:
            _judge_source(trial, now)
    # Many small lists may be one bad list in pieces. One that is held already does not count against the others.
    pool = [trial for trial in group if trial.pooled and trial.state in _JUDGED]
    if len(pool) > 1 and (seen := evidence.weigh(evidence.tried_in(pool))).fault:
        for trial in pool:
            _hold(trial, seen, now)


def _judge_source(trial: Trial, now: datetime) -> None:
    seen = evidence.weigh(evidence.tried_from(trial.source, now) if trial.source else evidence.tried_in([trial]))
    if seen.fault:
        _hold(trial, seen, now)
    elif seen.as_json() != trial.evidence:
        _update([trial], evidence=seen.as_json())


def _hold(trial: Trial, seen: Evidence, now: datetime) -> None:
    _update([trial], evidence=seen.as_json())
    if not queued_of([trial]).exists():
        return
    _update([trial], state=TrialState.HELD, fault=seen.fault, held_at=now, next_wave_at=None)
    if seen.fault == "unreachable":
        found = f"{seen.unreachable:,} of the {seen.sent:,} tried could not be reached"
    else:
        found = f"{seen.opted_out:,} of the {seen.delivered:,} who got a message opted out"
    raise_alert(
        incident_of(trial),
        f"“{trial.name}” is held back from “{trial.batch.label}”: {found}",
        "Lists like this get a number restricted. The others carry on. Drop this one, or release it if you trust it.",
        trial.batch.link,
    )


def _next_wave(batch: Batch, group: list[Trial], now: datetime) -> None:
    rule, leader = current_workspace().trial_waves, group[0]
    waves, number = rule["waves"], leader.wave
    if number == 0 and sum(trial.recipients for trial in group) <= rule["min_recipients"]:
        number = len(waves)
    elif number > 0:
        if queued_of(group).filter(evidence.IN_WAVES, parked=False).exists():
            return
        wave = evidence.tried_in(group).deliveries.filter(attempted_at__gte=leader.wave_began_at)
        # Until Meta lets go of what it holds for its own checks, there is nothing to judge.
        undecided = Q(status=Status.SENDING) | Q(status=Status.ACCEPTED, held_by_meta=True)
        seen = wave.aggregate(last=Max("attempted_at"), undecided=Count("pk", filter=undecided))
        if seen["undecided"]:
            _update(group, next_wave_at=now + _wait(waves, number))
            return
        if _news_is_waiting(now):
            return
        if seen["last"] is None:
            number -= 1  # The gate left all of that wave out, so it showed nothing.
        elif now < (due := max(seen["last"] + _wait(waves, number), leader.next_wave_at or seen["last"])):
            _update(group, next_wave_at=due)
            return
    if number < len(waves) and _unpark(batch, group, waves[number]["size"]):
        _update(group, wave=number + 1, wave_began_at=now, next_wave_at=None)
    else:
        _update(group, state=TrialState.OPEN, next_wave_at=None)


def _news_is_waiting(now: datetime) -> bool:
    """Failures or replies have arrived that the webhook worker is late in applying."""
    unapplied = WebhookItem.objects.filter(state=ItemState.PENDING, urgent=True, tries=0)
    return unapplied.filter(due_at__lte=now - timedelta(seconds=1)).exists()


def _wait(waves: list[dict[str, int]], number: int) -> timedelta:
    return timedelta(seconds=waves[min(number, len(waves)) - 1]["wait_seconds"] if waves else 0)


def _unpark(batch: Batch, trials: list[Trial], count: int) -> int:
    # Unproven people have random ranks, so this is a random sample of those who can go soonest.
    chosen = queued_of(trials).filter(parked=True).order_by("not_before", "rank").values("pk")[:count]
    freed = Delivery.objects.filter(pk__in=chosen).update(parked=False)
    if freed:
        wake_sender(batch.channel_id)
    return freed


def _update(trials: list[Trial], **values: object) -> None:
    changed = [trial for trial in trials if any(getattr(trial, name) != value for name, value in values.items())]
    for trial in changed:
        for name, value in values.items():
            setattr(trial, name, value)
    Trial.objects.filter(pk__in=[trial.pk for trial in changed]).update(**values)
