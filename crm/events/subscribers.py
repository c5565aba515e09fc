"""Who reacts to which kind of event. Each app subscribes in its `ready()`."""

from collections.abc import Callable, Container
from dataclasses import dataclass

from django.utils.module_loading import import_string

Question = str | Callable[[], bool | Container[str]]

_subscribers: dict[str, dict[str, Question]] = {}


@dataclass(frozen=True)
class Listener:
    function: str
    # None for every topic.
    topics: Container[str] | None = None

    def wants(self, topic: str) -> bool:
        return self.topics is None or topic in self.topics


def subscribe(kind: str, function: str, *, only_if: Question = "") -> None:
    """The function goes by its dotted name, which pending events store, and is called with the event's payload.

    `only_if` is, or names, a function that says in one quick query whether the current workspace listens at all. It
    returns true or false, or the topics that it wants: tags, ledger actions or delivery statuses, by the kind.
    """
    _subscribers.setdefault(kind, {})[function] = only_if


def listeners(kind: str) -> list[Listener]:
    """Those who want this kind of event in the current workspace."""
    found = []
    for function, only_if in _subscribers.get(kind, {}).items():
        if wanted := not only_if or (import_string(only_if) if isinstance(only_if, str) else only_if)():
            found.append(Listener(function, None if wanted is True else wanted))
    return found
