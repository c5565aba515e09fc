"""Decides what a whole reply means for consent."""

from collections.abc import Iterable
from enum import StrEnum

from contacts.replies.clauses import MAIL, Intent, intent_of, parts_of
from contacts.replies.spelling import QUESTION_MARKS, clauses_of, fold, words_of
from contacts.replies.vocabulary import keyword_reading, meanings_of, without_politeness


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
        return Reading.OPT_IN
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
    said: set[str] = set()
    for (words, question), meanings in zip(clauses, meanings_of([words for words, _ in clauses]), strict=True):
        if not question and keyword_reading(words) == Reading.OPT_OUT:
            intents.add(Intent.STOP_SOMETHING)
            continue
        for part in parts_of(meanings):
            said.update(part)
            # "I stopped them by mistake" takes a request back; it does not make one.
            if "mistake" not in part or "doubt" in part:
                intents.add(intent_of(part, question=question))
    return _weigh(intents, said, asks=asks)


def _weigh(intents: set[Intent], said: set[str], *, asks: bool) -> Reading:
    if intents & {Intent.STOP_MESSAGES, Intent.STOP_SOMETHING}:
        if Intent.START_MESSAGES in intents or said & {"limit", "keep", "joke"}:
            return Reading.REVIEW
        about_messages = "doubt" in said or (said & MAIL and Intent.MAYBE_STOP in intents)
        if Intent.STOP_MESSAGES in intents or about_messages or not said & {"thing", "other"}:
            return Reading.OPT_OUT
        return Reading.REVIEW
    if Intent.MAYBE_STOP in intents or ("annoyed" in said and said & MAIL and "thing" not in said):
        return Reading.REVIEW
    unsure = asks or said & {"if", "limit", "joke", "dont", "no"} or ("thing" in said and not said & MAIL)
    if Intent.START_MESSAGES in intents and not unsure:
        return Reading.OPT_IN
    return Reading.REVIEW if "mistake" in said and said & {"stop", "unsubscribe"} else Reading.NONE
