from dataclasses import dataclass
from datetime import datetime

from deliveries.diagnosis.failures import failure_findings
from deliveries.diagnosis.findings import Finding, Severity
from deliveries.diagnosis.lists import list_findings
from deliveries.diagnosis.record import Record, total
from deliveries.diagnosis.senders import number_findings, template_findings

USUAL_DAYS, MOST_DAYS = 7, 365


@dataclass(frozen=True)
class Diagnosis:
    days: int
    since: datetime
    sent: int
    findings: list[Finding]

    @property
    def problems(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity != Severity.NORMAL]

    @property
    def ordinary(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == Severity.NORMAL]

    @property
    def all_well(self) -> bool:
        return not self.problems


def diagnose(now: datetime, days: int = USUAL_DAYS) -> Diagnosis:
    """Of what was sent in the last days, and of whatever is on hold now. Suppressed messages are no part of it."""
    record = Record(days, now)
    found = [*number_findings(record), *template_findings(record), *list_findings(record)]
    findings = sorted([*found, *failure_findings(record, found)], key=lambda finding: finding.rank)
    return Diagnosis(days, record.since, total(record.tried), findings)
