"""Adding, renaming, retyping and deleting a field. Its values are rewritten in steps, in the background if many."""

import json
from dataclasses import dataclass, field

from django.db.models import Count, F, Func, TextField, Value

from contacts.fields.definitions import checked_name, define_fields, fields_by_name
from contacts.fields.rewriting import reread, rewrite_step
from contacts.fields.tasks import rewrite_fields
from contacts.fields.values import as_text
from contacts.figures import Figures
from contacts.importing.models import Import, Stage
from contacts.models import Contact, FieldDefinition, FieldType
from crm.errors import Refusal
from crm.wakeups import wake
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace

_EXAMPLES = 5


@dataclass
class Retyping:
    """What a change of type would do to the values."""

    converted: int = 0
    lost: int = 0
    examples: list[str] = field(default_factory=list)


@Figures
def count_holders(key: str) -> int:
    return Contact.objects.filter(fields__has_key=key).count()


def add_field(name: str, field_type: FieldType, actor: Actor) -> FieldDefinition:
    with lock_workspace():
        name = _free_name(name)
        definition = define_fields({name: field_type})[name]
        audit.record(actor, "field.added", f"Added the field “{name}”")
    return definition


def rename_field(definition: FieldDefinition, name: str, actor: Actor) -> None:
    with lock_workspace():
        earlier, definition.label = str(definition), _free_name(name, but_for=definition)
        definition.save(update_fields=["label"])
        audit.record(actor, "field.renamed", f"Renamed the field “{earlier}” to “{definition}”")


def preview_retyping(definition: FieldDefinition, field_type: FieldType) -> Retyping:
    as_json = Func(
        F("fields"),
        Value(definition.key),
        template="jsonb_extract_path(%(expressions)s)::text",
        output_field=TextField(),
    )
    result = Retyping()
    holders = Contact.objects.filter(fields__has_key=definition.key)
    for stored, people in holders.values_list(as_json).annotate(Count("pk")).iterator():
        if reread(value := json.loads(stored), field_type) is not None:
            result.converted += people
            continue
        result.lost += people
        if len(result.examples) < _EXAMPLES:
            result.examples.append(as_text(value))
    return result


def retype_field(definition: FieldDefinition, field_type: FieldType, actor: Actor, *, may_lose: int = 0) -> None:
    """Values that do not convert are deleted, if there are no more than the `may_lose` that the person was shown."""
    lost = preview_retyping(definition, field_type).lost
    if lost > may_lose:
        raise Refusal(f"Nothing was changed, as the values that would be lost now number {lost:,}. Check them again.")
    summary = f"Made “{definition}” a {field_type.label.lower()} field; values lost: {lost:,}"
    _rewrite(definition, actor, "field.retyped", summary, type=field_type)


def delete_field(definition: FieldDefinition, actor: Actor) -> None:
    _rewrite(definition, actor, "field.deleted", f"Deleted the field “{definition}”", is_deleted=True)


def _rewrite(definition: FieldDefinition, actor: Actor, action: str, summary: str, **change: object) -> None:
    with lock_workspace():
        if Import.objects.filter(stage__in=[Stage.IMPORTING, Stage.UNDOING]).exists():
            raise Refusal("An import is writing to your contacts. Try again when it has finished.")
        at_rest = FieldDefinition.objects.filter(pk=definition.pk, rewritten_through=None)
        if not at_rest.update(rewritten_through=0, **change):
            raise Refusal("This field's last change is still under way. Try again in a few minutes.")
        audit.record(actor, action, summary)
    if rewrite_step(definition.pk):
        wake(rewrite_fields)


def _free_name(name: str, but_for: FieldDefinition | None = None) -> str:
    name = checked_name(name, "name")
    taken_by = fields_by_name().get(name.casefold())
    if taken_by not in (None, but_for):
        raise Refusal(f"The field “{taken_by}” has that name, or had it first. Choose another.", field="name")
    return name
