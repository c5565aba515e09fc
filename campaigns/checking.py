"""The check before launch: who gets it and when, what it costs, and what to put right first."""

from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import add
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaigns import drafts, launching
from campaigns.cautions import Caution, Fix, cautions_for
from campaigns.forecast import Gates, look_ahead
from campaigns.models import Campaign
from campaigns.reports.costs import Estimate, estimate
from contacts.models import Contact
from crm.errors import Refusal
from crm.workspaces.tenancy import lock_workspace
from deliveries.census import Headcount
from deliveries.schedule import Schedule
from deliveries.trials.outlook import Outlook
from deliveries.verdict_words import WORDS


@dataclass(frozen=True)
class Check:
    gates: Gates
    tally: Headcount
    schedule: Schedule
    trials: Outlook
    cautions: list[Caution]
    estimate: Estimate
    # Why launching would be refused.
    problem: Refusal | None


def check(campaign: Campaign, now: datetime) -> Check:
    gates = _gates(campaign, now)
    tally, schedule, trials = look_ahead(campaign, now, gates)
    costs = (
        estimate(campaign.channel, message.template, census.sendable_by("country"), gates.now)
        for (message, _, _), census in zip(gates.parts, gates.censuses, strict=True)
    )
    problem = None
    try:
        launching.check_launchable(campaign, now)
    except Refusal as refusal:
        problem = refusal
    cautions = cautions_for(campaign, gates, schedule, trials, now)
    return Check(gates, tally, schedule, trials, cautions, reduce(add, costs), problem)


def apply_fix(campaign: Campaign, code: str) -> Fix:
    """Only one that the check offers now."""
    now, was = timezone.now(), campaign.audience
    gates = _gates(campaign, now)
    _, schedule, trials = look_ahead(campaign, now, gates)
    offered = (caution.fix for caution in cautions_for(campaign, gates, schedule, trials, now))
    fix = next((each for each in offered if each and each.code == code), None)
    with lock_workspace():
        campaign.refresh_from_db()
        if fix is None or campaign.audience != was:
            raise Refusal("That fix is no longer on offer. It may be done already: read the check again.", field="fix")
        drafts.change_draft(campaign, **fix.changes)
    return fix


def group_of(campaign: Campaign, name: str, now: datetime) -> tuple[str, QuerySet[Any]] | None:
    """The title and the people of one of the check's figures, each with their `verdict`."""
    gates = _gates(campaign, now)
    found = _group(gates, name)
    return found and (found[0], found[1].annotate(verdict=gates.verdict()).order_by("pk"))


def _group(gates: Gates, name: str) -> tuple[str, QuerySet[Contact]] | None:
    if name == "everyone":
        return "The whole audience", gates.rows
    if name == "sendable":
        return "Will be sent to", gates.sendable()
    if name == "left_out":
        return "Left out", gates.suppressed_for()
    if doubtful := gates.groups.get(name):
        return doubtful[0], gates.sendable().filter(doubtful[1])
    if name in WORDS:
        return f"Left out: {WORDS[name].title}", gates.suppressed_for(name)
    if (code := name.removeprefix("waiting-")) in WORDS:
        return f"Will wait: {WORDS[code].title}", gates.waiting_for(code)
    for message, _, gate in gates.parts:
        if name == f"template-{message.template.pk}":
            return f"Will be sent {message.template}", gate.sendable()
    return None


def _gates(campaign: Campaign, now: datetime) -> Gates:
    if campaign.started_at:
        raise Refusal("This campaign has started, so it has a report and no check.")
    return Gates(campaign, now, in_detail=True)
