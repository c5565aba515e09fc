"""Who reacts to which kind of event. Each app subscribes in its `ready()`."""

_subscribers: dict[str, list[str]] = {}


def subscribe(kind: str, function: str) -> None:
    """The function goes by its dotted name, which pending events store, and is called with the event's payload."""
    if function not in _subscribers.setdefault(kind, []):
        _subscribers[kind].append(function)


def subscribers_of(kind: str) -> list[str]:
    return _subscribers.get(kind, [])
