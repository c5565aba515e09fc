"""Finding the answer to a message by its words.

Sharing words is not enough: "how much is return shipping" shares two with "how much is shipping". The search is sure
only when one answer accounts for every word that matters, and the message has most of one of its wordings.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from deliveries.assistant import vocabulary
from deliveries.assistant.models import Answer, Reason
from deliveries.assistant.terms import Dictionary, Terms, implied_by
from deliveries.assistant.vocabulary import ASPECTS, PLACE, TIME, Words, split

MAX_MESSAGE_LENGTH = 400
# These four were chosen on benchmarks/assistant/tuning.
_SURE_COVERAGE = 0.55
_SURE_LEAD = 0.15
_WORTH_SUGGESTING = 0.3
_WORTH_OF_A_WORD_IN_THE_TEXT = 0.7


@dataclass(frozen=True)
class Finding:
    reason: Reason
    # The answer if the reason is MATCHED or MODEL_CHOSE. Otherwise a guess, for a person to judge.
    answer: Answer | None = None
    # The customer's words that the answer does not account for.
    uncovered: Sequence[str] = ()
    # Every answer, the closest first.
    ranked: Sequence[Answer] = ()

    @property
    def is_sure(self) -> bool:
        return self.reason in (Reason.MATCHED, Reason.MODEL_CHOSE)


@dataclass(frozen=True)
class _Entry:
    answer: Answer
    wordings: list[Words]
    terms_by_wording: list[set[str]]
    asked: set[str]
    said: set[str]

    def uses(self, phrases: vocabulary.Phrases) -> set[str]:
        return {phrase for wording in self.wordings for phrase in phrases.found_in(wording)}


@dataclass(frozen=True)
class _Match:
    entry: _Entry
    # Of the wording that the message has most of.
    coverage: float
    wording: Words
    uncovered: set[str]
    score: float


class Search:
    def __init__(self, answers: Iterable[Answer], language: str) -> None:
        texts = [(answer, [split(each) for each in answer.questions], split(answer.text)) for answer in answers]
        self._dictionary = Dictionary(language, (words for _, wordings, text in texts for words in [*wordings, text]))
        self._entries = [self._entry(*each) for each in texts]
        self._answers_with = Counter(term for entry in self._entries for term in entry.asked)

    def find(self, message: str) -> Finding:
        words = split(message)
        if vocabulary.ROBOT.found_in(words):
            return Finding(Reason.ROBOT)
        if len(message) > MAX_MESSAGE_LENGTH:
            return Finding(Reason.TOO_LONG)
        corrected = self._dictionary.corrected(words)
        if vocabulary.WANTS_PERSON.found_in(words) or vocabulary.WANTS_PERSON.found_in(corrected):
            return Finding(Reason.WANTS_PERSON)
        terms = self._dictionary.terms(corrected)
        matches = self._matches(terms)
        ranked = [match.entry.answer for match in matches]
        word_for_word = [entry.answer for entry in self._entries if words in entry.wordings]
        if len(word_for_word) == 1:
            return Finding(Reason.MATCHED, word_for_word[0], ranked=ranked)
        if vocabulary.SMALL_TALK.make_up(words):
            return Finding(Reason.SMALL_TALK)
        best = matches[0] if matches and matches[0].score >= _WORTH_SUGGESTING else None
        if vocabulary.COMPLAINT.found_in(words) - (best.entry.uses(vocabulary.COMPLAINT) if best else set()):
            return Finding(Reason.COMPLAINT)
        if best is None:
            return Finding(Reason.NO_MATCH, ranked=ranked)
        uncovered = [word for term, word in terms.items() if term in best.uncovered]
        reason = _judge(corrected, terms, best, matches[1:])
        if reason == Reason.MATCHED and self._a_part_asks_for_another(message, best.entry):
            reason = Reason.TWO_QUESTIONS
        return Finding(reason, best.entry.answer, uncovered, ranked)

    def _matches(self, terms: Terms) -> list[_Match]:
        return sorted((self._match(entry, terms) for entry in self._entries), key=lambda match: -match.score)

    def _a_part_asks_for_another(self, message: str, entry: _Entry) -> bool:
        """One answer may happen to hold every word of "do you deliver, and how much are cakes?"."""
        parts = [self._dictionary.terms(self._dictionary.corrected(words)) for words in vocabulary.parts_of(message)]
        closest = [self._matches(terms)[0] for terms in parts if terms.keys() - ASPECTS]
        return any(match.entry is not entry and match.coverage >= _SURE_COVERAGE for match in closest)

    def _entry(self, answer: Answer, wordings: list[Words], text: Words) -> _Entry:
        by_wording = [set(self._dictionary.terms(wording)) for wording in wordings]
        said = set(self._dictionary.terms(text)) | implied_by(answer.text)
        return _Entry(answer, wordings, by_wording, set().union(*by_wording), said)

    def _match(self, entry: _Entry, terms: Terms) -> _Match:
        given = set(terms)
        coverage, wording = max(
            (self._share(given & its_terms, its_terms), wording)
            for its_terms, wording in zip(entry.terms_by_wording, entry.wordings, strict=True)
        )
        explained = self._share(given & entry.asked, given)
        explained += _WORTH_OF_A_WORD_IN_THE_TEXT * self._share(given & entry.said - entry.asked, given)
        return _Match(entry, coverage, wording, given - entry.asked - entry.said, coverage * explained)

    def _share(self, part: set[str], whole: set[str]) -> float:
        return sum(map(self._weight, part)) / sum(map(self._weight, whole)) if part else 0.0

    def _weight(self, term: str) -> float:
        """A term that many answers are asked for with says less about which one is meant."""
        return (0.7 if term in ASPECTS else 1.0) / max(1, self._answers_with[term]) ** 0.5


def _judge(words: Words, terms: Terms, best: _Match, others: list[_Match]) -> Reason:
    if bool(vocabulary.NEGATION.found_in(words)) != bool(vocabulary.NEGATION.found_in(best.wording)):
        return Reason.NEGATION
    if best.uncovered:
        also_asked = any(other.coverage == 1 and best.uncovered - ASPECTS & other.entry.asked for other in others)
        return Reason.TWO_QUESTIONS if also_asked else Reason.UNCOVERED_WORDS
    if _is_particular(words, terms, best.entry):
        return Reason.PARTICULAR
    if best.coverage < _SURE_COVERAGE:
        return Reason.PARTIAL
    if others and best.score - others[0].score < _SURE_LEAD:
        return Reason.AMBIGUOUS
    return Reason.MATCHED


def _is_particular(words: Words, terms: Terms, entry: _Entry) -> bool:
    """Such as "how much is that?", or "what time is my delivery?" beside an answer about deliveries in general."""
    if terms.keys() <= ASPECTS and (vocabulary.POINTERS.found_in(words) or vocabulary.QUESTION_WORDS.make_up(words)):
        return True
    return bool(vocabulary.MINE.found_in(words) and terms.keys() & {TIME, PLACE} and not entry.uses(vocabulary.MINE))
