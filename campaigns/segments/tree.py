"""A definition, read into a tree of groups and conditions, which gives its SQL and its words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from itertools import count
from typing import Any

from django.db.models import Model, Q

from campaigns.segments.queries import Asked
from campaigns.segments.subjects import SUBJECTS
from campaigns.segments.values import DAYS
from contacts.models import FieldDefinition
from crm.errors import Refusal

MAX_DEPTH = 4
# Conditions and the groups within the outermost one, together.
MAX_SIZE = 50
MATCHES = {"all": "all", "any": "any", "none": "none", "not_all": "not all"}

Definition = dict[str, Any]


@dataclass(frozen=True)
class Condition:
    type: str
    op: str
    value: Any = None
    of: Any = None
    within_days: int | None = None

    def as_q(self, now: datetime) -> Q:
        return SUBJECTS[self.type].operators[self.op].test(Asked(now, self.value, self.of, self.within_days))

    def as_json(self) -> Definition:
        return {name: _as_json(part) for name, part in vars(self).items() if part is not None}

    @property
    def words(self) -> str:
        subject = SUBJECTS[self.type]
        operator = subject.operators[self.op]
        parts = [
            subject.label.format(of=self.of) if subject.opening is None else subject.opening,
            operator.words,
            operator.takes.show(self.value) if operator.takes else "",
            f"in the last {DAYS.show(self.within_days)}" if self.within_days else "",
        ]
        sentence = " ".join(filter(None, parts))
        return sentence[0].upper() + sentence[1:]


@dataclass(frozen=True)
class Group:
    match: str
    conditions: tuple["Group | Condition", ...]

    @property
    def is_negated(self) -> bool:
        return self.match in ("none", "not_all")

    def as_q(self, now: datetime) -> Q:
        """A filter for contacts. Like reading a definition, it needs the current workspace."""
        connector = Q.AND if self.match in ("all", "not_all") else Q.OR
        together = Q(*(each.as_q(now) for each in self.conditions), _connector=connector)
        return ~together if self.is_negated else together

    def as_json(self) -> Definition:
        return {"match": self.match, "conditions": [each.as_json() for each in self.conditions]}

    @property
    def words(self) -> str:
        return f"{MATCHES[self.match].capitalize()} of these"

    def lists(self, *, negated: bool = False) -> Iterator[str]:
        """The names of the lists that can put somebody in it."""
        negated ^= self.is_negated
        for each in self.conditions:
            if isinstance(each, Group):
                yield from each.lists(negated=negated)
            elif each.type == "list" and (each.op == "on") != negated:
                yield each.value


def read_definition(definition: object) -> Group:
    """Check it against the current workspace. A refusal names the condition by its place: 2.1 is the first in 2."""
    if not isinstance(definition, dict) or not is_group(definition):
        raise Refusal('A definition is a group: {"match": "all", "conditions": [...]}.', field="definition")
    return _group(definition, (), count(1))


def is_group(node: Mapping[str, object]) -> bool:
    return "match" in node or "conditions" in node


def _group(given: Definition, place: tuple[int, ...], size: Iterator[int]) -> Group:
    name = f"Group {_numbered(place)}" if place else "The segment"
    match, conditions = given.get("match"), given.get("conditions")
    if unknown := given.keys() - {"match", "conditions"}:
        raise _refusal(f"{name} has “{min(unknown)[:50]}”, but a group has only “match” and “conditions”.", place)
    if not isinstance(match, str) or match not in MATCHES:
        raise _refusal(f"{name} needs a “match”, one of: {', '.join(MATCHES)}.", place)
    # An empty group must not come to mean everyone.
    if not isinstance(conditions, list) or not conditions:
        raise _refusal(f"{name} has no conditions. Add one.", place)
    if len(place) >= MAX_DEPTH:
        raise _refusal(f"{name} is too deep: groups can be {MAX_DEPTH} levels deep. Move it outwards.", place)
    return Group(match, tuple(_node(each, (*place, number), size) for number, each in enumerate(conditions, 1)))


def _node(given: object, place: tuple[int, ...], size: Iterator[int]) -> Group | Condition:
    if next(size) > MAX_SIZE:
        raise _refusal(f"A segment can have {MAX_SIZE} conditions and groups. Remove some.", ())
    if isinstance(given, dict) and is_group(given):
        return _group(given, place, size)
    try:
        return _condition(given)
    except Refusal as problem:
        raise _refusal(f"Condition {_numbered(place)}: {problem.message}", place) from None


def _condition(given: object) -> Condition:
    if not isinstance(given, dict) or str(given.get("type")) not in SUBJECTS:
        raise Refusal(f"Give a “type”, one of: {', '.join(SUBJECTS)}.")
    subject = SUBJECTS[given["type"]]
    operator = subject.operators.get(str(given.get("op")))
    if operator is None:
        raise Refusal(f"For {given['type']}, give an “op”, one of: {', '.join(subject.operators)}.")
    kinds = {"of": subject.of, "value": operator.takes}
    if subject.takes_period and given.get("within_days") is not None:
        kinds["within_days"] = DAYS
    # A misspelt part would otherwise be dropped, and widen the segment.
    for name, part in given.items():
        if part is not None and name not in ("type", "op") and not kinds.get(name):
            raise Refusal(f"It takes no “{name[:50]}”. Remove it.")
    parts = {name: kind.read(given.get(name)) for name, kind in kinds.items() if kind}
    return Condition(given["type"], given["op"], **parts)


def _numbered(place: tuple[int, ...]) -> str:
    return ".".join(map(str, place))


def _refusal(message: str, place: tuple[int, ...]) -> Refusal:
    return Refusal(message, field="definition" + "".join(f".conditions.{number - 1}" for number in place))


def _as_json(value: object) -> object:
    if isinstance(value, Decimal):
        # A fraction goes as text, which stays exact.
        return int(value) if value == int(value) else f"{value:f}"
    if isinstance(value, FieldDefinition):
        return value.key
    if isinstance(value, Model):
        return str(value.pk)
    return value.isoformat() if isinstance(value, date) else value
