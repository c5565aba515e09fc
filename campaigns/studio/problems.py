"""What is wrong with a draft, and the checks that its different texts share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from campaigns.studio.definition import VARIABLE

EMOJI = re.compile("[\U0001f300-\U0001faff\u2600-\u27bf\u2b50\u2b55\u23e9-\u23fa\u231a\u231b]")


@dataclass(frozen=True)
class Problem:
    field: str
    message: str
    # A risk is something that Meta often refuses, but does not publish as a rule. It alone lets the draft go.
    kind: Literal["broken", "missing", "risk"] = "broken"

    @property
    def blocks(self) -> bool:
        return self.kind != "risk"


def too_long(field: str, what: str, text: str, limit: int) -> Iterator[Problem]:
    if len(text) > limit:
        yield Problem(field, f"{what} has {len(text):,} characters, and Meta allows {limit:,}. Shorten it.")


def plain_text_problems(field: str, what: str, text: str, *, marks: bool = True) -> Iterator[Problem]:
    if VARIABLE.search(text):
        yield Problem(field, f"{what} cannot have a variable. Take it out.")
    if EMOJI.search(text) or "\n" in text:
        yield Problem(field, f"{what} cannot have emoji or line breaks. Take them out.")
    if marks and re.search(r"\*|~\S.*~|(?<!\w)_\S.*_(?!\w)|```", text):
        yield Problem(field, f"{what} cannot have bold, italics or asterisks. Take the marks out.")
