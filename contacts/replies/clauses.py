"""What one clause asks for, judged from the meanings of its words."""

import re
from enum import Enum, auto

from contacts.replies import rules

_NEGATED_ENDING = re.compile(r"\b(not|dont)( me)?( want)?( no)?( me)? (stop|cancel|remove|unsubscribe|miss)\b")
# "STOP I never ordered from you" lacks its full stop; "snooze the messages" has a verb that no list knows.
_MAY_BE_A_COMMAND = re.compile(r"stop( this)? (not|dont|didnt)\b|other( this)? message$")


class Intent(Enum):
    STOP_MESSAGES = auto()
    STOP_SOMETHING = auto()  # names nothing to stop, so the rest of the reply matters
    MAYBE_STOP = auto()
    START_MESSAGES = auto()
    NOTHING = auto()


def parts_of(meanings: list[str]) -> list[str]:
    """A clause's meanings split at "and", without padding, and with "don't stop" as the one meaning `keep`."""
    line = " ".join(meaning for meaning in meanings if meaning not in ("polite", "filler"))
    # Without its accent, the Portuguese "não é" (is not) looks like "not and".
    line = _NEGATED_ENDING.sub("keep", line).replace("not and", "not other")
    return [part.strip() for part in line.split("and") if part.strip()]


def intent_of(part: str, *, question: bool) -> Intent:
    said = {*part.split(), "question"} if question else set(part.split())
    if not rules.HEDGED.match(said):
        if _holds_a_firm_request(part) if "other" in said else rules.STOPS_MESSAGES.match(said):
            return Intent.STOP_SOMETHING if rules.PERHAPS_ONCE.match(said) else Intent.STOP_MESSAGES
        if "other" not in said and rules.STOPS_SOMETHING.match(said):
            return Intent.STOP_SOMETHING
    if (
        rules.MAY_STOP.match(said)
        or (rules.MAY_REFUSE.match(said) and not rules.WANTS_MORE.match(said))
        or (_MAY_BE_A_COMMAND.match(part) and not question)
    ):
        return Intent.MAYBE_STOP
    if said <= rules.OPT_IN_MEANINGS and rules.STARTS_MESSAGES.match(said):
        return Intent.START_MESSAGES
    return Intent.NOTHING


def _holds_a_firm_request(part: str) -> bool:
    """Whether a run of known words is a firm request, with no negation elsewhere that might undo it."""
    runs = [set(run.split()) for run in part.split("other")]
    negated = [run for run in runs if run & {"not", "dont", "no"}]
    return len(negated) < 2 and any(
        rules.STOPS_MESSAGES.match(run) and rules.FIRM.match(run) for run in negated or runs
    )
