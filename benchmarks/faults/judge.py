"""Compares what the product says with what Meta saw. It calls nothing, so tests can hand it any evidence."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

OFFERS = ("weekly_offer", "new_arrivals")
STOP_BINDS_SECONDS = 2
UNFINISHED = ("queued", "sending")

# A phone number and a template's name, or None for a text. No run asks for the same pair twice.
Key = tuple[str, str | None]


@dataclass
class Blow:
    name: str
    most_in_doubt: int
    ended_at: float


@dataclass
class Taken:
    """A message in the sandbox's record."""

    key: Key
    at: float
    status: str
    error_code: int | None = None


@dataclass
class Delivery:
    """A message in the product's account."""

    key: Key
    status: str
    error_code: int | None = None
    in_campaign: bool = True
    claimed_at: float = 0.0
    answer_lost: bool = False


@dataclass
class Evidence:
    blows: list[Blow]
    # What was asked for, and what the product acknowledged.
    audience: int
    promised: set[Key]
    stops: dict[str, float]
    repliers: set[str]
    unacknowledged: int
    # The sandbox's record.
    taken: list[Taken]
    refused: set[tuple[Key, int]]
    # The product's account.
    deliveries: list[Delivery]
    campaign: dict[str, Any]
    opted_out: set[str]
    unread: dict[str, int]


def judge(evidence: Evidence) -> list[str]:
    """Every broken promise, in words."""
    checks = (_nothing_twice, _nothing_lost, _statuses_agree, _people_are_heard, _counts_add_up, _doubt_is_bounded)
    return [finding for check in checks for finding in check(evidence)]


def doubt_by_blow(evidence: Evidence) -> list[int]:
    """A message whose answer was lost counts against the first blow that ended after it was claimed."""
    ends = [blow.ended_at for blow in evidence.blows]
    in_doubt = [each for each in evidence.deliveries if each.answer_lost or each.status == "unknown"]
    lost = Counter(bisect_left(ends[:-1], each.claimed_at) for each in in_doubt)
    return [lost[position] for position in range(len(ends))]


def _nothing_twice(evidence: Evidence) -> Iterator[str]:
    for key, times in Counter(each.key for each in evidence.taken).items():
        if times > 1:
            yield f"Meta took {_named(key)} {times} times."
    for key, times in Counter(each.key for each in evidence.deliveries).items():
        if times > 1:
            yield f"The product has {times} deliveries of {_named(key)}."


def _nothing_lost(evidence: Evidence) -> Iterator[str]:
    known = {each.key for each in evidence.deliveries}
    for key in (evidence.promised | {each.key for each in evidence.taken}) - known:
        yield f"The product has no delivery of {_named(key)}."
    if evidence.unacknowledged:
        yield f"{evidence.unacknowledged} webhooks or API calls were never acknowledged."


def _statuses_agree(evidence: Evidence) -> Iterator[str]:
    taken = {each.key: each for each in evidence.taken}
    may_be_left_out = {*evidence.stops, *(each.key[0] for each in evidence.taken if each.error_code)}
    for delivery in evidence.deliveries:
        name, status, code = _named(delivery.key), delivery.status, delivery.error_code
        if status in UNFINISHED:
            yield f"{name} is still {status}."
        elif message := taken.get(delivery.key):
            # With no answer and no webhook, the product cannot know that Meta took it.
            is_unknowable = message.status == "accepted" and status == "unknown"
            if not is_unknowable and (status, code) != (message.status, message.error_code):
                yield f"{name} is {status} ({code}), but {message.status} ({message.error_code}) at Meta."
        elif status == "suppressed":
            if delivery.key[0] not in may_be_left_out:
                yield f"{name} was left out for no reason."
        elif status != "unknown" and (status != "failed" or (delivery.key, code) not in evidence.refused):
            yield f"{name} is {status}, but Meta never took it."


def _people_are_heard(evidence: Evidence) -> Iterator[str]:
    for phone in evidence.stops.keys() - evidence.opted_out:
        yield f"The STOP from {phone} was acknowledged and lost."
    for phone in evidence.opted_out - evidence.stops.keys():
        yield f"{phone} is opted out, and never asked to be."
    for message in evidence.taken:
        phone, template = message.key
        if template in OFFERS and (late := message.at - evidence.stops.get(phone, message.at)) > STOP_BINDS_SECONDS:
            yield f"{_named(message.key)} went {late:.1f} s after their STOP was acknowledged."
    for phone in evidence.repliers:
        if (times := evidence.unread.get(phone, 0)) != 1:
            yield f"The one reply from {phone} is in the inbox {times} times."


def _counts_add_up(evidence: Evidence) -> Iterator[str]:
    campaign, audience = evidence.campaign, evidence.audience
    rows = Counter(each.status for each in evidence.deliveries if each.in_campaign)
    if campaign["status"] != "done":
        yield f"The campaign is still {campaign['status']}."
    if rows.total() != audience or Counter(campaign["counts"]) != rows + Counter(total=audience):
        yield f"The campaign to {audience} people counts {campaign['counts']}, and its deliveries are {dict(rows)}."
    if sum(campaign["outcomes"].values()) != audience:
        yield f"The outcomes {campaign['outcomes']} do not add up to {audience}."


def _doubt_is_bounded(evidence: Evidence) -> Iterator[str]:
    for blow, in_doubt in zip(evidence.blows, doubt_by_blow(evidence), strict=True):
        if in_doubt > blow.most_in_doubt:
            yield f"{blow.name} left {in_doubt} in doubt, and may leave {blow.most_in_doubt}."


def _named(key: Key) -> str:
    return f"{key[1] or 'the text'} to {key[0]}"
