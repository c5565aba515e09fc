"""What Meta decides about a template, and the webhooks that say so."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .errors import Json
from .templates import Template

_ASKS_FOR_SECRETS = re.compile(r"\b(send|reply with|tell us)\b[^.]{0,20}\byour (password|pin|cvv|card number)", re.I)
_PROMOTES = re.compile(r"% off|\b(sale|discount|coupon|special offer|buy now|shop now)\b", re.I)
_PAUSES = (
    ("FIRST_PAUSE", "Paused for 3 hours for low quality."),
    ("SECOND_PAUSE", "Paused for 6 hours for low quality."),
)
NOTICE_SECONDS = 86_400


@dataclass(frozen=True)
class Reviewer:
    clock: Callable[[], float]
    announce: Callable[[str, Json], None]

    def review(self, template: Template) -> None:
        """A rough stand-in for Meta's judgement, which knows a few English words."""
        words = " ".join(part.get("text", "") for part in template.components)
        if _ASKS_FOR_SECRETS.search(words):
            self.set_status(template, "REJECTED", "SCAM")
            return
        if template.category == "UTILITY" and _PROMOTES.search(words):
            self.recategorise(template, "MARKETING")
        self.set_status(template, "APPROVED")

    def set_status(self, template: Template, status: str, reason: str = "INVALID_FORMAT", advice: str = "") -> None:
        template.status = "APPROVED" if status == "REINSTATED" else status
        template.rejected_reason = reason if status == "REJECTED" else "NONE"
        value: Json = {"event": status, "reason": template.rejected_reason}
        if status == "PAUSED":
            title, description = _PAUSES[min(template.pauses, 1)]
            template.pauses += 1
            value["other_info"] = {"title": title, "description": description}
        elif status == "DISABLED":
            value["disable_info"] = {"disable_date": int(self.clock())}
        elif status == "REJECTED" and advice:
            value["rejection_info"] = {"reason": advice, "recommendation": "Edit the template and submit it again."}
        self._tell("message_template_status_update", template, value | {"message_template_category": template.category})

    def recategorise(self, template: Template, category: str) -> None:
        template.previous_category, template.category = template.category, category
        template.correct_category = None
        value = {"previous_category": template.previous_category, "new_category": category}
        self._tell("template_category_update", template, value)

    def warn_of_category(self, template: Template, category: str) -> None:
        template.correct_category = category
        value = {"new_category": template.category, "correct_category": category}
        when = {"category_update_timestamp": int(self.clock()) + NOTICE_SECONDS}
        self._tell("template_category_update", template, value | when)

    def set_quality(self, template: Template, quality: str) -> None:
        value = {"previous_quality_score": template.quality, "new_quality_score": quality}
        template.quality = quality
        self._tell("message_template_quality_update", template, value)

    def _tell(self, field: str, template: Template, value: Json) -> None:
        self.announce(field, template.webhook_fields() | value)
