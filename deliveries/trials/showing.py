"""A batch's trials, as its page tells them: what is being tried, what was seen and what is held."""

from dataclasses import dataclass
from math import ceil

from django.db.models import Q

from crm.workspaces.tenancy import current_workspace
from deliveries.models import Batch, Status, Trial
from deliveries.tallying import grouped, tallies, total
from deliveries.trials.evidence import Evidence
from deliveries.trials.thresholds import opt_out_line, unreachable_line


@dataclass(frozen=True)
class TrialReport:
    trial: Trial
    seen: Evidence
    unsent: int
    waves: int
    # The counts at which it would be held, as things stand.
    most_unreachable: int
    most_opt_outs: int


def trial_reports(batch: Batch) -> list[TrialReport]:
    """Held lists first. One that never had to wait, and was never held, has nothing to tell."""
    trials = batch.trials.filter(Q(wave__gt=0) | ~Q(held_at=None)).select_related("source")
    queued = tallies().filter(batch=batch, status=Status.QUEUED, unproven=True)
    unsent = dict(grouped(queued, ["source"], total())) if trials else {}
    waves = len((current_workspace().trial_waves or {}).get("waves", []))
    reports = []
    for trial in sorted(trials, key=lambda trial: (trial.held_at is None, -trial.recipients, trial.pk)):
        seen = Evidence(**trial.evidence)
        lines = ceil(unreachable_line(seen.sent)), ceil(opt_out_line(seen.delivered))
        reports.append(TrialReport(trial, seen, unsent.get(trial.source_id, 0), max(waves, trial.wave), *lines))
    return reports
