from typing import Any

from django.db import models
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers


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
