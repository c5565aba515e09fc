"""A message as one of its real recipients will read it."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Case, QuerySet, When

from campaigns.versions import Message, Plan
from contacts.models import Contact
from crm.whatsapp import content
from crm.whatsapp.models import Template
from deliveries import filling
from deliveries.lengths import bounds_of

# Stepping is for a spot check, and each step counts from the start.
FURTHEST = 200


class Sample(NamedTuple):
    preview: content.Preview
    # Whose values it shows; empty when there is nobody.
    name: str
    # Why they would be left out.
    problem: str = ""


class Showing(NamedTuple):
    sample: Sample
    message: Message
    position: int
    has_next: bool
    # The template whose recipients are being stepped through; 0 for all.
    only: int
    contact_id: int


def sample(template: Template, fillings: Mapping[str, filling.Filling], contacts: QuerySet[Contact]) -> Sample:
    values = filling.as_json(filling.expressions(template, fillings))
    found = contacts.order_by("pk").values_list("name", "phone", values).first()
    if found is None:
        return Sample(
            content.preview(template, {key: filling.typed_part(value) for key, value in fillings.items()}), ""
        )
    name, phone, filled = found
    return Sample(content.preview(template, filled), name or phone, _problem(template, fillings, filled))


def step_to(plan: Plan, contacts: QuerySet[Contact], position: int = 0, only: int = 0) -> Showing:
    """The message that the contact at this position gets."""
    parts, position = plan.parts(), min(position, FURTHEST)
    parts = [part for part in parts if part[0].template.pk == only] or parts
    number = Case(*(When(who, then=number) for number, (_, who) in enumerate(parts)))
    people = contacts.annotate(part=number).filter(part__isnull=False).order_by("pk").values_list("pk", "part")
    found = list(people[position : position + 2])
    if position and not found:
        return step_to(plan, contacts, 0, only)
    pk, part = found[0] if found else (0, 0)
    message = parts[part][0]
    shown = sample(message.template, message.variables, Contact.objects.filter(pk=pk))
    return Showing(shown, message, position, len(found) > 1 and position < FURTHEST, only, pk)


def is_from_a_field(value: filling.Filling) -> bool:
    return not isinstance(value, str) and "field" in value


def _problem(template: Template, fillings: Mapping[str, filling.Filling], filled: Mapping[str, str]) -> str:
    for variable in content.variables_of(template):
        if not filled[variable.key] and is_from_a_field(fillings.get(variable.key, "")):
            return f"They would be left out, as they have no value for {variable.label}. Give it a fallback."
    for bound in bounds_of(template):
        if (length := bound.length(filled)) > bound.limit:
            return f"They would be left out: {bound.part} has {length:,} characters, and Meta allows {bound.limit:,}."
    return ""
