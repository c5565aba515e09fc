"""What has been seen of a list's unproven people. Reads and 131049 are no part of it."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from contacts.models import Route, Source, SourceMember, Standing
from crm.workspaces.tenancy import current_workspace
from deliveries.models import FIRST_RANK_IN_WAVES, Delivery, Status, Trial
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


def weigh(tried: QuerySet[Delivery]) -> Evidence:
    failed = Q(status=Status.FAILED)
    # They wrote something like "wrong number", and staff took it for an opt-out.
    by_staff = Standing.objects.filter(
        digest=OuterRef("digest"), opt_out_route=Route.STAFF, opted_out_at__gte=OuterRef("replied_at")
    )
    asked_to_stop = Q(opted_out_at__isnull=False) | (Q(replied_at__isnull=False) & Q(Exists(by_staff)))
    figures = tried.aggregate(
        sent=Count("pk"),
        delivered=Count("delivered_at"),
        unreachable=Count("pk", filter=failed & Q(error_code=UNREACHABLE)),
        opted_out=Count("pk", filter=asked_to_stop | (failed & Q(error_code=OPTED_OUT))),
    )
    return Evidence(**figures)


def tried_from(source: Source, now: datetime) -> QuerySet[Delivery]:
    """Across campaigns, so that a bad list cannot be sent a little at a time."""
    since = max(now - REMEMBERED_FOR, source.released_at or now - REMEMBERED_FOR)
    return _tried().filter(source=source, attempted_at__gte=since)


def tried_in(trials: list[Trial]) -> QuerySet[Delivery]:
    """Only those who went in the waves: a proven list's people would hide a bad pool among them."""
    return _tried().filter(IN_WAVES, of_sources([trial.source_id for trial in trials]), batch=trials[0].batch_id)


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
        theirs = tried_from(source, now).filter(
            contact__in=untried_members.values("contact"), attempted_at__lte=settled_by
        )
        passed_at = theirs.order_by("attempted_at").values_list("attempted_at", flat=True)[enough - 1 : enough].first()
        if passed_at and not weigh(theirs).fault and not weigh(tried_from(source, now)).fault:
            newest = untried_members.filter(joined_at__lte=passed_at).aggregate(newest=Max("pk"))["newest"]
            Source.objects.filter(pk=source.pk).update(proven_through=newest or source.proven_through)


def _tried() -> QuerySet[Delivery]:
    return Delivery.objects.filter(unproven=True, attempted_at__isnull=False, superseded=False)
