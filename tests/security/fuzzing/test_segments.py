"""Odd definitions, through the API and the builder's form: each is counted, or refused with a reason."""

from campaigns.segments.subjects import SUBJECTS
from tests.campaigns.segments.definitions import group
from tests.security.fuzzing.mutating import TEXTS, as_json

FIELDS = {"Size": 9, "Colour": "Blue"}


def conditions(shop, api):
    """One that is well formed for each question that can be asked."""
    for name, kind in [("Birthday", "date"), ("Member", "boolean")]:
        api.call("POST", "fields/", {"name": name, "type": kind})
    shop.contact(1, tags=["vip"], fields=FIELDS | {"Birthday": "1990-03-01"}, source="Counter")
    usual = {"number": "12.5", "date": "2027-03-01", "country": "IN", "list": "Counter", "campaign": shop.launch().pk}
    of = {"currency": ["INR"], "field": [*FIELDS, "Birthday"]}
    return [
        {"type": name, "op": op}
        | ({"value": usual.get(takes.name) or takes.usual or "vip"} if (takes := operator.takes) else {})
        | ({"of": about} if about else {})
        | ({"within_days": 30} if subject.takes_period else {})
        for name, subject in SUBJECTS.items()
        for op, operator in subject.operators.items()
        for about in (of[subject.of.name] if subject.of else [None])
    ]


def as_form(condition):
    subject, takes = (
        f"{condition['type']}:{condition.get('of', '')}",
        SUBJECTS[condition["type"]].operators[condition["op"]].takes,
    )
    parts = condition | {"subject": subject, "drawn_for": subject, "kind": takes.name if takes else ""}
    return {"n.match": "all"} | {f"n.1.{name}": part for name, part in parts.items()}


def test_spoilt_definitions_are_never_a_fault(shop, api, signed_in, mutator):
    good, browser, answers = conditions(shop, api), signed_in(), set()
    for number in mutator.rounds(80):
        one = mutator.choice(good)
        spoilt = mutator.spoil(one) if number % 2 else one | {"value": mutator.choice(TEXTS)}
        definition = group("any", spoilt) if number % 5 else mutator.spoil(group("all", group("none", one), one))
        body = as_json({"name": f"Segment {number}", "definition": definition})
        answers.add(api.post("/api/v1/segments/", body, "application/json").status_code)
        if number % 4 == 0:
            form = as_form(one)
            form[mutator.choice([*form, "n.1.1.match", "n.².subject", "n.1.value"])] = mutator.choice(TEXTS)
            typed = {name: str(part).encode(errors="replace").decode() for name, part in form.items()}
            assert browser.post(f"/w/shop/segments/{mutator.choice(['preview', 'redraw'])}/", typed).status_code == 200
    assert answers == {201, 400}
    api.ok("GET", "segments/?page_size=500")
