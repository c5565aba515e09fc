"""Custom fields: their definitions, their values, and changing both."""

from contacts.fields.definitions import BUILT_IN_FIELDS, custom_fields, define_fields, field_choices, field_text

__all__ = ["BUILT_IN_FIELDS", "custom_fields", "define_fields", "field_choices", "field_text"]
