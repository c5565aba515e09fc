"""Everything that a condition can be about, with the questions that it can ask and their words."""

from dataclasses import dataclass

from django.db.models import Q, lookups

from campaigns.segments import queries, values
from campaigns.segments.queries import Asked, Reading, Test, compared, present
from campaigns.segments.values import Kind
from deliveries.outcomes import Outcome, with_outcome


@dataclass(frozen=True)
class Operator:
    words: str
    takes: Kind | None
    test: Test


@dataclass(frozen=True)
class Subject:
    # "{of}" stands for the field or currency.
    label: str
    heading: str
    operators: dict[str, Operator]
    of: Kind | None = None
    takes_period: bool = False
    # How a sentence about it starts, where that is not its label.
    opening: str | None = None


def _both(names: str, words: str, opposite: str, takes: Kind | None, test: Test) -> dict[str, Operator]:
    """A question and its exact opposite, which therefore takes in those who have no value."""
    yes, no = names.split()
    return {yes: Operator(words, takes, test), no: Operator(opposite, takes, lambda asked: ~test(asked))}


def _filled(read: Reading) -> dict[str, Operator]:
    return _both("is_set is_not_set", "is known", "is not known", None, present(read))


def _text(read: Reading) -> dict[str, Operator]:
    return (
        _both("is is_not", "is", "is not", values.TEXT, compared(read, lookups.IExact))
        | _both("contains not_contains", "contains", "does not contain", values.TEXT, compared(read, lookups.IContains))
        | _filled(read)
    )


def _amount(read: Reading, kind: Kind) -> dict[str, Operator]:
    return {
        "at_least": Operator("is at least", kind, compared(read, lookups.GreaterThanOrEqual)),
        "at_most": Operator("is at most", kind, compared(read, lookups.LessThanOrEqual)),
        "more_than": Operator("is more than", kind, compared(read, lookups.GreaterThan)),
        "less_than": Operator("is less than", kind, compared(read, lookups.LessThan)),
    } | _both("is is_not", "is", "is not", kind, compared(read, lookups.Exact))


def _day(asked: Asked) -> str:
    return asked.value.isoformat()


def _lately(column: str) -> dict[str, Operator]:
    return _both("within not_within", "in the last", "not in the last", values.DAYS, queries.lately(column))


def _activity(label: str, column: str, heading: str = "Engagement") -> Subject:
    ever = _both("ever never", "at any time", "never", None, queries.ever(column))
    return Subject(label, heading, _lately(column) | ever, opening=f"{label}:")


def _result(name: str, words: str, opposite: str, result: Q) -> dict[str, Operator]:
    return _both(f"{name} not_{name}", words, opposite, values.CAMPAIGN, queries.in_campaign(result))


def _bought(label: str, exactly: Test, partly: Test) -> Subject:
    operators = _both("is is_not", "bought", "did not buy", values.TEXT, exactly) | _both(
        "contains not_contains", "bought any containing", "bought none containing", values.TEXT, partly
    )
    return Subject(label, "Orders", operators, takes_period=True, opening=f"{label}:")


_DATES = (
    {
        "before": Operator("is before", values.DATE, compared(queries.date_field, lookups.LessThan, _day)),
        "after": Operator("is after", values.DATE, compared(queries.date_field, lookups.GreaterThan, _day)),
    }
    | _both("is is_not", "is on", "is not on", values.DATE, compared(queries.date_field, lookups.Exact, _day))
    | _both("within not_within", "is in the last", "is not in the last", values.DAYS, queries.date_field_near(-1))
    | {"within_next": Operator("is in the next", values.DAYS, queries.date_field_near(1))}
    | _filled(queries.date_field)
)
_ANSWERS = (
    _both("is_yes is_not_yes", "is yes", "is no or not known", None, queries.field_says("true", "yes"))
    | {"is_no": Operator("is no", None, queries.field_says("false", "no"))}
    | _both("is_set is_not_set", "is known", "is not known", None, queries.field_says("true", "yes", "false", "no"))
)
_RESULTS = (
    _result("received", "received", "did not receive", with_outcome(Outcome.RECEIVED))
    | _result("read", "read", "did not read", Q(read_at__isnull=False))
    | _result("replied", "replied to", "did not reply to", Q(replied_at__isnull=False))
    | _result("capped", "was capped in", "was not capped in", with_outcome(Outcome.CAPPED))
    | _result("unreachable", "was unreachable in", "was not unreachable in", with_outcome(Outcome.UNREACHABLE))
    | _result("failed", "failed in", "did not fail in", with_outcome(Outcome.FAILED))
    | _result("left_out", "was left out of", "was not left out of", with_outcome(Outcome.LEFT_OUT))
    | _result("in", "was in the audience of", "was not in the audience of", Q())
)
_TAGS = _both("has has_not", "has the tag", "does not have the tag", values.TAG, queries.has_tag)
_LISTS = _both("on not_on", "is on the list", "is not on the list", values.LIST, queries.on_list)
_CONSENTS = _both("is is_not", "is", "is not", values.CONSENT_STATE, lambda asked: queries.CONSENT[asked.value][1])
_GRADES = _both("is is_not", "is", "is not", values.GRADE, queries.has_grade)
_COUNTRIES = _both("is is_not", "is", "is not", values.COUNTRY, lambda asked: Q(country=asked.value))
_NUMBERS = _amount(queries.number_field, values.NUMBER) | _filled(queries.number_field)
_SPENDING = _amount(queries.total_spent, values.NUMBER)

SUBJECTS = {
    "tag": Subject("Tag", "Contact", _TAGS, opening=""),
    "list": Subject("List", "Contact", _LISTS, opening=""),
    "consent": Subject("Consent", "Contact", _CONSENTS, opening=""),
    "country": Subject("Country", "Contact", _COUNTRIES),
    "city": Subject("City", "Contact", _text(queries.city)),
    "added": Subject("Added", "Contact", _lately("created_at"), opening="Added:"),
    "grade": Subject("Engagement", "Engagement", _GRADES),
    "engaged": _activity("Read, replied, clicked or ordered", "last_engaged_at"),
    "delivered": _activity("Received a message", "last_delivered_at"),
    "read": _activity("Read a message", "last_read_at"),
    "replied": _activity("Replied", "last_replied_at"),
    "clicked": _activity("Clicked", "last_clicked_at"),
    "campaign": Subject("Earlier campaign", "Engagement", _RESULTS, opening=""),
    "ordered": _activity("Ordered", "last_order_at", "Orders"),
    "order_count": Subject("Number of orders", "Orders", _amount(queries.order_count, values.COUNT), takes_period=True),
    "total_spent": Subject("Total spent in {of}", "Orders", _SPENDING, of=values.CURRENCY, takes_period=True),
    "product": _bought(
        "Product", queries.bought("product__iexact", "sku__iexact"), queries.bought("product__icontains")
    ),
    "category": _bought("Category", queries.bought("category__iexact"), queries.bought("category__icontains")),
    "text_field": Subject("{of}", "Your fields", _text(queries.text_field), of=values.FIELD),
    "number_field": Subject("{of}", "Your fields", _NUMBERS, of=values.FIELD),
    "date_field": Subject("{of}", "Your fields", _DATES, of=values.FIELD),
    "boolean_field": Subject("{of}", "Your fields", _ANSWERS, of=values.FIELD),
}
