"""Every error code of Meta's that Wellsent knows, with what it does about each."""

import re
from dataclasses import dataclass

from crm.whatsapp.errors import Explanation, explain, known_errors
from deliveries.diagnosis.findings import Scope
from deliveries.treatments import PACING_DROP, Treatment, treatment_of

_WHAT_WE_DO = {
    Treatment.FAIL: "Shows Meta's words. A message that meets this error fails, and is not sent again by itself.",
    Treatment.HOLD_PERSON: "Reports the message as capped, and holds marketing to that person for at least 24 hours.",
    Treatment.OPT_OUT: "Opts the person out of marketing, and never retries the message.",
    Treatment.MARK_UNREACHABLE: "Marks the person unreachable and leaves them out of marketing. It never retries.",
    Treatment.COUNT_AS_SPAM: "Fails the message and marks no contact. A few in a minute raise an alert and, unless "
    "you have turned that off, hold the number's campaigns and marketing.",
    Treatment.SLOW_DOWN: "Keeps the message queued, slows down, and speeds up again later. It is not a failure.",
    Treatment.BACK_OFF: "Keeps the message queued and tries again after a growing pause. Others are not held up.",
    Treatment.TRY_A_FEW_TIMES: "Tries a few more times when Meta surely did not take the message, and never otherwise.",
    Treatment.HOLD_TEMPLATE: "Keeps every message with that template waiting, and raises an alert.",
    Treatment.HOLD_CHANNEL: "Holds the number and raises an alert. Its messages stay queued.",
    Treatment.USE_MARKETING_API: "Switches the number to Meta's route for marketing, and sends the message that way.",
}
# As in "(#131049) This message was not delivered…", pasted whole.
_LONG_CODE = re.compile(r"(?<![0-9])[0-9]{5,7}(?![0-9])")
_FILLER = {"error", "code"}


@dataclass(frozen=True)
class Entry:
    error: Explanation

    @property
    def about(self) -> str:
        return Scope.of(self.error).in_words

    @property
    def what_we_do(self) -> str:
        words = _WHAT_WE_DO[treatment_of(self.error.code)]
        if self.error.code == PACING_DROP:
            return f"{words} If Meta was holding the message, the number is held and its messages stay queued."
        return words

    def mentions(self, words: list[str]) -> bool:
        error = self.error
        text = f"{error.code} {error.title} {error.reason} {error.advice} {self.about} {self.what_we_do}".casefold()
        return all(word in text for word in words)


def search_codes(query: str) -> list[Entry]:
    """By a code, the start of one, or words. A code that we do not know is explained as such."""
    every = [Entry(error) for error in known_errors()]
    words = [word for word in re.findall(r"\w+", query.casefold()) if word not in _FILLER]
    lone_number = words if len(words) == 1 and re.fullmatch(r"[0-9]{1,10}", words[0]) else []
    if not (codes := lone_number or _LONG_CODE.findall(query)):
        return [entry for entry in every if entry.mentions(words)]
    asked = Entry(explain(int(codes[0])))
    alike = [entry for entry in every if str(entry.error.code).startswith(codes[0])]
    return [asked] if asked.error.known else alike or [asked]
