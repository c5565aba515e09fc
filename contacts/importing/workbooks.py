"""Rows of an xlsx, xls or ods file.

calamine holds a whole sheet in memory, empty cells included, and a tiny file can describe billions of them. So it
runs in a process of its own (this module, as a program) whose memory and time are capped.
"""

import json
import resource
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from contacts.importing.cells import tidy_row
from contacts.importing.layout import SAMPLE_ROWS, detect_layout
from contacts.importing.limits import MAX_UNPACKED_BYTES, UnreadableFile, check_row
from crm.zips import members_of

MAX_MEMORY_BYTES = 2 * 2**30
MAX_CPU_SECONDS = 180
_SAVE_AS_CSV = "Save the sheet with your contacts as CSV and import that."
_DAMAGED = f"This file is damaged, or is not a spreadsheet. {_SAVE_AS_CSV}"


def is_workbook(start: bytes) -> bool:
    return start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_rows(path: Path, country: str, unread_sheets: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The first sheet with phone numbers. The names of further such sheets are added to `unread_sheets`."""
    _check_unpacked_size(path)
    command = [sys.executable, "-m", "contacts.importing.workbooks", str(path.resolve()), country]
    packages = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=packages, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as reader:
        try:
            for line in reader.stdout or ():
                match json.loads(line) if line.endswith(b"\n") else None:
                    case ["row", number, cells]:
                        yield number, cells
                    case ["unread", name]:
                        unread_sheets.append(name)
                    case ["refused", message]:
                        raise UnreadableFile(message)
            if reader.wait():
                raise UnreadableFile(f"This spreadsheet is too large to open, or is damaged. {_SAVE_AS_CSV}")
        finally:
            reader.kill()


def _check_unpacked_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with path.open("rb") as content:
        members = members_of(content)
    if members is None:
        raise UnreadableFile(_DAMAGED)
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise UnreadableFile(f"This spreadsheet unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB. {_SAVE_AS_CSV}")


def _write_contacts_sheet(path: Path, country: str) -> None:
    with path.open("rb") as file:  # Not by path: calamine would trust the file's extension.
        workbook = CalamineWorkbook.from_filelike(file)
    names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    chosen = first_filled = None
    for name in names:
        sheet = workbook.get_sheet_by_name(name)
        sample = list(islice(_filled_rows(sheet), SAMPLE_ROWS))
        if sample and first_filled is None:
            first_filled = sheet
        if sample and detect_layout(sample, country).has_phone:
            if chosen is None:
                chosen = sheet
            else:
                _write("unread", name)
    if best := chosen or first_filled:
        for number, cells in _filled_rows(best):
            _write("row", number, cells)


def _filled_rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    for number, values in enumerate(sheet.iter_rows() if sheet.height else (), start=1):
        if cells := tidy_row([_as_text(value) for value in values]):
            check_row(number, cells)
            yield number, cells


def _as_text(value: object) -> str:
    if isinstance(value, float):
        text = f"{value:.15g}"  # The digits that a spreadsheet keeps.
        return text + "0" if text[-4:-3] == "." else text  # 1.234 could be taken for a thousand and more.
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds").removesuffix("T00:00:00")
    return str(value).upper() if isinstance(value, bool) else str(value)


def _write(*message: object) -> None:
    sys.stdout.write(json.dumps(message) + "\n")


def _main(path: str, country: str) -> None:
    caps = {resource.RLIMIT_AS: MAX_MEMORY_BYTES, resource.RLIMIT_CPU: MAX_CPU_SECONDS, resource.RLIMIT_CORE: 0}
    for kind, cap in caps.items():
        with suppress(ValueError, OSError):  # Already lower, or macOS, which has no cap on address space.
            resource.setrlimit(kind, (cap, cap))
    try:
        _write_contacts_sheet(Path(path), country)
    except UnreadableFile as refusal:
        _write("refused", str(refusal))
    except PasswordError:
        _write("refused", "This spreadsheet has a password. Save a copy without one and import that.")
    except CalamineError:
        _write("refused", _DAMAGED)


if __name__ == "__main__":
    _main(*sys.argv[1:])
