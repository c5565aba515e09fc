"""Reading our own export. Its headings say exactly what each column holds, so nothing is guessed or tidied."""

from dataclasses import replace
from datetime import UTC, datetime

from contacts.export_format import CONSENT, HEADINGS, is_export_header, plain_heading, read_field_heading
from contacts.fields.values import convert
from contacts.identity import is_user_id
from contacts.importing.cells import Answer, is_placeholder, read_answer, stands_for_no_date
from contacts.importing.layout import Column, Layout, Row, Use
from contacts.importing.records import ExportedConsent, Problem, Record, RowReader
from contacts.tags import tags_from_text
from crm.api.fields import FIRST_YEAR

_USES = {"phone": Use.PHONE, "name": Use.NAME, "tags": Use.TAGS}
_USES |= dict.fromkeys(("marketing", "user_id", *CONSENT), Use.AS_EXPORTED)


def exact_row(cells: list[str]) -> list[str]:
    """Without the apostrophes that kept cells from running as formulas, up to the last cell that holds anything."""
    cells = [cell.strip().removeprefix("'") for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def as_own_export(layout: Layout, sample: list[Row]) -> Layout:
    """The detected layout, corrected if its header is ours. A column that somebody has added stays as detected."""
    header = next((cells for number, cells in sample if number == layout.header_row), [])
    if not is_export_header(header):
        return layout
    columns = list(layout.columns)
    for index, heading in enumerate(header):
        if plain_heading(heading) in HEADINGS:
            columns[index] = replace(columns[index], use=_USES.get(plain_heading(heading), Use.IGNORE))
        elif typed := read_field_heading(heading):
            columns[index] = replace(columns[index], use=Use.FIELD, heading=heading, field_name=typed[0])
    return replace(layout, columns=columns, is_own_export=True)


def restore_types(layout: Layout) -> None:
    """After the survey, which goes by the values. It is still needed for dates that a spreadsheet has rewritten."""
    for column in layout.columns:
        if column.field_name and (typed := read_field_heading(column.heading)):
            column.doubt = column.doubt if column.kind == typed[1] == "date" else ""
            column.kind = typed[1]


def reader_for(layout: Layout, country: str) -> RowReader:
    return (_ExportReader if layout.is_own_export else RowReader)(layout, country)


class _ExportReader(RowReader):
    def __init__(self, layout: Layout, country: str) -> None:
        super().__init__(layout, country)
        self.exported = {plain_heading(layout.columns[i].heading): i for i in self.by_use[Use.AS_EXPORTED]}

    def read(self, row: int, cells: list[str]) -> Record | Problem | None:
        record = super().read(row, cells)
        if isinstance(record, Record):
            self._add_consent(record, {name: "".join(cells[i : i + 1]) for name, i in self.exported.items()})
        return record

    def _add_consent(self, record: Record, given: dict[str, str]) -> None:
        times = {name: _time(given.get(name, "")) for name in CONSENT if name != "opt_in_source"}
        now, marketing = datetime.now(UTC), given.get("marketing", "")
        # What stops messages counts even if its date cannot be read.
        filled = {name for name, cell in given.items() if not is_placeholder(cell) and not stands_for_no_date(cell)}
        stops = {name: at or now for name, at in times.items() if name in filled}
        record.exported = ExportedConsent(
            given.get("opt_in_source", ""), **stops | {"opted_in_at": times["opted_in_at"]}
        )
        answer = read_answer(marketing)
        if marketing.lower() == "opted_out":
            record.exported.opted_out_at = record.exported.opted_out_at or now
            answer = Answer.YES if record.exported.opt_in_source else Answer.UNKNOWN
        if answer == Answer.UNKNOWN:
            # We know that they have no opt-in, so the importer's word for the whole list does not cover them.
            answer = Answer.NO if record.exported.declined_at else Answer.UNCLEAR
        record.answer = max(record.answer, answer) if record.answer != Answer.UNKNOWN else answer

    def _name(self, cells: list[str]) -> str:
        full, *parts = self.names
        return cells[full[0]] if len(full) == 1 and not any(parts) else super()._name(cells)

    def _phones(self, row: int, cells: list[str], name: str) -> tuple[list[str], list[Problem]]:
        phones, problems = super()._phones(row, cells, name)
        user_id = cells[self.exported["user_id"]] if "user_id" in self.exported else ""
        return ([user_id], []) if not phones and not problems and is_user_id(user_id) else (phones, problems)

    def _tags(self, cell: str) -> tuple[str, ...]:
        return tuple(tags_from_text(cell))

    def _add_field(self, record: Record, column: Column, cell: str) -> None:
        if column.field_name and (value := convert(cell, column.kind)) is not None:
            record.fields[column.key] = value
        else:
            super()._add_field(record, column, cell)


def _time(cell: str) -> datetime | None:
    if (text := convert(cell, "date")) is None:
        return None
    at = datetime.fromisoformat(str(text))
    # Other systems write the year 1 for "never", and west of Greenwich that cannot even be shown.
    if at.year < FIRST_YEAR:
        return None
    return min(at if at.tzinfo else at.replace(tzinfo=UTC), datetime.now(UTC)).astimezone(UTC)
