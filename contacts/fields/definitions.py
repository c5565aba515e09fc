"""Custom fields: their keys, and the expressions that read a contact's values in SQL."""

from collections.abc import Mapping

from django.db.models import Expression, F, Func, TextField, Value
from django.db.models.functions import Cast

from contacts.models import MAX_NAME_LENGTH, FieldDefinition, FieldType
from crm.errors import Refusal

MAX_FIELDS = 500
BUILT_IN_FIELDS = {"first_name": "First name", "name": "Full name", "phone": "Phone number"}


def define_fields(wanted: Mapping[str, FieldType]) -> dict[str, FieldDefinition]:
    """The definition for each name, matched in any letter case or else created. Call under lock_workspace()."""
    known = {field.key.casefold(): field for field in FieldDefinition.objects.all()}
    definitions = {}
    for name, field_type in wanted.items():
        key = name.strip()
        if not key or len(key) > MAX_NAME_LENGTH:
            raise Refusal(f"A field's name needs 1 to {MAX_NAME_LENGTH} characters.", field="fields")
        if key.casefold() not in known:
            if len(known) >= MAX_FIELDS:
                raise Refusal(f"A workspace can have {MAX_FIELDS} fields. Use one that exists.", field="fields")
            known[key.casefold()] = FieldDefinition.objects.create(key=key, type=field_type)
        definitions[name] = known[key.casefold()]
    return definitions


def field_choices() -> dict[str, str]:
    """Every field that a message can be filled from: key -> label."""
    custom = FieldDefinition.objects.order_by("key").values_list("key", flat=True)
    return BUILT_IN_FIELDS | {key: key for key in custom if key not in BUILT_IN_FIELDS}


def field_text(key: str) -> Expression:
    """A contact's value as text; null or empty when they have none."""
    if key == "first_name":
        return Func(F("name"), Value(r"\S+"), function="substring", output_field=TextField())
    if key in BUILT_IN_FIELDS:
        return Cast(F(key), TextField())
    return Func(F("fields"), Value(key), function="jsonb_extract_path_text", output_field=TextField())
