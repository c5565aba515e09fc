"""Decides what a reply means for consent."""

import re
from collections.abc import Iterable
from enum import StrEnum


class Reading(StrEnum):
    OPT_OUT = "opt_out"
    OPT_IN = "opt_in"
    REVIEW = "review"
    NONE = "none"


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def read_reply(text: str, *, opt_out_keywords: Iterable[str] = (), opt_in_keywords: Iterable[str] = ()) -> Reading:
    words = _words(text)
    if not words:
        return Reading.NONE
    if words in {"stop", "stop offers", "stop promotions", "unsubscribe", *map(_words, opt_out_keywords)}:
        return Reading.OPT_OUT
    if words in {"start", "subscribe", "resume promotions", *map(_words, opt_in_keywords)}:
        return Reading.OPT_IN
    return Reading.REVIEW if words in {"cancel", "not interested", "wrong number"} else Reading.NONE
