"""Puts a made-up shop's questions to the assistant, and marks what it would do."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from crm.workspaces.audit import PRODUCT
from deliveries.assistant.choosing import find_answer
from deliveries.assistant.editing import save_answer
from deliveries.assistant.models import Answer, Assistant, Mode
from deliveries.assistant.search import Finding


@dataclass(frozen=True)
class Result:
    shop: str
    message: str
    # None when no one answer settles it.
    expected: Answer | None
    found: Finding

    @property
    def mark(self) -> str:
        if not self.found.is_sure:
            return "handed over"
        return "right" if self.found.answer == self.expected else "wrong"


def shops_in(folder: str) -> list[Path]:
    return sorted((Path(__file__).parent / folder).glob("*.toml"))


def score(file: Path) -> list[Result]:
    """Replaces the current workspace's answers with the shop's."""
    shop = tomllib.loads(file.read_text(encoding="utf-8"))
    Answer.objects.all().delete()
    cases: list[tuple[str, Answer | None]] = [(message, None) for message in shop["uncovered"]]
    for each in shop["answers"]:
        answer = save_answer(Answer(), PRODUCT, questions=each["questions"], text=each["text"])
        cases += [(message, answer) for message in each["asked"]]
    assistant = Assistant(mode=Mode.AUTOMATIC, language=shop.get("language", "english"))
    return [Result(file.stem, message, expected, find_answer(assistant, message)) for message, expected in cases]
