"""The sample lists, and ways to read and import one."""

import io
import json
from dataclasses import dataclass, field
from pathlib import Path

from contacts.importing.layout import Layout
from contacts.importing.models import COUNTS
from contacts.importing.own_export import reader_for
from contacts.importing.reading import extract_rows, stored_rows
from contacts.importing.records import Problem, layout_warnings
from contacts.importing.running import advance_imports

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))["files"]


@dataclass
class ReadList:
    layout: Layout
    unread_sheets: list
    warnings: list
    people: dict = field(default_factory=dict)
    rows: dict = field(default_factory=dict)
    rejected: list = field(default_factory=list)

    @property
    def names(self):
        return {phone: person.name for phone, person in self.people.items()}


def read_list(path, country="IN"):
    stored = io.BytesIO()
    table = extract_rows(path, country, stored)
    result = ReadList(table.layout, table.unread_sheets, layout_warnings(table.layout))
    reader = reader_for(table.layout, country)
    stored.seek(0)
    for number, cells in stored_rows(stored, table.row_count, 2**30) if table.layout.has_phone else ():
        outcome = reader.read(number, cells)
        if isinstance(outcome, Problem):
            result.rejected.append(outcome)
        elif outcome:
            result.people.setdefault(outcome.phone, outcome).absorb(outcome)
            result.rows.setdefault(outcome.phone, []).append(number)
            result.warnings += outcome.warnings
    return result


def work_off():
    """What the worker does, until nothing is left."""
    while advance_imports():
        pass


def counts(job):
    job.refresh_from_db()
    return {name: getattr(job, name) for name in COUNTS if getattr(job, name)}
