"""Filling a template's variables: each from a literal string, or from a contact's field with a fallback."""

from collections.abc import Mapping

from django.db.models import Expression, Func, JSONField, TextField, Value
from django.db.models.functions import Cast, Replace, Trim
from django.db.models.lookups import Regex

from contacts.fields import field_choices, field_text
from crm.errors import Refusal
from crm.media.naming import keep_for_sending, sendable
from crm.whatsapp import content
from crm.whatsapp.models import Channel, Template
from deliveries import tracked_links
from deliveries.field_values import FromField
from deliveries.lengths import bounds_of

# What str.split() splits on, so that a value is tidied in SQL just as content.tidy would.
_SPACES = r"[\t-\r\x1c-\x20\u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+"
_MEDIA_FROM_A_FIELD = r"^(https?://\S+|[0-9]+)$"
_ADDRESS_FROM_A_FIELD = r"^https?://[^/\s]\S*$"
# A literal, {"field": key, "fallback": text}, or {"link": address} for a link whose clicks are counted.
Filling = str | Mapping[str, str]


def check(
    channel: Channel, template: Template, fillings: Mapping[str, Filling], *, complete: bool, keep_files: bool = True
) -> None:
    """Refuse what could reach nobody. With `complete`, that includes a variable that nothing fills."""
    if template.account_id != channel.account_id:
        raise Refusal("This template belongs to another WhatsApp account than this number does.", field="template")
    if reason := content.unsupported_reason(template):
        raise Refusal(f"The template {template.name} cannot be used. {reason}", field="template")
    variables = {variable.key: variable for variable in content.variables_of(template)}
    fillings = _with_default_files(template, fillings)
    for key, filling in fillings.items():
        if key not in variables:
            has = f"It has: {', '.join(variables)}." if variables else "It has none."
            raise Refusal(
                f"The template {template.name} has no variable “{key[:50]}”. {has}", field=f"variables.{key[:50]}"
            )
        literal = typed_part(filling)
        if problem := _problem_with_link(variables[key], filling):
            raise Refusal(problem, field=f"variables.{key}")
        if literal.strip() and (problem := content.problem_with(variables[key], literal)):
            raise Refusal(problem, field=f"variables.{key}")
        if variables[key].is_media and content.file_id(literal.strip()):
            (keep_for_sending if keep_files else sendable)(literal.strip(), f"variables.{key}", variables[key].kind)
        if (variables[key].is_tracked or _asks_for_a_link(filling)) and not tracked_links.can_be_opened(channel):
            raise Refusal(tracked_links.NO_PUBLIC_ADDRESS, field=f"variables.{key}")
    _check_lengths(template, fillings)
    for key, variable in variables.items() if complete else ():
        filling = fillings.get(key, "")
        if isinstance(filling, str) and not filling.strip():
            raise Refusal(f"{variable.label} has no value. Give it one, then launch.", field=f"variables.{key}")


def expressions(template: Template, fillings: Mapping[str, Filling]) -> dict[str, Expression]:
    """For each variable, SQL that gives its value for a contact. It is blank for those who have none."""
    uses_fields = any(not isinstance(filling, str) and "field" in filling for filling in fillings.values())
    spelling = {key.casefold(): key for key in reversed(field_choices())} if uses_fields else {}
    values: dict[str, Expression] = {}
    fillings = _with_default_files(template, fillings)
    for variable in content.variables_of(template):
        filling = fillings.get(variable.key, "")
        if isinstance(filling, str):
            values[variable.key] = _text(_as_address(filling) if variable.kind == "link" else filling)
        elif "link" in filling:
            values[variable.key] = _text(_as_address(filling["link"]))
            if not variable.is_tracked:
                values[tracked_links.MARK + variable.key] = _text("yes")
        else:
            key = spelling.get(filling["field"].casefold(), filling["field"])
            otherwise = filling.get("fallback", "")
            any_text = _ADDRESS_FROM_A_FIELD if variable.is_tracked else r"\S"
            values[variable.key] = FromField(
                Regex(_mended(field_text(key), variable), _MEDIA_FROM_A_FIELD if variable.is_media else any_text),
                content.tidy(_as_address(otherwise) if variable.kind == "link" else otherwise),
                source=field_text("name" if key == "first_name" else key),
                takes_any_text=not (variable.is_media or variable.is_tracked),
            )
    return values


def as_json(values: Mapping[str, Expression]) -> Func:
    # jsonb_build_object would stop at 50 variables.
    keys, texts = (
        Func(*parts, template="ARRAY[%(expressions)s]::text[]", output_field=TextField())
        for parts in (map(_text, values), values.values())
    )
    return Func(keys, texts, function="jsonb_object", output_field=JSONField())


def typed_part(filling: Filling) -> str:
    return filling if isinstance(filling, str) else filling.get("link") or filling.get("fallback", "")


def _asks_for_a_link(filling: Filling) -> bool:
    return not isinstance(filling, str) and "link" in filling


def _problem_with_link(variable: content.Variable, filling: Filling) -> str:
    is_asked = _asks_for_a_link(filling)
    if is_asked and not variable.is_tracked and (variable.kind != "text" or variable.key.startswith("header.")):
        return (
            f"{variable.label} cannot hold a tracked link. "
            "Put it in the message, or use a template whose button has “Count clicks” on."
        )
    address = _as_address(typed_part(filling))
    if (is_asked or (variable.is_tracked and address)) and not tracked_links.is_address(address):
        return f"{variable.label} needs a whole web address, starting with https://."
    return ""


def _as_address(typed: str) -> str:
    return typed.strip().replace(" ", "%20")


def _with_default_files(template: Template, fillings: Mapping[str, Filling]) -> dict[str, Filling]:
    given = dict(fillings)
    for variable in content.variables_of(template):
        filling = given.get(variable.key, "")
        if variable.is_media and isinstance(filling, str) and not filling.strip():
            given[variable.key] = content.default_file(template, variable.key)
    return given


def _check_lengths(template: Template, fillings: Mapping[str, Filling]) -> None:
    """What is typed must fit. The gate names those whose own values do not."""
    typed = {key: content.tidy(typed_part(filling)) for key, filling in fillings.items()}
    for bound in bounds_of(template):
        longest = max(bound.uses, key=lambda key: len(typed.get(key, "")))
        if typed.get(longest) and (length := bound.length(typed)) > bound.limit:
            raise Refusal(
                f"Filled in, {bound.part} has {length:,} characters, and Meta allows {bound.limit:,}. "
                f"Shorten this by {length - bound.limit:,}.",
                field=f"variables.{longest}",
            )


def _mended(value: Expression, variable: content.Variable) -> Expression:
    """On one line, with single spaces, and with none in a link."""
    spaced = Func(value, Value(_SPACES), Value(" "), Value("g"), function="regexp_replace", output_field=TextField())
    return (
        Replace(Trim(spaced), Value(" "), Value("%20"), output_field=TextField())
        if variable.kind == "link"
        else Trim(spaced)
    )


def _text(literal: str) -> Expression:
    return Cast(Value(content.tidy(literal)), TextField())
