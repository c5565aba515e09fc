"""Short ways to write a definition."""

from django.utils import timezone

from campaigns.segments.saving import people_in
from campaigns.segments.tree import read_definition


def when(type_name, op, value=None, **parts):
    return {"type": type_name, "op": op, **parts} | ({} if value is None else {"value": value})


def group(match, *conditions):
    return {"match": match, "conditions": list(conditions)}


def names_in(*conditions):
    people = people_in(read_definition(group("all", *conditions)), timezone.now())
    return sorted(people.values_list("name", flat=True))


VIP = group("all", when("tag", "has", "vip"))
