"""Lists that too many cannot be reached on, or that too many ask to leave."""

from collections import defaultdict
from collections.abc import Iterator

from crm.pages.formats import number, percent
from crm.workspaces.tenancy import current_workspace
from deliveries.diagnosis.blame import clearly_above
from deliveries.diagnosis.findings import Finding, Link, Scope, Severity, messages
from deliveries.diagnosis.record import Cohort, Record, page, total
from deliveries.models import Status
from deliveries.treatments import OPTED_OUT, UNREACHABLE
from deliveries.trials.thresholds import too_many_opt_outs, too_many_unreachable

_UNREACHABLE_ADVICE = (
    "So many dead numbers mean an old or a bought list, and the rest of such a list tend to block and report you. "
    "Find out where it came from, and send no more to it unless these people agreed to hear from you."
)
_OPT_OUT_ADVICE = (
    "For each person who asks to stop, others block or report you unseen. "
    "Send no more to this list until you know that they agreed, and that they will recognise your business."
)


def list_findings(record: Record) -> Iterator[Finding]:
    by_source: dict[int | None, list[Cohort]] = defaultdict(list)
    for cohort in record.tried:
        by_source[cohort.source].append(cohort)
    for source in dict.fromkeys([*by_source, *(trial.source_id for trial in record.held_trials)]):
        yield from _of_one_list(record, source, by_source[source])


def _of_one_list(record: Record, source: int | None, tried: list[Cohort]) -> Iterator[Finding]:
    workspace, name = current_workspace(), record.source_names.get(source)
    on_it: dict[str, object] = {"source": name} if name else {"no_source": "true"}
    whom = f"the list “{name}”" if name else "people on no list"
    held = [trial for trial in record.held_trials if trial.source_id == source]
    held_batches = {trial.batch_id for trial in held}
    waiting = total(cohort for cohort in record.waiting if cohort.source == source and cohort.batch in held_batches)
    faults = {trial.fault for trial in held if waiting}
    fix = Link("Compare and clean your lists", page("sources:list"))
    held_words = ""
    if waiting:
        fix = Link("Release or drop the list", record.batches[held[-1].batch_id].link)
        held_words = f" Wellsent is holding the other {messages(waiting)} until you decide."

    sent, failed = total(tried), [cohort for cohort in tried if cohort.status == Status.FAILED]
    unreachable = total(cohort for cohort in failed if cohort.error_code == UNREACHABLE)
    if (
        "unreachable" in faults
        or too_many_unreachable(unreachable, sent)
        or clearly_above(unreachable, sent, workspace.trial_unreachable_percent / 100)
    ):
        seen = f"{number(unreachable)} of the {messages(sent)} to {whom} ({percent(unreachable, sent)}) could not reach"
        yield Finding(
            Severity.CRITICAL if waiting else Severity.WARNING,
            Scope.LIST,
            "A list has too many dead numbers",
            (f"{seen} anybody." if unreachable else f"Earlier messages to {whom} often reached nobody.") + held_words,
            _UNREACHABLE_ADVICE,
            unreachable,
            UNREACHABLE,
            source=name,
            rows=[record.rows(f"{number(unreachable)} unreachable", status="failed", error_code=UNREACHABLE, **on_it)],
            fix=fix,
        )

    delivered = total(cohort for cohort in tried if cohort.status in (Status.DELIVERED, Status.READ))
    refused = total(cohort for cohort in failed if cohort.error_code == OPTED_OUT)
    asked = sum(cohort.opted_out for cohort in tried if cohort.error_code != OPTED_OUT)
    stops, reached = asked + refused, max(delivered, asked) + refused
    if (
        "opt_outs" in faults
        or too_many_opt_outs(stops, delivered)
        or clearly_above(stops, max(reached, sent - unreachable), workspace.trial_opt_out_percent / 100)
    ):
        seen = f"{number(stops)} of the {messages(sent)} to {whom} ({percent(stops, sent)}) met with an opt-out."
        rows = [
            (asked, record.rows(f"{number(asked)} opted out", milestone="opted_out", **on_it)),
            (refused, record.rows(f"{number(refused)} had stopped", status="failed", error_code=OPTED_OUT, **on_it)),
        ]
        yield Finding(
            Severity.CRITICAL if waiting else Severity.WARNING,
            Scope.LIST,
            "Too many on a list are opting out",
            (seen if stops else f"Earlier messages to {whom} often met with an opt-out.") + held_words,
            _OPT_OUT_ADVICE,
            stops,
            OPTED_OUT if refused else None,
            source=name,
            rows=[link for count, link in rows if count],
            fix=fix,
        )
