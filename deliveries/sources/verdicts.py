"""Judging a list by the two things that hold one on trial: unreachable numbers and opt-outs. Never by reads or caps."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from django.db import models

from crm.pages.formats import percent
from crm.text import counted
from crm.workspaces.tenancy import current_workspace
from deliveries.trials.thresholds import too_many_opt_outs, too_many_unreachable

_Z = NormalDist().inv_cdf(0.975)
# Below this, a few mistyped numbers would decide.
FEWEST_TO_DOUBT = 30
# If this many people cannot show a list to be under a limit, it is close to the limit.
PLENTY = 700
OFTEN_CAPPED = 0.2


class Verdict(models.TextChoices):
    POOR = "poor", "Poor"
    WATCH = "watch", "Watch"
    HEALTHY = "healthy", "Healthy"
    TOO_FEW = "too_few", "Too few to say"


@dataclass(frozen=True)
class Figures:
    """All are people. The first two are of the list as it is now, and the rest are of the period."""

    contacts: int = 0
    opted_in: int = 0
    sent: int = 0
    # Meta has said how a message to them ended.
    settled: int = 0
    delivered: int = 0
    read: int = 0
    replied: int = 0
    unreachable: int = 0
    capped: int = 0
    opted_out: int = 0
    # Opt-outs add up with every campaign, so only each person's first offer is held against a list.
    offered: int = 0
    opted_out_at_once: int = 0


def likely_range(part: int, whole: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sound for small counts and for shares near nothing."""
    if not whole:
        return 0.0, 1.0
    centre = part + _Z**2 / 2
    spread = _Z * math.sqrt(part * (whole - part) / whole + _Z**2 / 4)
    return max(0.0, (centre - spread) / (whole + _Z**2)), min(1.0, (centre + spread) / (whole + _Z**2))


def judge(figures: Figures) -> tuple[Verdict, list[str]]:
    if not figures.sent:
        return Verdict.TOO_FEW, ["No campaign went to this list in this period.", *_asides(figures)]
    workspace = current_workspace()
    findings = [
        _weigh(
            figures.unreachable,
            figures.sent,
            heard_of=figures.settled,
            limit=workspace.trial_unreachable_percent / 100,
            would_be_held=too_many_unreachable(figures.unreachable, figures.sent),
            words="could not be reached",
        ),
        _weigh(
            figures.opted_out_at_once,
            figures.offered,
            heard_of=figures.offered,
            limit=workspace.trial_opt_out_percent / 100,
            would_be_held=too_many_opt_outs(figures.opted_out_at_once, figures.offered),
            words="opted out at their first offer",
        ),
    ]
    # A list is healthy only when both findings are.
    findings.sort(key=lambda finding: [Verdict.POOR, Verdict.WATCH, Verdict.TOO_FEW, Verdict.HEALTHY].index(finding[0]))
    return findings[0][0], [*(sentence for _, sentence in findings), *_asides(figures)]


def _weigh(
    part: int, whole: int, *, heard_of: int, limit: float, would_be_held: bool, words: str
) -> tuple[Verdict, str]:
    """Messages that are still on their way count neither for a list nor against it."""
    if not whole:
        return Verdict.TOO_FEW, "No offer has reached anyone yet."
    low, high = likely_range(part, whole)[0], likely_range(part, heard_of)[1]
    if would_be_held:
        verdict, ending = Verdict.POOR, "That is over your limit of {limit}."
    elif whole >= FEWEST_TO_DOUBT and low > limit:
        verdict, ending = Verdict.WATCH, "The true share is probably {range}, over your limit of {limit}."
    elif high < limit:
        verdict, ending = Verdict.HEALTHY, "The true share is probably {range}, under your limit of {limit}."
    elif heard_of >= PLENTY:
        verdict, ending = Verdict.WATCH, "The true share is probably {range}, close to your limit of {limit}."
    else:
        verdict, ending = Verdict.TOO_FEW, "The true share could be {range}, either side of your limit of {limit}."
    if verdict is Verdict.TOO_FEW and low > limit:
        ending = "That is high, but with so few it may be bad luck."
    ending = ending.format(range=f"{_share(low)} to {_share(high)}", limit=f"{limit * 100:g}%")
    return verdict, f"{part:,} of {counted(whole, 'person', 'people')} ({_share(part / whole)}) {words}. {ending}"


def _asides(figures: Figures) -> list[str]:
    asides = []
    if missing := figures.contacts - figures.opted_in:
        asides.append(f"No opt-in is on record for {missing:,} of {figures.contacts:,}, so marketing skips them.")
    if figures.capped > figures.sent * OFTEN_CAPPED:
        share = percent(figures.capped, figures.sent)
        asides.append(f"Meta capped {share}. That is about how much marketing they get from everyone, not this list.")
    return asides


def _share(share: float) -> str:
    return f"{round(share * 100, 1):g}%"
