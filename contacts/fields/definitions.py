"""Which fields a workspace has, and the expressions that read a contact's values in SQL."""

from collections.abc import Mapping

from django.db.models import Expression, F, Func, TextField, Value
from django.db.models.functions import Cast

from contacts.models import MAX_NAME_LENGTH, FieldDefinition, FieldType
from crm.errors import Refusal

# With the export's own columns, this is within what an import takes.
MAX_FIELDS = 450
BUILT_IN_FIELDS = {"first_name": "First name", "name": "Full name", "phone": "Phone number"}


def custom_fields() -> list[FieldDefinition]:
    """By name. `str()` of each gives that name."""
    return sorted(FieldDefinition.objects.filter(is_deleted=False), key=lambda field: str(field).casefold())


def fields_by_name() -> dict[str, FieldDefinition]:
    """Each field under its key and its present name, both case-folded."""
    return {name.casefold(): field for field in FieldDefinition.objects.all() for name in (field.key, str(field))}


def checked_name(name: str, field: str = "fields") -> str:
    if not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
        raise Refusal(f"A field's name needs 1 to {MAX_NAME_LENGTH} characters.", field=field)
    return name.strip()


def define_fields(wanted: Mapping[str, FieldType]) -> dict[str, FieldDefinition]:
    """The definition for each name, matched in any letter case or else created. Call under lock_workspace()."""
    known = fields_by_name()
    definitions = {}
    for name, field_type in wanted.items():
        key = checked_name(name)
        if key.casefold() not in known:
            if len(set(known.values())) >= MAX_FIELDS:
                raise Refusal(f"A workspace can have {MAX_FIELDS} fields. Use one that exists.", field="fields")
            known[key.casefold()] = FieldDefinition.objects.create(key=key, type=field_type)
        definitions[name] = known[key.casefold()]
        if definitions[name].is_deleted:
            raise Refusal(f"The field “{key}” is being deleted. Try again in a few minutes.", field="fields")
    return definitions


def field_choices() -> dict[str, str]:
    """Every field that a message can be filled from: key -> label."""
    return BUILT_IN_FIELDS | {field.key: str(field) for field in custom_fields() if field.key not in BUILT_IN_FIELDS}


def field_text(key: str) -> Expression:
    """A contact's value as text; null or empty when they have none."""
    if key == "first_name":
        return Func(F("name"), Value(r"\S+"), function="substring", output_field=TextField())
    if key in BUILT_IN_FIELDS:
        return Cast(F(key), TextField())
    return Func(F("fields"), Value(key), function="jsonb_extract_path_text", output_field=TextField())
