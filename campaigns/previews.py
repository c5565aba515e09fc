"""A message as one of its real recipients will read it."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import QuerySet

from contacts.models import Contact
from crm.whatsapp import content
from crm.whatsapp.models import Template
from deliveries import filling


class Sample(NamedTuple):
    preview: content.Preview
    # Whose values it shows; empty when there is nobody.
    name: str


def sample(template: Template, fillings: Mapping[str, filling.Filling], contacts: QuerySet[Contact]) -> Sample:
    values = filling.as_json(filling.expressions(template, fillings))
    found = contacts.order_by("pk").values_list("name", "phone", values).first()
    if found is None:
        typed = {key: value if isinstance(value, str) else value.get("fallback", "") for key, value in fillings.items()}
        return Sample(content.preview(template, typed), "")
    name, phone, filled = found
    return Sample(content.preview(template, filled), name or phone)
