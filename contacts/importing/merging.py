"""Who the rows of one chunk are, and what each of them becomes. The preview and the import share these rules."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypedDict

from django.conf import settings

from contacts.importing import bulk
from contacts.importing.cells import Answer
from contacts.importing.layout import OTHER_PHONES
from contacts.importing.models import Import
from contacts.importing.records import Record
from contacts.models import ConsentAction
from contacts.phones import Place, locate
from contacts.tags import MAX_TAGS
from crm.keys import hex_digester

_MAX_OTHER_PHONES = 100

# Digests differ between workspaces, so each of these finds only the current one's rows.
_CONTACT_COLUMNS = """
    c.id, c.digest, c.country, c.name, c.tags, c.fields, c.opt_in_source, c.declined_at, c.updated_at, c.retired_at
"""
_CONTACTS = f"""
    SELECT c.digest, {_CONTACT_COLUMNS} FROM contacts_contact c WHERE c.digest = {bulk.ANY_DIGEST}
    UNION ALL
    SELECT a.digest, {_CONTACT_COLUMNS} FROM contacts_alias a JOIN contacts_contact c ON c.id = a.contact_id
    WHERE a.digest = {bulk.ANY_DIGEST}
"""
_BARRED = f"""
    SELECT digest, opted_out_at IS NOT NULL FROM contacts_standing
    WHERE digest = {bulk.ANY_DIGEST} AND coalesce(opted_out_at, blocked_at, review_since) IS NOT NULL
"""


class Changes(TypedDict, total=False):
    """Pairs are [before, after]."""

    name: list[str]
    tags: list[str]
    fields: dict[str, list[Any]]
    # The source and date of an opt-in that came from our own export.
    opt_in: list[str | None]
    declined_at: str
    updated_at: str


@dataclass(slots=True)
class Person:
    record: Record
    digest: str
    place: Place
    rows: int = 1
    # From here on: the contact as it is stored, if there is one.
    contact_id: int | None = None
    name: str = ""
    tags: list[str] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)
    opt_in_source: str = ""
    declined_at: datetime | None = None
    updated_at: datetime | None = None
    # Only of an opt-in that this import gives.
    opted_in_at: datetime | None = None
    is_opted_out: bool = False
    is_barred: bool = False

    @property
    def can_receive(self) -> bool:
        paused = self.place.country == "US" and settings.US_MARKETING_PAUSED
        return bool(self.opt_in_source) and not self.is_barred and not paused


def people_in(records: list[Record], workspace_id: int) -> list[Person]:
    """One for each number. This part needs no lock."""
    people: dict[str, Person] = {}
    digest_of = hex_digester(workspace_id)
    for record in records:
        if person := people.get(record.phone):
            person.record.absorb(record)
            person.rows += 1
        else:
            place = locate(record.phone) if record.phone[0] == "+" else Place(record.phone[:2], "")
            people[record.phone] = Person(record, digest_of(record.phone), place)
    return list(people.values())


def with_stored_details(people: list[Person]) -> list[Person]:
    """One for each contact, as two numbers may lead to the same."""
    digests = bulk.array([person.digest for person in people])
    stored = {found_by.hex: details for found_by, *details in bulk.select(_CONTACTS, digests, digests)}
    barred = {digest.hex: is_opted_out for digest, is_opted_out in bulk.select(_BARRED, digests)}
    distinct: dict[object, Person] = {}
    for person in people:
        if person.digest in barred:
            person.is_barred, person.is_opted_out = True, barred[person.digest]
        if details := stored.get(person.digest):
            person.contact_id, digest, country, person.name, person.tags, fields, *consent = details
            person.digest, person.place, person.fields = digest.hex, Place(country, ""), json.loads(fields)
            person.opt_in_source, person.declined_at, person.updated_at, retired_at = consent
            person.opted_in_at = None
            person.is_barred |= retired_at is not None
        first = distinct.setdefault(person.digest, person)
        if first is not person:
            first.record.absorb(person.record)
            first.rows += person.rows
    for person in distinct.values():
        if exported := person.record.exported:
            person.is_opted_out |= exported.opted_out_at is not None
            person.is_barred |= exported.stops_messages or bool(exported.retired_at and not person.contact_id)
    return list(distinct.values())


def apply_answer(person: Person, job: Import, now: datetime) -> ConsentAction | None:
    """The line for the ledger, if their consent changes. Opt-outs are kept elsewhere, beyond an import's reach."""
    answer, exported = person.record.answer, person.record.exported
    if answer == Answer.NO:
        if person.declined_at and not person.opt_in_source:
            return None
        person.opt_in_source, person.declined_at = "", (exported and exported.declined_at) or now
        return ConsentAction.DECLINED
    vouched_for = answer == Answer.UNKNOWN and job.opt_in_source and not person.declined_at
    if person.opt_in_source or not (answer == Answer.YES or vouched_for):
        return None
    source = job.own_yes_source
    if exported and exported.opt_in_source:
        # An old export does not outweigh a "no" that came after it.
        if person.declined_at and not (exported.opted_in_at and exported.opted_in_at > person.declined_at):
            return None
        source, person.opted_in_at = exported.opt_in_source, exported.opted_in_at
    person.opt_in_source, person.declined_at = source, None
    return ConsentAction.OPTED_IN


def apply_details(person: Person, keys: dict[str, str], changes: Changes, *, keep_name: bool) -> bool:
    """Whether anything changed, which is then noted in `changes`. `keys` maps headings to the fields' keys."""
    record, changed = person.record, False
    if record.name and record.name != person.name and not keep_name:
        changes["name"], person.name, changed = [person.name, record.name], record.name, True
    room = max(0, MAX_TAGS - len(person.tags))
    if record.tags and (added := [tag for tag in dict.fromkeys(record.tags) if tag not in person.tags][:room]):
        changes["tags"], person.tags, changed = changes.get("tags", []) + added, person.tags + added, True
    if record.other_phones:
        known = str(record.fields.get(OTHER_PHONES) or person.fields.get(keys[OTHER_PHONES]) or "").split(", ")
        others = [phone for phone in dict.fromkeys(known + record.other_phones) if phone]
        record.fields[OTHER_PHONES] = ", ".join(others[:_MAX_OTHER_PHONES])
    for heading, value in record.fields.items():
        key = keys[heading]
        before = person.fields.get(key)
        # 12.5 and "12.5" are one number.
        if before is None or str(before) != str(value):
            noted = changes.setdefault("fields", {})
            noted[key], person.fields[key], changed = [noted[key][0] if key in noted else before, value], value, True
    return changed


def give_name_and_tags(person: Person) -> None:
    """With `give_fields`, the same for somebody new: there is nothing to compare or to note."""
    person.name, person.tags = person.record.name, list(dict.fromkeys(person.record.tags))[:MAX_TAGS]


def give_fields(person: Person, keys: dict[str, str]) -> None:
    if person.record.other_phones:
        apply_details(person, keys, {}, keep_name=True)
    else:
        person.fields = {keys[heading]: value for heading, value in person.record.fields.items()}


def given_opt_in(person: Person) -> Changes:
    return {"opt_in": [person.opt_in_source, person.opted_in_at.isoformat() if person.opted_in_at else None]}


def count(job: Import, person: Person, could_receive: bool | None) -> None:
    """`could_receive` is what an earlier chunk counted them as, or None if this is the first sight of them."""
    if could_receive is None:
        job.created += person.contact_id is None
        job.updated += person.contact_id is not None
        job.opted_out += person.is_opted_out
    job.duplicates += person.rows - (could_receive is None)
    job.can_receive += person.can_receive - bool(could_receive)
