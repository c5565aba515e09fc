from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import models
from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers

FIRST_YEAR, LAST_YEAR = 1970, 2200


@extend_schema_field(str)
class IdField(serializers.Field):
    """The id of a row of the current workspace, as a string. Another workspace's id reads as unknown."""

    def __init__(self, model: type[models.Model], **kwargs: Any) -> None:
        self.model = model
        super().__init__(**kwargs)

    def to_representation(self, value: models.Model) -> str:
        return str(value.pk)

    def to_internal_value(self, data: Any) -> models.Model:
        text = str(data)
        found = text.isascii() and text.isdecimal() and len(text) < 19
        row = self.model._default_manager.filter(pk=text).first() if found else None
        if row is None:
            raise serializers.ValidationError(f"This workspace has no {self.model._meta.verbose_name} with that id.")
        return row


class TimeField(serializers.DateTimeField):
    """A time that date arithmetic cannot overflow."""

    def enforce_timezone(self, value: datetime) -> datetime:
        if not FIRST_YEAR <= value.year <= LAST_YEAR:
            raise serializers.ValidationError(f"Give a time between the years {FIRST_YEAR} and {LAST_YEAR}.")
        return super().enforce_timezone(value)


class WithoutNulls(serializers.Serializer):
    """Many clients write null for a key that they mean to leave out."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict):
            optional = {name for name, field in self.fields.items() if not field.required and not field.allow_null}
            data = {key: value for key, value in data.items() if value is not None or key not in optional}
        return super().to_internal_value(data)


class KnownKeysOnly(serializers.Serializer):
    def to_internal_value(self, data: Any) -> Any:
        # A misspelt key must not pass for one that was obeyed.
        if isinstance(data, Mapping) and (unknown := sorted(data.keys() - self.fields.keys())):
            advice = f"There is no such key. Use {', '.join(self.fields)}."
            raise serializers.ValidationError({key[:80]: advice for key in unknown[:10]})
        return super().to_internal_value(data)


def validated(shape: type[serializers.Serializer], data: Any, *, partial: bool = False) -> dict[str, Any]:
    serializer = shape(data=data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def page_of(name: str, row: type[serializers.Serializer]) -> serializers.Serializer:
    """For the schema: a list that is not paged by cursor."""
    parts = {"results": row(many=True), "next": serializers.URLField(allow_null=True)}
    return extend_schema_serializer(many=False)(type(name, (serializers.Serializer,), parts))()
