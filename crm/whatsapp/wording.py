"""Meta's words for the state of a number or a template, in plain ones."""

from dataclasses import dataclass

from crm.whatsapp.shapes import as_dict, as_dicts, as_text


@dataclass(frozen=True)
class Label:
    text: str
    tone: str


@dataclass(frozen=True)
class Finding:
    """What Meta's check says about one of the things that a send depends on."""

    subject: str
    verdict: Label
    meta_word: str
    remarks: list[str]


_QUALITY = {"GREEN": Label("High", "good"), "YELLOW": Label("Medium", "warn"), "RED": Label("Low", "bad")}
_CAN_SEND = {
    "AVAILABLE": Label("Can send", "good"),
    "LIMITED": Label("Can send, with limits", "warn"),
    "BLOCKED": Label("Cannot send", "bad"),
}
_SENDING = {"open": Label("Open", "good"), "held": Label("On hold", "bad"), "recovering": Label("Recovering", "warn")}
_SUBJECTS = {
    "PHONE_NUMBER": "This number",
    "WABA": "Your WhatsApp account",
    "BUSINESS": "Your business",
    "APP": "Your Meta app",
}
_TEMPLATE_STATUSES = {
    "APPROVED": Label("Approved", "good"),
    "PENDING": Label("In review", "info"),
    "IN_APPEAL": Label("In appeal", "info"),
    "PAUSED": Label("Paused by Meta", "warn"),
    "REJECTED": Label("Rejected", "bad"),
    "DISABLED": Label("Disabled by Meta", "bad"),
}


def quality_label(rating: str) -> Label:
    return _QUALITY.get(rating, Label("Not rated yet", "neutral"))


def sending_label(sending: str) -> Label:
    return _SENDING[sending]


def template_status_label(status: str) -> Label:
    return _TEMPLATE_STATUSES.get(status, Label(plain(status), "neutral"))


def health_label(health: object) -> Label:
    word = as_text(as_dict(health).get("can_send_message"))
    return _CAN_SEND.get(word, Label(plain(word) or "No answer", "neutral"))


def health_findings(health: object) -> list[Finding]:
    findings = []
    for entity in as_dicts(as_dict(health).get("entities")):
        kind, notes = as_text(entity.get("entity_type")), entity.get("additional_info")
        remarks = [as_text(note) for note in notes] if isinstance(notes, list) else []
        for error in as_dicts(entity.get("errors")):
            code = as_text(error.get("error_code"))
            words = [as_text(error.get("error_description")), as_text(error.get("possible_solution"))]
            remarks.append(" ".join([*words, f"(code {code})" if code else ""]).strip())
        word = as_text(entity.get("can_send_message"))
        findings.append(Finding(_SUBJECTS.get(kind, plain(kind)), health_label(entity), word, [*filter(None, remarks)]))
    return findings


def plain(word: str) -> str:
    return word.replace("_", " ").capitalize()
