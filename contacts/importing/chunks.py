"""One chunk of rows: read outside any lock, then either counted for the preview or written."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils import timezone

from contacts.fields.definitions import define_fields, fields_by_name
from contacts.importing import bulk, merging
from contacts.importing.cells import Answer
from contacts.importing.layout import OTHER_PHONES, Layout, Use
from contacts.importing.merging import Person
from contacts.importing.models import Import, ImportProblem, PreviewedPerson, Stage
from contacts.importing.newcomers import Newcomers
from contacts.importing.own_export import reader_for
from contacts.importing.reading import stored_rows
from contacts.importing.records import Problem, Record, RowReader, layout_warnings
from contacts.importing.stops import write_stops
from contacts.importing.writing import Writer
from contacts.models import MAX_NAME_LENGTH, MAX_TAG_LENGTH, FieldType, Source
from contacts.tags import MAX_TAGS
from contacts.traces.leaving import erased_since_upload

_MAX_CHUNK_BYTES = 2**20
_MAX_QUOTED_LENGTH = 200
_EXPORT_KEEPS_ITS_CONSENT = (
    "This file is an export of contacts, so those who had no opt-in still have none. "
    "If they have agreed since, write yes in their “marketing” column."
)

_PREVIEWED = """
    SELECT person, answer, can_receive FROM contacts_previewedperson WHERE job_id = %s AND person = ANY(%s::bigint[])
"""


@dataclass
class Chunk:
    rows: int
    end: int
    people: list[Person] = field(default_factory=list)
    rejections: list[tuple[Problem, list[str]]] = field(default_factory=list)
    warnings: list[tuple[Problem, str]] = field(default_factory=list)
    newcomers: Newcomers | None = None


def row_reader(job: Import) -> RowReader:
    """A field that exists already keeps its type, whatever the column looks like."""
    layout = Layout.from_json(job.layout)
    types = {name: definition.type for name, definition in fields_by_name().items()}
    for column in layout.columns:
        column.kind = types.get(column.key.casefold(), column.kind)
    return reader_for(layout, job.country)


def read_chunk(job: Import, reader: RowReader, offset: int, size: int) -> Chunk:
    with job.rows_file.open() as file:
        file.seek(offset)
        rows = stored_rows(file, size, _MAX_CHUNK_BYTES)
        chunk = Chunk(len(rows), file.tell())
    records = []
    for number, cells in rows:
        outcome = reader.read(number, cells)
        if isinstance(outcome, Problem):
            chunk.rejections.append((outcome, cells))
        elif outcome:
            _cut_to_fit(outcome)
            chunk.warnings += [(warning, outcome.phone) for warning in outcome.warnings]
            records.append(outcome)
    chunk.people = merging.people_in(records, job.workspace_id)
    if job.stage == Stage.IMPORTING:
        chunk.newcomers = Newcomers(job, chunk.people)
    return chunk


def first_records(job: Import, count: int) -> list[Record]:
    reader = row_reader(job)
    with job.rows_file.open() as file:
        outcomes = [reader.read(*row) for row in stored_rows(file, count * 10, _MAX_CHUNK_BYTES)]
    return [outcome for outcome in outcomes if isinstance(outcome, Record)][:count]


def note_assumptions(job: Import, reader: RowReader) -> None:
    """The warnings about the file as a whole."""
    warnings = layout_warnings(reader.layout) + [
        Problem(1, name, "unread_sheet", f"The sheet “{name}” has numbers too, but was not read. Import it on its own.")
        for name in job.unread_sheets
    ]
    if reader.layout.is_own_export and job.opt_in_source:
        warnings.append(Problem(1, "none", "ambiguous_column", _EXPORT_KEEPS_ITS_CONSENT, "marketing"))
    _store_problems(job, Chunk(0, 0, warnings=[(warning, "") for warning in warnings]), {})


def preview_chunk(job: Import, chunk: Chunk) -> None:
    people = {p.contact_id or -int(p.digest[:15], 16): p for p in merging.with_stored_details(chunk.people)}
    seen = {key: rest for key, *rest in bulk.select(_PREVIEWED, job.pk, bulk.array(list(people)))}
    now, rows = timezone.now(), []
    for key, person in people.items():
        answer, could_receive = seen.get(key, (person.record.answer, None))
        person.record.answer = max(person.record.answer, Answer(answer))
        merging.apply_answer(person, job, now)
        merging.count(job, person, could_receive)
        rows.append({"person": key, "answer": person.record.answer, "can_receive": person.can_receive})
    replace = "(job_id, person) DO UPDATE SET answer = excluded.answer, can_receive = excluded.can_receive"
    bulk.insert(PreviewedPerson, rows, on_conflict=replace, job_id=job.pk)
    _store_problems(job, chunk, {})


def write_chunk(job: Import, reader: RowReader, chunk: Chunk, before_inserting: Callable[[], object]) -> None:
    """Call under lock_workspace(), which is what keeps a contact from appearing between the look-up and the insert.

    From `before_inserting` on, most of the work is PostgreSQL's, so Python is free for something else.
    """
    newcomers = chunk.newcomers or Newcomers(job, chunk.people)
    _leave_out_erased(job, chunk)
    people = merging.with_stored_details(chunk.people)
    if people:
        job.source = job.source or Source.objects.get_or_create(name=job.list_name)[0]
        writer = Writer(job, _field_keys(reader.layout, people))
        writer.create([person for person in people if person.contact_id is None], newcomers)
        writer.update([person for person in people if person.updated_at is not None])
        before_inserting()
        writer.finish()
        write_stops(job, people)
    ids_by_digest = {person.digest: person.contact_id for person in people} if chunk.warnings else {}
    _store_problems(job, chunk, {person.record.phone: ids_by_digest.get(person.digest) for person in chunk.people})


def _leave_out_erased(job: Import, chunk: Chunk) -> None:
    if erased := erased_since_upload(job, [person.digest for person in chunk.people]):
        gone = [person for person in chunk.people if person.digest in erased]
        write_stops(job, gone)
        phones = {person.record.phone for person in gone}
        chunk.people = [person for person in chunk.people if person.digest not in erased]
        chunk.warnings = [(warning, phone) for warning, phone in chunk.warnings if phone not in phones]


def _field_keys(layout: Layout, people: list[Person]) -> dict[str, str]:
    """Defines every field with the first chunk, so that one too many fails the import before it has begun."""
    columns = [column for column in layout.columns if column.use == Use.FIELD]
    wanted = {column.key: FieldType(column.kind) for column in columns if column.has_values or column.field_name}
    if any(person.record.other_phones for person in people):
        wanted.setdefault(OTHER_PHONES, FieldType.TEXT)
    return {heading: definition.key for heading, definition in define_fields(wanted).items()}


def _cut_to_fit(record: Record) -> None:
    if len(record.name) > MAX_NAME_LENGTH:
        message = f"This name was cut to {MAX_NAME_LENGTH} characters. Shorten it on the contact's page."
        record.warnings.append(Problem(record.row, record.name, "long_value", message))
        record.name = record.name[:MAX_NAME_LENGTH]
    if len(record.tags) > MAX_TAGS:
        message = f"A contact can have {MAX_TAGS} tags, so the rest were left out. Keep this column as a field instead."
        record.warnings.append(Problem(record.row, record.tags[MAX_TAGS], "long_value", message))
        record.tags = record.tags[:MAX_TAGS]
    if overlong := [tag for tag in record.tags if len(tag) > MAX_TAG_LENGTH]:
        message = f"A tag has at most {MAX_TAG_LENGTH} characters, so this one was left out. Shorten it."
        record.warnings.append(Problem(record.row, overlong[0], "long_value", message))
        record.tags = tuple(tag for tag in record.tags if len(tag) <= MAX_TAG_LENGTH)


def _store_problems(job: Import, chunk: Chunk, contact_ids: dict[str, int | None]) -> None:
    def quoted(problem: Problem) -> bulk.Values:
        return problem._asdict() | {"value": problem.value[:_MAX_QUOTED_LENGTH]}

    rejections = [quoted(problem) | {"cells": cells} for problem, cells in chunk.rejections]
    warnings = [quoted(problem) | {"contact_id": contact_ids.get(phone)} for problem, phone in chunk.warnings]
    bulk.insert(ImportProblem, rejections, job_id=job.pk, is_rejection=True)
    bulk.insert(ImportProblem, warnings, job_id=job.pk, is_rejection=False)
    job.rejected += len(rejections)
    job.warned += len(warnings)
