"""What most likely made people block or report. Meta does not say, so this reasons from what we can see."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.content_check import promotion_in
from campaigns.recovery.evidence import Evidence, Send
from contacts.models import Source
from crm.pages.formats import percent
from crm.whatsapp.wording import quality_label
from deliveries.trials.thresholds import too_many_opt_outs, too_many_unreachable

# Too few messages, or too small a share of the week's, cannot be told from chance.
_FEWEST_MESSAGES = 20
_LEAST_SHARE = 0.1
_FEW_READ = 0.25
_MANY_REPEATS = 0.25
_SPIKE = 3


@dataclass(frozen=True)
class Cause:
    code: str
    sentence: str
    source: Source | None = None


def causes_of(evidence: Evidence) -> list[Cause]:
    """The likeliest first. Empty when nothing stands out."""
    lists = list(_lists(evidence))
    return [
        *(cause for cause in lists if cause.code == "bad_list"),
        *_messages(evidence),
        *(cause for cause in lists if cause.code != "bad_list"),
        *_volume(evidence),
    ]


def _lists(evidence: Evidence) -> Iterator[Cause]:
    by_source: dict[Source | None, list[Send]] = defaultdict(list)
    for send in evidence.sends:
        if send.is_bulk:
            by_source[send.source].append(send)
    everything = sum(_total(sends, "sent") for sends in by_source.values())
    for source, sends in sorted(by_source.items(), key=lambda pair: -_total(pair[1], "strangers")):
        sent, strangers = _total(sends, "sent"), _total(sends, "strangers")
        if sent < max(_FEWEST_MESSAGES, everything * _LEAST_SHARE):
            continue
        who = f"the list “{source.name}”" if source else "people on no list"
        many = "all" if strangers == sent else f"{strangers:,}"
        facts = [f"{many} went to people who had never ordered, replied or read"] if strangers * 2 > sent else []
        signs = _bad_signs(sends, mostly_strangers=bool(facts))
        if signs or facts:
            sentence = f"Of the {sent:,} messages to {who}, {_listed(facts + signs)}."
            yield Cause("bad_list" if signs else "strangers", sentence, source)
        elif (old := _total(sends, "old_opt_in")) * 2 > sent:
            sentence = f"Of the {sent:,} messages to {who}, {old:,} rested on an opt-in that is over a year old."
            yield Cause("old_opt_ins", sentence, source)


def _bad_signs(sends: list[Send], *, mostly_strangers: bool) -> list[str]:
    sent, delivered, read = (_total(sends, figure) for figure in ("sent", "delivered", "read"))
    signs = []
    if too_many_unreachable(unreachable := _total(sends, "unreachable"), sent):
        signs.append(f"{unreachable:,} could not be delivered")
    if too_many_opt_outs(opted_out := _total(sends, "opted_out"), delivered):
        signs.append(f"{opted_out:,} led to an opt-out")
    # Read receipts can be off, so silence alone says nothing against people whom the shop knows.
    if mostly_strangers and delivered >= _FEWEST_MESSAGES and read < delivered * _FEW_READ:
        signs.append(f"only {percent(read, delivered)} of those that arrived were read")
    return signs


def _messages(evidence: Evidence) -> Iterator[Cause]:
    for use in evidence.uses:
        name = use.template.name
        if promotion := promotion_in(use.template):
            yield Cause("promotion", f"The utility template {name} carries a promotion: “{promotion.words[0]}”.")
        if use.repeats >= max(_FEWEST_MESSAGES, use.sent * _MANY_REPEATS):
            yield Cause("repeats", f"The template {name} went {use.repeats:,} times to people who had just had it.")
        if use.quality_then in ("YELLOW", "RED"):
            rating = quality_label(use.quality_then).text.lower()
            yield Cause("template", f"People disliked the template {name}: Meta rated its quality {rating}.")


def _volume(evidence: Evidence) -> Iterator[Cause]:
    if evidence.usual and evidence.busiest >= max(_FEWEST_MESSAGES, evidence.usual * _SPIKE):
        yield Cause("volume", f"The number sent {evidence.busiest:,} in one day, against a usual {evidence.usual:,}.")


def _total(sends: list[Send], figure: str) -> int:
    return sum(getattr(send, figure) for send in sends)


def _listed(clauses: list[str]) -> str:
    return ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))
