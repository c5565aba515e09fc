"""A variable's value from a contact's field, and quick ways to rule out that it is blank or too long.

Tidying a value takes several regular expressions, which is too slow to repeat for each rule and a million people.
"""

from django.db.models import Case, Expression, Func, IntegerField, Q, TextField, Value, When
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce, Length, Ord
from django.db.models.lookups import Exact, Range, Regex

# Runs of characters among which there is no kind of space: ASCII, most alphabets, and those of East Asia.
_NO_SPACES = [(0x21, 0x7E), (0xC0, 0x167F), (0x3001, 0xD7FF)]
# In a link, a space becomes three characters.
_MOST_GROWTH = 3


class FromField(Case):
    def __init__(self, usable: Regex, fallback: str, *, source: Expression, takes_any_text: bool) -> None:
        """`usable` tests the tidied value, which is cut from the start of `source`, or is all of it."""
        super().__init__(When(usable, then=usable.lhs), default=Value(fallback), output_field=TextField())
        self.fallback, self.source, self.takes_any_text = fallback, source, takes_any_text


def is_blank(value: Combinable) -> Q:
    blank = ~Q(Regex(_or_empty(value), r"\S"))
    if isinstance(value, FromField) and value.fallback.strip():
        return Q(Exact(Value(1), 0))
    if isinstance(value, FromField) and value.takes_any_text:
        first = Ord(_or_empty(value.source))
        return ~Q(*(Range(first, run) for run in _NO_SPACES), _connector=Q.OR) & blank
    return blank


def length_of(value: Combinable) -> Combinable:
    return Length(_or_empty(value))


def length_at_most(value: Combinable) -> Combinable:
    if not isinstance(value, FromField):
        return length_of(value)
    size = Func(_or_empty(value.source), function="octet_length", output_field=IntegerField())
    return size * _MOST_GROWTH + len(value.fallback)


def _or_empty(value: Combinable) -> Coalesce:
    return Coalesce(value, Value(""), output_field=TextField())
