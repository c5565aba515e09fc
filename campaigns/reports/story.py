"""The sentences that open a report: what happened, and what to do next."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from django.urls import reverse

from campaigns.reports.breakdowns import Line
from campaigns.reports.dimensions import words_of
from crm.pages.formats import percent
from crm.text import counted
from deliveries.treatments import CAPPED, OPTED_OUT, UNREACHABLE

# Our own rules of thumb: Meta publishes no thresholds. Fewer people than _A_PATTERN may be chance.
_MANY_OPT_OUTS, _MANY_CAPPED, _MANY_UNREACHABLE, _FEW_READS, _A_PATTERN = 0.02, 0.1, 0.05, 0.4, 3
_MOST_STEPS = 2


class NextStep(NamedTuple):
    advice: str
    action: str
    href: str


@dataclass(frozen=True)
class Story:
    sentences: list[str]
    next_steps: list[NextStep]


def story_of(total: Line, reasons: list[Line]) -> Story:
    """`reasons` is the breakdown by reason."""
    if not total.figures.counts["messages"]:
        return Story(["Nothing has been sent yet."], [])
    losses = [line for line in reasons if line.value not in ("delivered", "pending")]
    return Story(list(_what_happened(total, losses)), list(islice(_next_steps(total, losses), _MOST_STEPS)))


def _what_happened(total: Line, losses: list[Line]) -> Iterator[str]:
    figures, counts = total.figures, total.figures.counts
    delivered, share = counts["delivered"], percent(counts["delivered"], counts["messages"])
    on_the_way = f", with {counts['pending']:,} still on the way" if counts["pending"] else ""
    yield f"{delivered:,} of {counted(counts['messages'], 'message')} arrived ({share}){on_the_way}."
    if losses:
        reason, people = losses[0].name, losses[0].figures.counts["messages"]
        is_tied = len(losses) > 1 and losses[1].figures.counts["messages"] == people
        yield f"{'One' if is_tied else 'The commonest'} reason for not arriving was “{reason}” ({people:,})."
    if not delivered:
        return
    verbs = {"replied": "replied", "clicked": "clicked a link", "opted_out": "opted out"}
    did = [f"{counts[figure]:,} {verb}" for figure, verb in verbs.items() if counts[figure]]
    reads = f"At least {counts['read']:,} read it ({percent(counts['read'], delivered)})"
    *most, last = [reads if counts["read"] else "Nobody is known to have read it", *did]
    yield f"{', '.join(most)} and {last}." if most else f"{last}."
    cost = f"It cost {figures.cost}" if figures.cost.money else "It cost nothing"
    sales = f"{counted(counts['orders'], 'order')} worth {figures.revenue}"
    window = counted(total.selection.window, "day")
    yield f"{cost}, and {sales} followed within {window}." if counts["orders"] else f"{cost}."


def _next_steps(total: Line, losses: list[Line]) -> Iterator[NextStep]:
    counts, links, slug = total.figures.counts, total.links, [total.workspace.slug]

    def many(figure: str, share: float, of: str) -> bool:
        return counts[figure] >= max(_A_PATTERN, share * counts[of])

    if many("opted_out", _MANY_OPT_OUTS, "delivered"):
        advice = "So many opt-outs put your number's quality at risk. Rest the list that most of them came from."
        yield NextStep(advice, "Compare your lists", reverse("sources:list", args=slug))
    for line in losses:
        is_an_error = line.value.isdecimal() and int(line.value) not in (CAPPED, OPTED_OUT, UNREACHABLE)
        if is_an_error or (line is losses[0] and not counts["sent"]):
            yield NextStep(f"{line.name}. {words_of(line.value).advice}", "See who", line.links["messages"])
            break
    if many("unreachable", _MANY_UNREACHABLE, "sent"):
        advice = "Many numbers could not be reached. Correct or retire them before you send again."
        yield NextStep(advice, "Clean them up", reverse("cleaning:overview", args=slug))
    if many("capped", _MANY_CAPPED, "sent"):
        advice = "Meta capped many of these. Next time, send to people who have read or replied lately."
        yield NextStep(advice, "Choose a segment", reverse("segments:list", args=slug))
    if counts["replied"]:
        yield NextStep("Answer those who replied, if nobody has yet.", "See who replied", links["replied"])
    if counts["clicked"] > counts["orders"]:
        yield NextStep(
            "Those who clicked are the likeliest to buy. Follow them up.", "See who clicked", links["clicked"]
        )
    if counts["pending"]:
        yield NextStep("Wait for the rest before you judge it.", "See what is on the way", links["pending"])
    elif counts["read"] < _FEW_READS * counts["delivered"]:
        advice = "Few have read it so far. If that lasts, try another time of day, or a shorter first line."
        yield NextStep(advice, "See who read it", links["read"])
    elif counts["read"] and not counts["replied"]:
        advice = "It was read, and nobody answered. Next time, give them a button to tap."
        yield NextStep(advice, "Open the templates", reverse("whatsapp:templates", args=slug))
