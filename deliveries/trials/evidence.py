"""What has been seen of a list's unproven people. Reads and 131049 are no part of it."""

from collections import Counter
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from contacts.models import Route, Source, SourceMember, Standing
from crm.workspaces.tenancy import current_workspace
from deliveries.models import FIRST_RANK_IN_WAVES, ROWS_PER_STEP, Delivery, Status, Trial
from deliveries.tallying import Counts, grouped, like_tallies, local_date, start_of, tallies, total
from deliveries.treatments import OPTED_OUT, UNREACHABLE
from deliveries.trials.thresholds import too_many_opt_outs, too_many_unreachable

REMEMBERED_FOR = timedelta(days=90)
IN_WAVES = Q(rank__gte=FIRST_RANK_IN_WAVES)


@dataclass(frozen=True)
class Evidence:
    sent: int = 0
    delivered: int = 0
    unreachable: int = 0
    opted_out: int = 0

    @property
    def fault(self) -> str:
        """ "unreachable", "opt_outs", or empty while the list looks sound."""
        if too_many_unreachable(self.unreachable, self.sent):
            return "unreachable"
        return "opt_outs" if too_many_opt_outs(self.opted_out, self.delivered) else ""

    def as_json(self) -> dict[str, int]:
        return asdict(self)


@dataclass(frozen=True)
class Tried:
    deliveries: QuerySet[Delivery]
    # What counts them, once `earlier` is taken away.
    counts: Counts
    earlier: QuerySet[Delivery] | None = None


def weigh(tried: Tried) -> Evidence:
    figures = _figures(tried.counts)
    if tried.earlier is not None:
        figures.subtract(_figures(like_tallies(tried.earlier)))
    # They wrote something like "wrong number", and staff took it for an opt-out.
    by_staff = Standing.objects.filter(
        digest=OuterRef("digest"), opt_out_route=Route.STAFF, opted_out_at__gte=OuterRef("replied_at")
    )
    if figures.pop("replied", 0):
        replied = tried.deliveries.filter(Exists(by_staff), replied_at__isnull=False, opted_out_at=None)
        figures["opted_out"] += replied.exclude(status=Status.FAILED, error_code=OPTED_OUT).count()
    return Evidence(**figures)


def tried_from(source: Source, now: datetime) -> Tried:
    """Across campaigns, so that a bad list cannot be sent a little at a time."""
    oldest_day = start_of(local_date(now - REMEMBERED_FOR))
    since = max(oldest_day, source.released_at or oldest_day)
    theirs, midnight = _tried().filter(source=source), start_of(local_date(since))
    counts = _tallied().filter(source=source, day__gte=local_date(since))
    earlier = theirs.filter(attempted_at__gte=midnight, attempted_at__lt=since) if midnight < since else None
    return Tried(theirs.filter(attempted_at__gte=since), counts, earlier)


def tried_in(trials: list[Trial]) -> Tried:
    """Only those who went in the waves: a proven list's people would hide a bad pool among them."""
    theirs = of_sources([trial.source_id for trial in trials]) & Q(batch=trials[0].batch_id)
    return Tried(_tried().filter(IN_WAVES, theirs), _tallied().filter(theirs, in_waves=True))


def of_sources(source_ids: list[int | None]) -> Q:
    named = Q(source__in=[pk for pk in source_ids if pk])
    return named | Q(source=None) if None in source_ids else named


def note_proven_sources(now: datetime) -> None:
    """A list that has had as many sent as all the waves hold, with no fault, lets those then on it skip the waits."""
    rule = current_workspace().trial_waves
    if not rule or not rule["waves"]:
        return
    enough = sum(wave["size"] for wave in rule["waves"])
    settled_by = now - timedelta(seconds=rule["waves"][-1]["wait_seconds"])
    for source in Source.objects.filter(pk__in=Trial.objects.values("source")):
        untried_members = SourceMember.objects.filter(source=source, pk__gt=source.proven_through)
        if not untried_members.exists():
            continue
        tried = tried_from(source, now)
        if (seen := weigh(tried)).fault or seen.sent < enough:
            continue
        theirs = tried.deliveries.filter(contact__in=untried_members.values("contact"), attempted_at__lte=settled_by)
        # So many of their first messages say enough, however long the list is.
        first = list(theirs.order_by("attempted_at").values_list("pk", "attempted_at")[: max(enough, ROWS_PER_STEP)])
        sample = Delivery.objects.filter(pk__in=[pk for pk, _ in first])
        if len(first) >= enough and not weigh(Tried(sample, like_tallies(sample))).fault:
            passed_at = first[enough - 1][1]
            newest = untried_members.filter(joined_at__lte=passed_at).aggregate(newest=Max("pk"))["newest"]
            Source.objects.filter(pk=source.pk).update(proven_through=newest or source.proven_through)


def _figures(counts: Counts) -> Counter[str]:
    figures: Counter[str] = Counter()
    sums = total(), total(where=Q(delivered_on__isnull=False)), total("replied"), total("opted_out")
    for status, code, sent, delivered, replied, opted_out in grouped(counts, ["status", "error_code"], *sums):
        error = code if status == Status.FAILED else None
        figures.update(sent=sent, delivered=delivered, replied=replied, unreachable=sent * (error == UNREACHABLE))
        figures["opted_out"] += sent if error == OPTED_OUT else opted_out
    return figures


def _tallied() -> Counts:
    return tallies().filter(unproven=True, was_sent=True, superseded=False)


def _tried() -> QuerySet[Delivery]:
    return Delivery.objects.filter(unproven=True, attempted_at__isnull=False, superseded=False)
