"""The failures that no list, number or template has accounted for, by Meta's code."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from crm.pages.formats import number, percent
from crm.whatsapp.errors import explain
from deliveries.diagnosis.blame import FEWEST_TO_BLAME, count_by, culprit
from deliveries.diagnosis.findings import Finding, Link, Scope, Severity, messages
from deliveries.diagnosis.record import Cohort, Record, page, total
from deliveries.models import Status
from deliveries.reasons import UNKNOWN
from deliveries.treatments import CAPPED, OPTED_OUT, UNREACHABLE

_IN_META_EXPERIMENT = 130472
# The errors that any campaign has a few of, worded for several people.
_IN_ANY_CAMPAIGN: dict[int | None, str] = {
    CAPPED: "Those people have had as much marketing, from all businesses together, as Meta allows them for now. "
    "It does not count against your number.",
    OPTED_OUT: "Those people have turned off your offers and announcements in WhatsApp.",
    UNREACHABLE: "Those numbers may have no WhatsApp, or their owners need to update the app or accept its terms.",
    _IN_META_EXPERIMENT: "Meta is keeping marketing from those people as an experiment.",
}
_HIGHEST_USUAL_CAPPED_SHARE = 0.2


def failure_findings(record: Record, found: list[Finding]) -> Iterator[Finding]:
    by_code: dict[int | None, list[Cohort]] = defaultdict(list)
    for cohort in record.failed:
        by_code[cohort.error_code].append(cohort)
    for code, every in by_code.items():
        errors = [cohort for cohort in every if not any(_accounts_for(finding, cohort, record) for finding in found)]
        if errors:
            finding = _of_one_code(record, code, errors, are_all=errors == every)
            yield _about_caps(record, finding, errors) if code == CAPPED else finding
    if in_doubt := total(cohort for cohort in record.tried if cohort.status == Status.UNKNOWN):
        yield Finding(
            Severity.WARNING,
            Scope.PLATFORM,
            "Messages in doubt",
            f"The call to Meta was cut off for {messages(in_doubt)}, which may or may not have gone.",
            f"{UNKNOWN.advice} If it keeps happening, check this server's connection to the internet.",
            in_doubt,
            rows=[record.rows(f"{number(in_doubt)} in doubt", status=Status.UNKNOWN.value)],
        )


def _accounts_for(finding: Finding, cohort: Cohort, record: Record) -> bool:
    if finding.error_code is None or finding.error_code != cohort.error_code:
        return False
    if finding.scope == Scope.LIST:
        return finding.source == record.source_names.get(cohort.source)
    if finding.scope == Scope.TEMPLATE:
        return cohort.template is not None and finding.template == record.templates[cohort.template].name
    return finding.channel_id == cohort.channel


def _of_one_code(record: Record, code: int | None, errors: list[Cohort], *, are_all: bool) -> Finding:
    explanation, count = explain(code), total(errors)
    scope = Scope.of(explanation)
    reason = _IN_ANY_CAMPAIGN.get(code, explanation.reason) if count > 1 else explanation.reason
    sentences = [f"{messages(count)}{'' if are_all else ' elsewhere'} did not arrive.", reason]
    source = culprit(errors, record.tried, "source") if are_all else None
    name = record.source_names.get(source)
    if name:
        sentences.append(f"Most of them were for the list “{name}”.")
    template = record.templates.get(_template_at_fault(record, scope, errors))
    if template:
        sentences.append(f"The template used was mainly {template}.")
    label = messages(count) if are_all and code is not None else "See the messages"
    return Finding(
        Severity.NORMAL if code in _IN_ANY_CAMPAIGN else Severity.WARNING,
        scope,
        explanation.title,
        " ".join(sentences),
        explanation.advice,
        count,
        code,
        max(cohort.meta_message for cohort in errors),
        source=name,
        template=template.name if template else None,
        rows=[record.rows(label, status="failed", error_code=code)],
        fix=_fix(record, scope, errors),
    )


def _template_at_fault(record: Record, scope: Scope, errors: list[Cohort]) -> int | None:
    if scope not in (Scope.TEMPLATE, Scope.REQUEST):
        return None
    most_used, uses = count_by(errors, "template").most_common(1)[0]
    # Meta itself blames the template for a template error, however few there are.
    if (scope == Scope.TEMPLATE and uses * 2 > total(errors)) or uses == total(errors) >= FEWEST_TO_BLAME:
        return most_used
    return culprit(errors, record.tried, "template")


def _fix(record: Record, scope: Scope, errors: list[Cohort]) -> Link | None:
    if scope in (Scope.ACCOUNT, Scope.NUMBER):
        return Link("Open the number", page("whatsapp:detail", count_by(errors, "channel").most_common(1)[0][0]))
    if scope == Scope.TEMPLATE:
        return Link("See the templates", page("whatsapp:templates"))
    batch = record.batches.get(count_by(errors, "batch").most_common(1)[0][0])
    return Link(f"Open “{batch.label}”", batch.link) if batch and batch.link else None


def _about_caps(record: Record, finding: Finding, errors: list[Cohort]) -> Finding:
    """A cap is always about a person. Many of them in one campaign, or any where it is off, deserve a word more."""
    capped, tried = count_by(errors, "batch"), count_by(record.tried, "batch")
    for pk, count in capped.most_common():
        if pk and count >= FEWEST_TO_BLAME and count > tried[pk] * _HIGHEST_USUAL_CAPPED_SHARE:
            share = percent(count, tried[pk])
            finding = replace(
                finding,
                severity=Severity.WARNING,
                summary=f"{finding.summary} In “{record.batches[pk].label}”, {share} were capped: over one in five.",
                advice=f"{finding.advice} Before the next send, take out people who never read or reply.",
            )
            break
    if record.oddly_capped:
        oddity = (
            f"{number(record.oddly_capped)} of them went to the EEA, the UK, Japan or South Korea, "
            "where Meta says that this limit is not active. Tell Meta's support if that keeps happening."
        )
        finding = replace(finding, severity=Severity.WARNING, summary=f"{finding.summary} {oddity}")
    return finding
