"""Why Meta rejected a template, in plain words, and what to do about it."""

import re
from dataclasses import dataclass

from crm.whatsapp.models import Template


@dataclass(frozen=True)
class Rejection:
    reason: str
    fix: str
    # Meta's own sentences, when it gave more than a code.
    meta_said: str = ""


_WRONG_CATEGORY = (
    "Meta thinks that its words do not fit its category.",
    "If it offers or suggests anything to buy, submit it as marketing. If it is only an update, take out everything "
    "else and name the order, booking or account that it is about.",
)
_BY_CODE = {
    "INVALID_FORMAT": (
        "Meta could not accept the way it is laid out.",
        "Put words before, between and after the variables, give each a real example, and make sure that it does not "
        "repeat another template.",
    ),
    "INCORRECT_CATEGORY": _WRONG_CATEGORY,
    "TAG_CONTENT_MISMATCH": (
        "Meta thinks that its words do not fit its category or its language.",
        f"Check that all of it is in the language chosen. {_WRONG_CATEGORY[1]}",
    ),
    "PROMOTIONAL": (
        "Meta found a promotion in a template that is not marketing.",
        "Take the promotion out, and send that as a marketing template to people who agreed to offers.",
    ),
    "ABUSIVE_CONTENT": (
        "Meta thinks that it breaks WhatsApp's rules for businesses.",
        "Take out threats, requests for card or identity numbers, and goods that WhatsApp does not allow.",
    ),
    "SCAM": (
        "Meta thinks that it could be a scam.",
        "Name your business, link only to your own site, and take out prizes and requests for money or passwords.",
    ),
}
_UNEXPLAINED = "Say plainly who you are and why you are writing, give real examples, and submit it again."


def rejection_of(template: Template) -> Rejection | None:
    if template.status != "REJECTED":
        return None
    said = template.status_reason
    if said in _BY_CODE:
        return Rejection(*_BY_CODE[said])
    if not said or re.fullmatch("[A-Z_]+", said):
        return Rejection("Meta gave no reason that we can explain.", _UNEXPLAINED, said)
    # Meta writes sentences in place of the code when the format is at fault.
    if re.search("parameter|variable|format", said, re.IGNORECASE):
        return Rejection(*_BY_CODE["INVALID_FORMAT"], said)
    return Rejection("Meta gave its reason in its own words.", "Change what it names, and submit it again.", said)
