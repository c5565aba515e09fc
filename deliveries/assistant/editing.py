"""What staff may change: the assistant's settings, its answers, and the list of what it could not answer."""

from collections.abc import Sequence

from django.db.models import QuerySet

from crm.errors import Refusal
from crm.text import storable
from crm.workspaces.audit import Actor, record
from crm.workspaces.tenancy import lock_workspace
from deliveries.assistant.choosing import find_answer
from deliveries.assistant.models import LANGUAGES, Answer, Assistant, Mode, Turn
from deliveries.assistant.search import Finding
from deliveries.assistant.vocabulary import split

MAX_ANSWERS = 200
MAX_WORDINGS = 20
MAX_WORDING_LENGTH = 200
MAX_TEXT_LENGTH = 1500


def current_assistant() -> Assistant:
    return Assistant.objects.first() or Assistant()


def is_on() -> bool:
    return Assistant.objects.exclude(mode=Mode.OFF).exists()


def change_assistant(
    actor: Actor, *, mode: str | None = None, language: str | None = None, hand_over_message: str | None = None
) -> Assistant:
    """What is left out stays as it is."""
    with lock_workspace():
        assistant = current_assistant()
        if mode is not None:
            if mode not in Mode.values:
                raise Refusal(f"Choose one of these modes: {', '.join(Mode.values)}.", field="mode")
            if assistant.mode == Mode.OFF != mode and not Answer.objects.exists():
                raise Refusal("The assistant has nothing to say yet. Add an answer, then turn it on.", field="mode")
            assistant.mode = mode
        if language is not None:
            if language not in LANGUAGES:
                raise Refusal(f"Choose one of these languages: {', '.join(LANGUAGES)}.", field="language")
            assistant.language = language
        if hand_over_message is not None:
            assistant.hand_over_message = _tidied(hand_over_message, "hand_over_message")
        assistant.save()
        record(actor, "assistant.changed", f"Saved the reply assistant's settings, with its mode as {assistant.mode}")
    return assistant


def save_answer(
    answer: Answer, actor: Actor, *, questions: Sequence[str] | None = None, text: str | None = None
) -> Answer:
    """A new answer needs both. Of a stored one, what is left out stays as it is."""
    with lock_workspace():
        stored = Answer.objects.filter(pk=answer.pk).first() if answer.pk else answer
        if stored is None:
            raise Refusal("Somebody has just deleted this answer. Add it as a new one.")
        others = list(Answer.objects.exclude(pk=answer.pk))
        if not answer.pk and len(others) >= MAX_ANSWERS:
            raise Refusal(f"The assistant holds at most {MAX_ANSWERS} answers. Delete one, or join two that are alike.")
        wordings = _wordings(stored.questions if questions is None else questions, others)
        if not (text := _tidied(stored.text if text is None else text, "text")):
            raise Refusal("Write the answer that customers should get.", field="text")
        answer.questions, answer.text = wordings, text
        answer.save()
        # By number, as a wording may have been taken from a customer's message.
        record(actor, "assistant.answer_saved", f"Saved the reply assistant's answer {answer.pk}")
    return answer


def delete_answer(answer: Answer, actor: Actor) -> None:
    with lock_workspace():
        record(actor, "assistant.answer_deleted", f"Deleted the reply assistant's answer {answer.pk}")
        answer.delete()


def try_question(text: str) -> Finding:
    """What the assistant would make of a first message. Nothing is sent or stored."""
    if not (text := _tidied(text, "text")):
        raise Refusal("Write a question as a customer would.", field="text")
    return find_answer(current_assistant(), text)


def unanswered() -> QuerySet[Turn]:
    return Turn.objects.filter(needs_answer=True)


def dismiss(turn: Turn) -> None:
    """Take it off the list of what the assistant could not answer."""
    Turn.objects.filter(pk=turn.pk).update(needs_answer=False)
    turn.needs_answer = False


def _tidied(text: str, field: str) -> str:
    text = storable(text).replace("\r\n", "\n").strip()
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal(f"Shorten this to {MAX_TEXT_LENGTH:,} characters. It has {len(text):,}.", field=field)
    return text


def _wordings(questions: Sequence[str], others: list[Answer]) -> list[str]:
    given = [wording for each in questions if (wording := " ".join(storable(each).split()))]
    if not 1 <= len(given) <= MAX_WORDINGS:
        raise Refusal(f"Give 1 to {MAX_WORDINGS} ways of asking. This has {len(given):,}.", field="questions")
    taken = {split(wording): other for other in others for wording in other.questions}
    by_words: dict[tuple[str, ...], str] = {}
    for wording in given:
        if len(wording) > MAX_WORDING_LENGTH:
            raise Refusal(f"Shorten “{wording[:40]}…” to {MAX_WORDING_LENGTH} characters.", field="questions")
        if not (words := split(wording)):
            raise Refusal(f"“{wording}” has no words to match. Write it as a question.", field="questions")
        if words in taken:
            raise Refusal(f"“{wording}” already leads to “{taken[words]}”. Keep it in one answer.", field="questions")
        by_words.setdefault(words, wording)
    return list(by_words.values())
