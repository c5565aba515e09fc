"""Storing the people of one chunk: contacts, places on the list, the ledger, and what undoing will need."""

import json

from django.utils import timezone

from contacts import events
from contacts.importing import bulk, copying, merging
from contacts.importing.cells import Answer
from contacts.importing.copying import Cells, Copy
from contacts.importing.merging import Changes, Person
from contacts.importing.models import Import, ImportedContact
from contacts.importing.newcomers import Newcomers, ledger_cells
from contacts.models import ConsentAction, ConsentRecord, Contact, Route, SourceMember

_IMPORTED = """
    SELECT contact_id, id, answer, can_receive, gave_name, gave_opt_in, changes FROM contacts_importedcontact
    WHERE contact_id = ANY(%s::bigint[]) AND job_id + 0 = %s
"""


class Writer:
    def __init__(self, job: Import, keys: dict[str, str]) -> None:
        self.job, self.keys, self.now = job, keys, timezone.now()
        # What is left to send to PostgreSQL.
        self.copies: list[Copy] = []
        self.ledger_lines: list[tuple[int, str]] = []
        self.new_tags: dict[int, list[str]] = {}

    def create(self, people: list[Person], newcomers: Newcomers) -> None:
        job, now, ids = self.job, self.now, copying.new_ids(Contact, len(people))
        for person, pk in zip(people, ids, strict=True):
            merging.give_fields(person, self.keys)
            merging.count(job, person, None)
            person.contact_id = pk
            self._note_new_tags(person, 0)
        positions = [newcomers.positions[person.digest] for person in people]
        contacts = copying.write_out(Contact, id=ids, fields=[person.fields for person in people])
        whose = copying.write_out(SourceMember, contact_id=ids)
        counted = copying.write_out(ImportedContact, can_receive=[person.can_receive for person in people])
        entry = {"job_id": job.pk, "is_new": True, "joined_list": True, "written_at": now}
        self.copies += [
            copying.prepare(Contact, contacts, newcomers.contacts.at(positions), created_at=now, updated_at=now),
            copying.prepare(SourceMember, whose, source_id=job.source_id, joined_at=now),
            copying.prepare(ImportedContact, whose, counted, newcomers.entries.at(positions), **entry),
        ]
        self._add_to_ledger(newcomers.ledger.at(positions), [newcomers.actions[position] for position in positions])

    def update(self, people: list[Person]) -> None:
        if not people:
            return
        ids = [person.contact_id or 0 for person in people]
        seen = {pk: rest for pk, *rest in bulk.select(_IMPORTED, bulk.array(ids), self.job.pk)}
        members = [{"contact_id": pk} for pk in ids]
        shared = {"source_id": self.job.source_id, "joined_at": self.now}
        joined = set(bulk.insert(SourceMember, members, on_conflict="DO NOTHING", returning="contact_id", **shared))
        actions, changed, redated, first_entries, later_entries = [], [], [], [], []
        for person in people:
            first_sight = (None, person.record.answer, None, False, False, None)
            entry_id, answer, could_receive, gave_name, gave_opt_in, noted = seen.get(person.contact_id, first_sight)
            changes: Changes = json.loads(noted) if noted else {}
            changes.setdefault("updated_at", str(person.updated_at))
            person.record.answer = max(person.record.answer, Answer(answer))
            declined_at, tags_before = person.declined_at, len(person.tags)
            action = merging.apply_answer(person, self.job, self.now)
            actions.append(action)
            if action == ConsentAction.OPTED_IN and declined_at:
                changes["declined_at"] = str(declined_at)
            if action == ConsentAction.OPTED_IN and person.record.exported:
                changes |= merging.given_opt_in(person)
            if action == ConsentAction.DECLINED or person.opted_in_at:
                redated.append({"id": person.contact_id, "opted_in_at": person.opted_in_at})
            if merging.apply_details(person, self.keys, changes, keep_name=gave_name) or action:
                person.updated_at = self.now
                changed.append({"id": person.contact_id, "updated_at": self.now} | _details(person))
            self._note_new_tags(person, tags_before)
            merging.count(self.job, person, could_receive)
            gave_opt_in = gave_opt_in or action == ConsentAction.OPTED_IN
            entry = _entry(person, gave_name=gave_name or bool(person.record.name), gave_opt_in=gave_opt_in)
            entry |= {"changes": changes, "written_at": person.updated_at}
            if entry_id:
                later_entries.append(entry | {"id": entry_id})
            else:
                first_entries.append(entry | {"joined_list": (person.contact_id,) in joined})
        bulk.update(Contact, changed)
        bulk.update(Contact, redated)
        bulk.update(ImportedContact, later_entries)
        bulk.insert(ImportedContact, first_entries, job_id=self.job.pk, is_new=False)
        self._add_to_ledger(ledger_cells(self.job, people, actions), actions)

    def finish(self) -> None:
        for copy in self.copies:
            copy.send()
        events.announce_consent(self.ledger_lines, in_bulk=True)
        events.announce_tags_in_bulk(self.new_tags)

    def _add_to_ledger(self, cells: Cells, actions: list[ConsentAction | None]) -> None:
        changed = [position for position, action in enumerate(actions) if action]
        ids = copying.new_ids(ConsentRecord, len(changed))
        self.ledger_lines += zip(ids, filter(None, actions), strict=True)
        shared = {"route": Route.IMPORT, "recorded_by": self.job.requested_by, "recorded_at": self.now}
        numbers = copying.write_out(ConsentRecord, id=ids)
        self.copies.append(copying.prepare(ConsentRecord, numbers, cells.at(changed), **shared))

    def _note_new_tags(self, person: Person, earlier: int) -> None:
        if person.contact_id and len(person.tags) > earlier:
            self.new_tags[person.contact_id] = person.tags[earlier:]


def _details(person: Person) -> bulk.Values:
    return {name: getattr(person, name) for name in ("name", "tags", "fields", "opt_in_source", "declined_at")}


def _entry(person: Person, *, gave_name: bool, gave_opt_in: bool) -> bulk.Values:
    return {
        "contact_id": person.contact_id,
        "answer": person.record.answer,
        "can_receive": person.can_receive,
        "gave_name": gave_name,
        "gave_opt_in": gave_opt_in,
    }
