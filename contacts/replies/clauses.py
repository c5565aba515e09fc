"""What one clause asks for, judged from the meanings of its words and so alike in every language."""

import re
from enum import Enum, auto

MAIL = frozenset({"message", "offer", "offers"})
NEGATION = frozenset({"not", "dont", "no"})
ENDING = frozenset({"stop", "cancel", "remove", "unsubscribe"})
_OFF_TOPIC = frozenset({"other", "thing"})
_SILENT = frozenset({"polite", "filler"})
# With one of these, words that would be a request may be a question, a report or only half a request.
_HEDGES = frozenset({"thing", "why", "didnt", "if", "limit", "only", "often", "mistake", "miss", "keep", "slip"})
_OPT_IN_MEANINGS = MAIL | {"subscribe", "start", "add", "want", "send", "receive", "again", "list", "number"}
_NEGATED_ENDING = re.compile(r"\b(?:not|dont)(?: me)?(?: want)?(?: me)? (?:stop|cancel|remove|unsubscribe|miss)\b")


class Intent(Enum):
    STOP_MESSAGES = auto()
    STOP_SOMETHING = auto()  # names nothing to stop, so the rest of the reply matters
    MAYBE_STOP = auto()
    START_MESSAGES = auto()
    NOTHING = auto()


def parts_of(meanings: list[str]) -> list[list[str]]:
    """A clause split at "and" and "but", without its padding, and with "don't stop" as the one meaning `keep`."""
    line = _NEGATED_ENDING.sub("keep", " ".join(meaning for meaning in meanings if meaning not in _SILENT))
    return [part.split() for part in line.split("and") if part.strip()]


def intent_of(meanings: list[str], *, question: bool) -> Intent:
    said = set(meanings)
    if not said & _HEDGES and (not question or "ask" in said):
        if _names_what_to_stop(said) if "other" not in said else _holds_a_firm_request(meanings):
            # "No need to message" may mean just this once.
            once = said & NEGATION and not said & {"offers", "offer", "more", "again", "this", "list"}
            return Intent.STOP_SOMETHING if once else Intent.STOP_MESSAGES
        if "other" not in said and _says_stop(said):
            return Intent.STOP_SOMETHING
    if _may_ask_to_stop(said, question=question):
        return Intent.MAYBE_STOP
    return Intent.START_MESSAGES if _asks_to_start(said) else Intent.NOTHING


def _refuses(said: set[str]) -> bool:
    """As in "don't send offers", "I don't want messages" or "no more offers", but not "I don't get messages"."""
    if not said & NEGATION or ("receive" in said and "want" not in said) or "sent" in said:
        return False
    repeated = bool(said & {"more", "again"})
    if "want" in said:
        return bool(said & {"message", "offers"} or ("offer" in said and (repeated or said & {"send", "receive", "me"})))
    return bool(said & MAIL and (repeated or said & {"send", "dont"}))


def _names_what_to_stop(said: set[str]) -> bool:
    if said & NEGATION:
        return _refuses(said) or (said >= {"want", "list"} and not said & ENDING)
    return bool(
        "unsubscribe" in said
        or ("stop" in said and said & {*MAIL, "list", "subscription"})
        or ("cancel" in said and (said & {"offers", "subscription"} or ("message" in said and "this" not in said)))
        or (said >= {"cancel", "list", "me"} or said >= {"cancel", "message", "send"})
        or (said >= {"remove", "me"} and said & {*MAIL, "list", "subscription"})
        or said >= {"remove", "number"}
    )


def _says_stop(said: set[str]) -> bool:
    if "call" in said:
        return False
    if said & NEGATION:
        repeated = said & {"more", "again"} and (said >= {"send", "me"} or said >= {"send", "this"} or "dont" in said)
        return bool((repeated and "send" in said) or said >= {"want", "receive", "more"} or said >= {"want", "stop"})
    return "stop" in said or ("remove" in said and bool(said & {"me", "number"}))


def _holds_a_firm_request(meanings: list[str]) -> bool:
    """Beside unknown words, only an unbroken request that could hardly be about anything else counts."""
    runs = [set(run.split()) for run in " ".join(meanings).split("other")]
    negated = sum(bool(run & NEGATION) for run in runs)
    return any(
        _names_what_to_stop(run)
        and negated == bool(run & NEGATION)
        and (
            (run & MAIL and run & {"more", "again"} and run & {"send", "want"})
            or (run >= {"stop", "message"} or run >= {"want", "receive", "message"})
            or (run & {"me", "number"} and run & {"unsubscribe", "list", "offers"})
            or (run >= {"offers", "send"})
        )
        for run in runs
    )


def _may_ask_to_stop(said: set[str], *, question: bool) -> bool:
    about_goods, on_topic = "thing" in said, not said & _OFF_TOPIC
    mail = said & (MAIL - {"offer"} if about_goods else MAIL)
    if said & {"doubt", "unsubscribe"} or (said & {"annoyed", "often"} and (mail or ("this" in said and not about_goods and said & {"send", "receive"}))):
        return True
    if said & {"stop", "slip"} and (mail or said & {"list", "send", "sent", "receive"} or on_topic):
        return True
    if "stop" in said and not said & {"thing", "why", "didnt"}:
        return True
    if said & {"cancel", "remove"} and (said & {"offers", "subscription"} or (mail and not about_goods)):
        return True
    if said & {"cancel", "remove"} and (on_topic or (said & {"number", "list"} and not about_goods)):
        return True
    if said >= {"remove", "me"} and (not about_goods or "list" in said):
        return True
    if "hint" in said and said & {*mail, "list", "number", "subscription"} and not (question or about_goods):
        return True
    if "list" in said and said & {"me", "number"} and not (about_goods or said & {"add", "keep", "subscribe"}):
        return True
    if said >= {"didnt", "more"} and mail and not (about_goods or said & {"receive", "send", "sent"}):
        return True
    if said >= {"keep", "if"} or said >= {"only", "message", "thing"} or (said >= {"limit", "offers"} and on_topic):
        return True
    if "didnt" in said and said & {"subscribe", "want"} and not about_goods and (mail or on_topic):
        return True
    if said & NEGATION and "miss" not in said and ("keep" not in said or said & {"not", "dont"}):
        return _may_refuse(said, question=question)
    return on_topic and "keep" not in said and bool(said & {"sign", "annoyed"})


def _may_refuse(said: set[str], *, question: bool) -> bool:
    repeated = said & {"more", "again"}
    if said & {"want", "send"} and said & {"message", "offers"}:
        return True
    if "thing" in said:
        lasting = repeated and (said & {"message", "offers"} or said >= {"send", "me"} or said >= {"want", "receive"})
        return bool(lasting and not question and ("want" in said or "receive" not in said))
    if said & {"want", "send", "dont"} and (said & {"offer", "list", "subscribe", "subscription"}):
        return True
    if said & {"want", "send"} and (repeated or "other" not in said or said >= {"want", "receive"}):
        return True
    if question or "receive" in said:
        return False
    return bool(said & {*MAIL, "list", "subscribe"} or ("more" in said and "other" not in said))


def _asks_to_start(said: set[str]) -> bool:
    if not said - {"me", "this", "ask"} <= _OPT_IN_MEANINGS:
        return False
    return bool(
        "subscribe" in said
        or ("start" in said and said & {"offers", "message", "receive"})
        or (said >= {"start", "offer"} and said & {"send", "receive", "again"})
        or (said >= {"want", "receive"} and ("offers" in said or (said & MAIL and "again" in said)))
        or ("add" in said and said & {"me", "number"} and ("offers" in said or said >= {"list", "again"}))
        or (said >= {"offers", "again"} and ("want" in said or ("send" in said and "this" not in said)))
    )
