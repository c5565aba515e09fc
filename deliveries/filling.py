"""Filling a template's variables: each from a literal string, or from a contact's field with a fallback."""

from collections.abc import Mapping

from django.db.models import Case, Expression, Func, JSONField, TextField, Value, When
from django.db.models.functions import Cast
from django.db.models.lookups import Regex

from contacts.fields import field_choices, field_text
from crm.errors import Refusal
from crm.whatsapp import content
from crm.whatsapp.models import Channel, Template

# A literal, or {"field": key, "fallback": text}.
Filling = str | Mapping[str, str]


def check(channel: Channel, template: Template, fillings: Mapping[str, Filling], *, complete: bool) -> None:
    """Refuse what could reach nobody. With `complete`, that includes a variable that nothing fills."""
    if template.account_id != channel.account_id:
        raise Refusal("This template belongs to another WhatsApp account than this number does.", field="template")
    if reason := content.unsupported_reason(template):
        raise Refusal(f"The template {template.name} cannot be used. {reason}", field="template")
    variables = {variable.key: variable for variable in content.variables_of(template)}
    for key, filling in fillings.items():
        if key not in variables:
            has = f"It has: {', '.join(variables)}." if variables else "It has none."
            raise Refusal(
                f"The template {template.name} has no variable “{key[:50]}”. {has}", field=f"variables.{key[:50]}"
            )
        literal = filling if isinstance(filling, str) else filling.get("fallback", "")
        if literal.strip() and (problem := content.problem_with(variables[key], literal)):
            raise Refusal(problem, field=f"variables.{key}")
    for key, variable in variables.items() if complete else ():
        filling = fillings.get(key, "")
        if isinstance(filling, str) and not filling.strip():
            raise Refusal(f"{variable.label} has no value. Give it one, then launch.", field=f"variables.{key}")


def expressions(template: Template, fillings: Mapping[str, Filling]) -> dict[str, Expression]:
    """For each variable, SQL that gives its value for a contact. It is blank for those who have none."""
    uses_fields = any(not isinstance(filling, str) for filling in fillings.values())
    spelling = {key.casefold(): key for key in reversed(field_choices())} if uses_fields else {}
    values: dict[str, Expression] = {}
    for variable in content.variables_of(template):
        filling = fillings.get(variable.key, "")
        if isinstance(filling, str):
            values[variable.key] = _text(filling)
        else:
            value = field_text(spelling.get(filling["field"].casefold(), filling["field"]))
            fallback = _text(filling.get("fallback", ""))
            values[variable.key] = Case(
                When(Regex(value, r"\S"), then=value), default=fallback, output_field=TextField()
            )
    return values


def as_json(values: Mapping[str, Expression]) -> Func:
    # jsonb_build_object would stop at 50 variables.
    keys, texts = (
        Func(*parts, template="ARRAY[%(expressions)s]::text[]", output_field=TextField())
        for parts in (map(_text, values), values.values())
    )
    return Func(keys, texts, function="jsonb_object", output_field=JSONField())


def _text(literal: str) -> Expression:
    return Cast(Value(content.tidy(literal)), TextField())
