"""What triggers and actions share. One serializer gives each its checks, its REST schema and its form."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from django.db.models import Model
from rest_framework import serializers

from crm.api.fields import IdField, WithoutNulls
from crm.errors import Refusal
from crm.whatsapp.models import Channel

# A trigger or an action as it is stored: its "type" and its settings, with ids as text.
Spec = dict[str, Any]


class Settings(WithoutNulls):
    """A field's `style` may give the editor `choices` (a function), `blank` (words for none) and `rows`."""

    def to_internal_value(self, data: Any) -> Any:
        # A misspelt setting would otherwise be dropped, and widen the rule.
        if unknown := data.keys() - {"type", *self.fields}:
            takes = ", ".join(self.fields) or "no settings"
            raise serializers.ValidationError({min(unknown)[:50]: f"This is not a setting here. It takes {takes}."})
        return super().to_internal_value(data)


class Part:
    type: ClassVar[str]
    label: ClassVar[str]
    settings: ClassVar[Any] = Settings

    def words(self, spec: Spec) -> str:
        """Its part of the rule's sentence."""
        return self.label


def read_spec(table: Mapping[str, Part], given: object, place: str) -> Spec:
    """A refusal's field is the place, then the setting: then.0.text."""
    if not isinstance(given, dict) or str(given.get("type")) not in table:
        raise Refusal(f"Give “{place}” a “type”, one of: {', '.join(table)}.", field=f"{place}.type")
    settings = table[given["type"]].settings(data=given)
    if not settings.is_valid():
        name, problem = next(iter(settings.errors.items()))
        while not isinstance(problem, str):
            problem = next(iter(problem.values() if isinstance(problem, dict) else problem))
        raise Refusal(str(problem), field=f"{place}.{name}".removesuffix(".non_field_errors"), code="invalid")
    return {"type": given["type"], **settings.data}


def channel_field(label: str, blank: str) -> IdField:
    style = {"choices": lambda: choices_of(Channel.objects.order_by("pk")), "blank": blank}
    return IdField(Channel, label=label, required=False, style=style)


def texts_field(label: str, *, most: int, length: int, required: bool = True, help_text: str = "") -> Any:
    return serializers.ListField(
        child=serializers.CharField(max_length=length),
        label=label,
        max_length=most,
        required=required,
        allow_empty=not required,
        help_text=help_text,
        error_messages={"empty": "Give at least one.", "max_length": f"Give {most} at most."},
    )


def choices_of(rows: Iterable[Model]) -> dict[str, str]:
    return {str(row.pk): str(row) for row in rows}


def name_of(model: type[Model], pk: str) -> str:
    row = model._default_manager.filter(pk=pk).first()
    return f"“{row}”" if row else f"a deleted {model._meta.verbose_name}"


def either(texts: Iterable[str], *, quoted: bool = True) -> str:
    *first, last = [f"“{text}”" if quoted else text for text in texts]
    return f"{', '.join(first)} or {last}" if first else last
