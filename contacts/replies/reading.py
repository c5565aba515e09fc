"""Decides what a whole reply means for consent."""

from collections.abc import Iterable
from enum import StrEnum

from contacts.replies import rules
from contacts.replies.clauses import Intent, intent_of, parts_of
from contacts.replies.spelling import QUESTION_MARKS, STOP_SIGNS, clauses_of, fold, words_of
from contacts.replies.vocabulary import keyword_reading, meanings_of, without_politeness

_STOPS = frozenset({Intent.STOP_MESSAGES, Intent.STOP_SOMETHING})


class Reading(StrEnum):
    OPT_OUT = "opt_out"
    OPT_IN = "opt_in"
    REVIEW = "review"
    NONE = "none"


def read_reply(text: str, *, opt_out_keywords: Iterable[str] = (), opt_in_keywords: Iterable[str] = ()) -> Reading:
    """A workspace's own keywords match the whole reply, but none of them turns a clear opt-out into an opt-in."""
    folded = fold(text)
    if _is_one_of(opt_out_keywords, folded):
        return Reading.OPT_OUT
    reading = _read(folded)
    if reading != Reading.OPT_OUT and _is_one_of(opt_in_keywords, folded):
        reading = Reading.OPT_IN
    if reading == Reading.OPT_IN and any(sign in folded for sign in STOP_SIGNS):
        return Reading.REVIEW
    return reading


def _is_one_of(keywords: Iterable[str], folded: str) -> bool:
    essences = {_essence(fold(keyword)) for keyword in keywords} - {""}
    return bool(essences) and _essence(folded) in essences


def _essence(folded: str) -> str:
    """A keyword may itself be a polite word or an emoji, so those go only when something else is left."""
    words = words_of(folded)
    return "".join(without_politeness(words) or words or folded.split())


def _read(folded: str) -> Reading:
    asks = not QUESTION_MARKS.isdisjoint(folded)
    if keyword := keyword_reading(words_of(folded)):
        if not asks:
            return Reading(keyword)
        return Reading.NONE if keyword == Reading.OPT_IN else Reading.REVIEW

    clauses = clauses_of(folded)
    intents: set[Intent] = set()
    regrets: set[Intent] = set()
    said: set[str] = set()
    translations = meanings_of([words for words, _ in clauses])
    for (words, question), (meanings, *rivals) in zip(clauses, translations, strict=True):
        if not question and keyword_reading(words) == Reading.OPT_OUT:
            intents.add(Intent.STOP_SOMETHING)
            continue
        for part in parts_of(meanings):
            said.update(part.split())
            (regrets if "mistake" in part else intents).add(intent_of(part, question=question))
        # If the language was misjudged, a request in the right one must not be lost.
        if any(intent_of(part, question=question) in _STOPS for rival in rivals for part in parts_of(rival)):
            intents.add(Intent.MAYBE_STOP)
    may_start = Intent.START_MESSAGES in intents and not asks and not rules.UNSURE_OPT_IN.match(said)
    # "I sent STOP by mistake" casts no doubt on the opt-in that follows it.
    return _weigh(intents if may_start else intents | regrets, said, may_start=may_start)


def _weigh(intents: set[Intent], said: set[str], *, may_start: bool) -> Reading:
    if intents & _STOPS:
        clear = Intent.STOP_MESSAGES in intents or rules.ABOUT_MESSAGES.match(said)
        contradicted = Intent.START_MESSAGES in intents or rules.TAKEN_BACK.match(said)
        return Reading.OPT_OUT if clear and not contradicted else Reading.REVIEW
    if Intent.MAYBE_STOP in intents or rules.COMPLAINS.match(said):
        return Reading.REVIEW
    return Reading.OPT_IN if may_start else Reading.NONE
