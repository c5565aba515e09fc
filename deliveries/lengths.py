"""How long each part of a template may be once it is filled in. Meta refuses the whole message past that."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, Value
from django.db.models.expressions import Combinable
from django.db.models.lookups import GreaterThan

from crm.whatsapp.models import Category, Template
from deliveries.field_values import FromField, length_at_most, length_of

_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_HEADING, _BODY, _CARD_BODY, _LINK, _COUPON, _CODE = 60, 1024, 160, 2000, 20, 15


@dataclass(frozen=True)
class Bound:
    part: str
    limit: int
    # The characters that the template itself takes up.
    fixed: int
    # Variable -> how often it stands in this part.
    uses: Mapping[str, int]

    def length(self, values: Mapping[str, str]) -> int:
        return self.fixed + sum(len(values.get(key, "")) * times for key, times in self.uses.items())

    def is_passed(self, values: Mapping[str, Combinable]) -> Q:
        exactly = self._is_passed(values, length_of)
        is_costly = any(isinstance(values.get(key), FromField) for key in self.uses)
        return self._is_passed(values, length_at_most) & exactly if is_costly else exactly

    def _is_passed(self, values: Mapping[str, Combinable], measure: Callable[[Combinable], Combinable]) -> Q:
        total: Combinable = Value(self.fixed)
        for key, times in self.uses.items():
            total += measure(values.get(key, Value(""))) * times
        return Q(GreaterThan(total, self.limit))


def bounds_of(template: Template) -> list[Bound]:
    """Only the parts that have a variable."""
    if template.category == Category.AUTHENTICATION:
        return [Bound("the code", _CODE, 0, {"1": 1})]
    return [bound for bound in _bounds(template.components) if bound.uses]


def _bounds(components: object, prefix: str = "", place: str = "") -> Iterator[Bound]:
    for part in _dicts(components):
        match str(part.get("type")).upper():
            case "HEADER":
                yield _around(part.get("text"), f"the heading{place}", _HEADING, f"{prefix}header.")
            case "BODY":
                yield _around(part.get("text"), f"the message{place}", _CARD_BODY if place else _BODY, prefix)
            case "BUTTONS":
                for index, button in enumerate(_dicts(part.get("buttons"))):
                    key, url = {f"{prefix}button.{index}": 1}, str(button.get("url") or "")
                    if str(button.get("type")).upper() == "COPY_CODE":
                        yield Bound(f"the coupon code{place}", _COUPON, 0, key)
                    elif _PLACEHOLDER.search(url):
                        yield Bound(f"the button's link{place}", _LINK, len(_PLACEHOLDER.sub("", url)), key)
            case "CAROUSEL":
                for number, card in enumerate(_dicts(part.get("cards"))):
                    yield from _bounds(card.get("components"), f"card.{number}.", f" on card {number + 1}")


def _around(text: object, part: str, limit: int, prefix: str) -> Bound:
    words = str(text or "")
    uses = Counter(prefix + name for name in _PLACEHOLDER.findall(words))
    return Bound(part, limit, len(_PLACEHOLDER.sub("", words)), uses)


def _dicts(items: object) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
