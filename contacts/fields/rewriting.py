"""Converting or deleting one field's values, a few contacts at a time."""

import time

from contacts.fields.values import FieldValue, as_text, convert
from contacts.importing import bulk
from contacts.importing.cells import Answer, read_answer
from contacts.importing.dates import read_date
from contacts.importing.values import read_amount
from contacts.models import Contact, FieldDefinition, FieldType
from crm.wakeups import stopping
from crm.workspaces.tenancy import in_workspace, lock_workspace

CONTACTS_PER_STEP = 1000
_TURN_SECONDS = 4.0


def reread(value: object, field_type: str) -> FieldValue | None:
    """The value in another type, however it is written, as long as it reads only one way."""
    if field_type == FieldType.TEXT:
        return as_text(value)
    if (exact := convert(value, field_type)) is not None or not isinstance(value, str) or len(value) > 50:
        return exact
    if field_type == FieldType.BOOLEAN:
        return {Answer.YES: True, Answer.NO: False}.get(read_answer(value))
    readings: set[FieldValue | None]
    if field_type == FieldType.NUMBER:
        readings = {read_amount(value, mark) for mark in ".,"}
    else:
        readings = set() if value.isdecimal() else {read_date(value, day_first) for day_first in (True, False)}
    readings.discard(None)
    return readings.pop() if len(readings) == 1 else None


def advance_rewrites() -> bool:
    """Gives a turn to one field. False if none is waiting."""
    waiting = FieldDefinition.unscoped.exclude(rewritten_through=None).select_related("workspace").first()
    if waiting is None:
        return False
    deadline = time.monotonic() + _TURN_SECONDS
    with in_workspace(waiting.workspace):
        while rewrite_step(waiting.pk) and time.monotonic() < deadline and not stopping.is_set():
            pass
    return True


def rewrite_step(field_id: int) -> bool:
    """Whether there is more to do."""
    with lock_workspace():
        field = FieldDefinition.objects.filter(pk=field_id).first()
        if field is None or field.rewritten_through is None:
            return False
        following = Contact.objects.filter(pk__gt=field.rewritten_through).order_by("pk")
        contacts = list(following.values_list("pk", "fields")[:CONTACTS_PER_STEP])
        holders = {pk: values for pk, values in contacts if field.key in values}
        for values in holders.values():
            earlier = values.pop(field.key)
            if not field.is_deleted and (value := reread(earlier, field.type)) is not None:
                values[field.key] = value
        bulk.update(Contact, [{"id": pk, "fields": values} for pk, values in holders.items()])
        has_more = len(contacts) == CONTACTS_PER_STEP
        if field.is_deleted and not has_more:
            field.delete()
        else:
            field.rewritten_through = contacts[-1][0] if has_more else None
            field.save(update_fields=["rewritten_through"])
    return has_more
