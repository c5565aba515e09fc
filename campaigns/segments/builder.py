"""The builder's form. A definition, finished or not, is held in inputs named by place: n.2.1.op."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from babel.numbers import get_territory_currencies

from campaigns.segments.queries import city_fields
from campaigns.segments.subjects import SUBJECTS, Subject
from campaigns.segments.tree import MATCHES, MAX_DEPTH, MAX_SIZE, Definition, is_group
from campaigns.segments.values import Kind
from contacts.fields.definitions import custom_fields
from contacts.models import Contact, FieldType
from contacts.orders.models import Order, OrderLine
from crm.text import storable
from crm.workspaces.tenancy import current_workspace

ROOT = "n"
# Suggestions come from the newest rows only, so that the page opens as fast for a million contacts.
_ROWS_SAMPLED, _MOST_SUGGESTIONS = 2000, 100


def blank_group(match: str = "all") -> Definition:
    return {"match": match, "conditions": [_blank_condition()]}


def definition_in(form: Mapping[str, Any], name: str = ROOT) -> Definition:
    """As it was entered. When a choice has changed, what no longer fits it is dropped."""
    if name != ROOT and (f"{name}.match" not in form or name.count(".") >= MAX_DEPTH):
        return _condition_in(form, name)
    conditions: list[Definition] = []
    while any(f"{name}.{len(conditions) + 1}.{part}" in form for part in ("match", "subject")):
        conditions.append(definition_in(form, f"{name}.{len(conditions) + 1}"))
    match = form.get(f"{name}.match")
    return {"match": match if match in MATCHES else "all", "conditions": conditions}


def rearrange(definition: Definition, action: str, name: str) -> str:
    """Add to the named group, or remove the named part. Returns the id of the element that should get the focus."""
    nodes = dict(_named(definition, ROOT))
    node, parent = nodes.get(name), name.rpartition(".")[0]
    if node and action == "remove" and parent:
        siblings = nodes[parent]["conditions"]
        del siblings[int(name.rpartition(".")[2]) - 1]
        if not siblings and parent != ROOT:
            return rearrange(definition, "remove", parent)
        return f"{_id(parent)}-add"
    if node and is_group(node) and action in ("add", "group"):
        inner = blank_group("any" if node["match"] == "all" else "all")
        node["conditions"].append(inner if action == "group" else _blank_condition())
        return f"{_id(name)}-{len(node['conditions'])}-{'match' if action == 'group' else 'subject'}"
    return ""


@dataclass
class Row:
    """A condition or a group, as the template draws it."""

    name: str
    node: Definition
    builder: "Builder"

    @property
    def id(self) -> str:
        return _id(self.name)

    @property
    def place(self) -> str:
        return self.name.partition(".")[2]

    @property
    def is_group(self) -> bool:
        return is_group(self.node)

    @property
    def rows(self) -> list["Row"]:
        return [Row(f"{self.name}.{n}", each, self.builder) for n, each in enumerate(self.node["conditions"], 1)]

    @property
    def can_nest(self) -> bool:
        return self.name.count(".") + 1 < MAX_DEPTH and self.builder.room >= 2

    @property
    def subject(self) -> Subject:
        return SUBJECTS[self.node["type"]]

    @property
    def chosen(self) -> str:
        return f"{self.node['type']}:{self.node.get('of', '')}"

    @property
    def subjects(self) -> dict[str, dict[str, str]]:
        """With its own, which the API may have set, or whose field may have gone."""
        offered, heading = self.builder.subjects, self.subject.heading
        labels = dict(offered.get(heading, {}))
        labels.setdefault(self.chosen, self.subject.label.format(of=self.node.get("of")))
        return offered | {heading: labels}

    @property
    def kind(self) -> Kind | None:
        return self.subject.operators[self.node["op"]].takes

    @property
    def choices(self) -> dict[str, str]:
        return self.kind.choices() if self.kind and self.kind.choices else {}


class Builder:
    matches = MATCHES

    def __init__(self, definition: Definition, focus: str = "") -> None:
        self.root = Row(ROOT, definition, self)
        self.focus = focus
        self.room = MAX_SIZE + 1 - len(list(_named(definition, ROOT)))

    @cached_property
    def subjects(self) -> dict[str, dict[str, str]]:
        """Heading -> "type:of" -> label."""
        fields = custom_fields()
        of = {f"{kind}_field": {each.key: str(each) for each in fields if each.type == kind} for kind in FieldType}
        currencies = _commonest(_newest(Order, "currency")) or get_territory_currencies(current_workspace().country)
        of["total_spent"] = {code: code for code in currencies}
        offered: dict[str, dict[str, str]] = {}
        for name, subject in SUBJECTS.items():
            for key, shown in of.get(name, {"": ""}).items():
                offered.setdefault(subject.heading, {})[f"{name}:{key}"] = subject.label.format(of=shown)
        return offered

    def suggestions(self) -> dict[str, list[str]]:
        keys = city_fields()
        cities = [str(fields[key]) for fields in _newest(Contact, "fields") for key in keys if key in fields]
        return {
            "tag": _commonest(tag for tags in _newest(Contact, "tags") for tag in tags),
            "city": _commonest([*cities, *_newest(Order, "city")]),
            "product": _commonest(_newest(OrderLine, "product")),
            "category": _commonest(_newest(OrderLine, "category")),
        }


def _blank_condition() -> Definition:
    return {"type": "tag", "op": "has", "value": ""}


def _condition_in(form: Mapping[str, Any], name: str) -> Definition:
    def entered(part: str) -> str:
        return storable(form.get(f"{name}.{part}", ""))

    type_name, _, of = entered("subject").partition(":")
    if type_name not in SUBJECTS:
        return _blank_condition()
    subject = SUBJECTS[type_name]
    # The inputs after the subject say which subject and kind of value they were drawn for.
    unchanged = entered("drawn_for") == f"{type_name}:{of}"
    op = entered("op") if unchanged and entered("op") in subject.operators else next(iter(subject.operators))
    condition = {"type": type_name, "op": op} | ({"of": of} if subject.of else {})
    if kind := subject.operators[op].takes:
        condition["value"] = entered("value") if unchanged and entered("kind") == kind.name else kind.usual
    if subject.takes_period and entered("within_days"):
        condition["within_days"] = entered("within_days")
    return condition


def _named(node: Definition, name: str) -> Iterable[tuple[str, Definition]]:
    yield name, node
    for number, each in enumerate(node.get("conditions", []), 1):
        yield from _named(each, f"{name}.{number}")


def _id(name: str) -> str:
    return name.replace(".", "-")


def _newest(model: type[Contact | Order | OrderLine], column: str) -> Iterable[Any]:
    return model.objects.order_by("-pk").values_list(column, flat=True)[:_ROWS_SAMPLED]


def _commonest(texts: Iterable[str]) -> list[str]:
    return sorted(text for text, _ in Counter(filter(None, texts)).most_common(_MOST_SUGGESTIONS))
