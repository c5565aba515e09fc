"""The SQL of any tree picks the people whom a plain reading of it picks."""

import operator
import random
import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.segments.saving import people_in
from campaigns.segments.subjects import SUBJECTS
from campaigns.segments.tree import MATCHES, read_definition
from contacts.grades import grade_at
from contacts.models import Contact, FieldDefinition, Source, SourceMember, Standing
from contacts.orders.recording import Line, record_order
from deliveries.models import Delivery
from tests.campaigns.segments.definitions import group, when

TEXTS = ["Pune", "pune", "SÃO PAULO", "São Paulo", "%", "p_ne", "O'Neil\\", "K-1"]
STORED = [*TEXTS, " Pune ", "", None, 5, -2.5, "5", "1e9", 10**40, True, False, "Yes", "no", ["Pune"]]
STORED += ["2027-03-01", "2027-02-31", "2027-02-22T10:00:00+05:30", "2027-03-08", "2026-13-01", "01/03/2027"]
KEY = 'It\'s 100% "odd"'
ENDINGS = [("read", None), ("delivered", None), ("failed", 131049), ("failed", 131026), ("failed", 100)]
ENDINGS += [("failed", None), ("suppressed", None), ("cancelled", None), ("sent", None)]
TIMES = {
    "delivered": "last_delivered_at",
    "read": "last_read_at",
    "replied": "last_replied_at",
    "clicked": "last_clicked_at",
}
COMPARISONS = {"at_least": operator.ge, "at_most": operator.le, "more_than": operator.gt, "less_than": operator.lt}
COMPARISONS |= {"is": operator.eq, "before": operator.lt, "after": operator.gt}


@pytest.fixture
def world(shop):
    """Sixty people, with every sort of missing and ill-typed value, and a campaign."""
    chance, now = random.Random(3), timezone.now()

    def some_time():
        return chance.choice([None, None, now - timedelta(chance.choice([0, 7, 8, 40, 400]))])

    shop.crowd(55)
    campaign = shop.launch()
    for number in range(5):
        shop.contact(f"+55419987654{number:02}", opted_in=False)
    sources = [Source.objects.create(name=name) for name in ("Web", "Fair")]
    for key in (KEY, "City"):
        FieldDefinition.objects.create(key=key)
    for number, contact in enumerate(Contact.objects.order_by("pk")):
        Contact.objects.filter(pk=contact.pk).update(
            tags=chance.sample(["vip", "a,b"], chance.randrange(3)),
            fields=({KEY: STORED[number % len(STORED)]} if number < 56 else {})
            | chance.choice([{}, {"City": chance.choice([*TEXTS, " "])}]),
            created_at=some_time() or now,
            **{column: some_time() for column in [*TIMES.values(), "retired_at"]},
        )
        if chance.random() < 0.6:
            marks = ("blocked_at", "opted_out_at", "review_since", "unreachable_at")
            Standing.objects.create(digest=contact.digest, **{mark: some_time() for mark in marks})
        for source in chance.sample(sources, chance.randrange(3)):
            SourceMember.objects.create(contact=contact, source=source)
        for nth in range(chance.randrange(4)):
            record_order(
                f"{number}-{nth}",
                phone=contact.phone,
                placed_at=some_time(),
                total=Decimal(chance.choice(["5", "2.5", "100"])),
                currency=chance.choice(["INR", "INR", "USD"]),
                cancelled=chance.random() < 0.2,
                city=chance.choice(["", *TEXTS]),
                lines=[Line(*chance.choices(TEXTS, k=3)) for _ in range(chance.randrange(3))],
            )
        status, code = chance.choice(ENDINGS)
        Delivery.objects.filter(contact=contact).update(
            status=status,
            error_code=code,
            read_at=now if status == "read" else None,
            replied_at=some_time(),
            superseded=chance.random() < 0.1,
        )
    related = ("orders__lines", "source_members__source", "deliveries")
    return list(
        Contact.objects.annotate(grade=grade_at(now)).select_related("standing").prefetch_related(*related)
    ), campaign


def every_condition(campaign):
    values = {
        "text": [*TEXTS, "5"],
        "tag": ["vip", "a,b"],
        "number": [5, "-2.5", 0, "102.5"],
        "count": [0, 1, 2],
        "days": [7, 100],
        "date": ["2027-03-01", "2027-02-22"],
        "consent": ["opted_in", "none", "opted_out", "review", "blocked", "retired", "unreachable"],
        "grade": ["active", "cooling", "quiet", "never", "new"],
        "country": ["IN", "BR"],
        "list": ["Web", "Fair"],
        "campaign": [str(campaign.pk)],
        "field": [KEY],
        "currency": ["INR", "USD"],
    }
    return [
        when(name, op, value, of=of, within_days=days)
        for name, subject in SUBJECTS.items()
        for op, asks in subject.operators.items()
        for value in (values[asks.takes.name] if asks.takes else [None])
        for of in (values[subject.of.name] if subject.of else [None])
        for days in ([None, 7] if subject.takes_period else [None])
    ]


def matches(person, node):
    if "match" in node:
        answers = [matches(person, each) for each in node["conditions"]]
        return {"all": all(answers), "any": any(answers), "none": not any(answers), "not_all": not all(answers)}[
            node["match"]
        ]
    words = node["op"].replace("never", "not_ever").split("_")
    op = "_".join(word for word in words if word != "not")
    return bool(answer(person, node["type"], op, node.get("value"), node)) != ("not" in words)


def is_within(moment, days):
    return moment is not None and (days is None or timezone.now() - moment <= timedelta(days))


def text_of(value):
    if isinstance(value, list):
        return f'["{value[0].lower()}"]'
    return "" if value is None else str(value).strip().lower()


def text_answer(text, op, value):
    return text if op == "is_set" else text == value.lower() if op == "is" else value.lower() in text


def field_answer(text, kind, op, value):
    if kind == "text_field":
        return text_answer(text, op, value)
    if kind == "boolean_field":
        yes, no = text in ("true", "yes"), text in ("false", "no")
        return {"is_yes": yes, "is_no": no, "is_set": yes or no}[op]
    if kind == "number_field":
        return re.fullmatch(r"-?[\d.]+", text) and (op == "is_set" or COMPARISONS[op](Decimal(text), Decimal(value)))
    day, today = text[:10], timezone.localdate()
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", day) or day[5:7] > "12":
        return False
    if op == "within":
        return str(today - timedelta(value)) <= day <= str(today)
    if op == "within_next":
        return str(today) <= day <= str(today + timedelta(value))
    return op == "is_set" or COMPARISONS[op](day, value)


def consent_states(person):
    standing = person.known_standing
    bounced, replied, delivered = standing.unreachable_at, person.last_replied_at, person.last_delivered_at
    return {
        person.marketing: True,
        "review": standing.review_since,
        "blocked": standing.blocked_at,
        "retired": person.retired_at,
        "unreachable": bounced and not (replied and replied >= bounced) and not (delivered and delivered > bounced),
    }


def results(delivery):
    failure = delivery.status == "failed" and {131049: "capped", 131026: "unreachable"}.get(
        delivery.error_code, "failed"
    )
    return {
        "in": True,
        "received": delivery.status in ("delivered", "read"),
        "read": delivery.status == "read",
        "replied": delivery.replied_at,
        "left_out": delivery.status in ("suppressed", "cancelled"),
        failure: True,
    }


def answer(person, kind, op, value, node):
    orders = [o for o in person.orders.all() if not o.cancelled and is_within(o.placed_at, node["within_days"])]
    lines = [line for order in orders for line in order.lines.all()]
    times = {name: [getattr(person, column)] for name, column in TIMES.items()}
    times |= {"ordered": [order.placed_at for order in orders], "added": [person.created_at]}
    times["engaged"] = [moment for name in ("read", "replied", "clicked", "ordered") for moment in times[name]]
    if kind in times:
        return any(is_within(moment, value) for moment in times[kind])
    if kind.endswith("_field"):
        return field_answer(text_of(person.fields.get(node["of"])), kind, op, value)
    cities = [order.city for order in sorted(orders, key=lambda order: (order.placed_at, order.pk), reverse=True)]
    return {
        "tag": lambda: value in person.tags,
        "list": lambda: value in [member.source.name for member in person.source_members.all()],
        "consent": lambda: consent_states(person).get(value),
        "grade": lambda: person.grade == value,
        "country": lambda: person.country == value,
        "city": lambda: text_answer(
            next(filter(None, map(text_of, [person.fields.get("City"), *cities])), ""), op, value
        ),
        "campaign": lambda: any(results(row).get(op) for row in person.deliveries.all() if not row.superseded),
        "order_count": lambda: COMPARISONS[op](len(orders), value),
        "total_spent": lambda: COMPARISONS[op](
            sum(order.total for order in orders if order.currency == node["of"]), Decimal(value)
        ),
        "product": lambda: any(
            text_answer(line.product.lower(), op, value) or (op == "is" and line.sku.lower() == value.lower())
            for line in lines
        ),
        "category": lambda: any(text_answer(line.category.lower(), op, value) for line in lines),
    }[kind]()


def assert_agrees(people, definition):
    # As it is saved and read back.
    tree = read_definition(read_definition(definition).as_json())
    found = sorted(people_in(tree, timezone.now()).values_list("pk", flat=True))
    assert found == sorted(person.pk for person in people if matches(person, definition)), definition
    return found


def test_every_question_agrees_and_tells_some_people_from_others(world):
    people, campaign = world
    conditions, telling = every_condition(campaign), set()
    for condition in conditions:
        if 0 < len(assert_agrees(people, group("all", condition))) < len(people):
            telling.add((condition["type"], condition["op"]))
    assert telling == {(condition["type"], condition["op"]) for condition in conditions}


def test_any_tree_agrees(world):
    people, campaign = world
    conditions = every_condition(campaign)
    nodes = leaves = st.one_of([st.sampled_from([c for c in conditions if c["type"] == name]) for name in SUBJECTS])
    for _ in range(3):
        trees = st.builds(
            lambda match, inner: group(match, *inner),
            st.sampled_from(list(MATCHES)),
            st.lists(nodes, min_size=1, max_size=3),
        )
        nodes = st.booleans().flatmap(lambda nested, trees=trees: trees if nested else leaves)

    @settings(max_examples=150, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(trees)
    def agrees(definition):
        assert_agrees(people, definition)

    agrees()
