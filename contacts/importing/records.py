"""Turns a row into a person, or into the reason why it is not one."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from contacts.importing import vocabulary as words
from contacts.importing.cells import Answer, is_placeholder, read_answer, read_country, read_phones, read_tags
from contacts.importing.layout import NAME_USES, Column, Layout, Use, is_order_export
from contacts.importing.values import read_amount, read_value
from contacts.importing.vocabulary import fold
from contacts.phones import PROBLEMS, InvalidPhone, Phone, plain_digits

_NUMBER_IN_TEXT = re.compile(r"[+(]*\d[\d\s().\-]{5,}\d")
# Of one row's answers: a "yes" does not count beside an "Unsubscribed" that we cannot read.
_WARIEST_FIRST = [Answer.NO, Answer.UNCLEAR, Answer.YES, Answer.UNKNOWN]
_BAD_VALUES = {
    "date": ("invalid_date", "There is no such date"),
    "number": ("invalid_value", "This is not a number"),
    "boolean": ("invalid_value", "This is neither yes nor no"),
}


class Problem(NamedTuple):
    row: int
    value: str
    cause: str
    message: str
    column: str = ""


@dataclass(slots=True)
class ExportedConsent:
    """What our own export says beyond a yes or a no."""

    opt_in_source: str
    opted_in_at: datetime | None = None
    opted_out_at: datetime | None = None
    declined_at: datetime | None = None
    blocked_at: datetime | None = None
    review_since: datetime | None = None
    retired_at: datetime | None = None

    @property
    def stops_messages(self) -> bool:
        return bool(self.opted_out_at or self.blocked_at or self.review_since)

    def absorb(self, later: "ExportedConsent") -> None:
        for stop in ("opted_out_at", "declined_at", "blocked_at", "review_since", "retired_at"):
            setattr(self, stop, getattr(self, stop) or getattr(later, stop))


@dataclass(slots=True)
class Record:
    row: int
    # Or, in our own export only, a user id.
    phone: str
    name: str = ""
    answer: Answer = Answer.UNKNOWN
    other_phones: list[str] = field(default_factory=list)
    tags: tuple[str, ...] = ()
    fields: dict[str, str | int | float] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    exported: ExportedConsent | None = None

    def absorb(self, later: "Record") -> None:
        """Takes in a later row about the same person."""
        self.name = self.name or later.name
        self.answer = max(self.answer, later.answer)
        self.other_phones = list(dict.fromkeys(self.other_phones + later.other_phones))
        self.tags = tuple(dict.fromkeys(self.tags + later.tags))
        self.fields |= later.fields
        if self.exported and later.exported:
            self.exported.absorb(later.exported)


class _PhoneColumn(NamedTuple):
    position: int
    heading: str
    label: int | None
    countries: list[int]
    is_address: bool
    is_shipping: bool


class RowReader:
    def __init__(self, layout: Layout, country: str) -> None:
        self.layout, self.country = layout, country
        self.headings = [fold(column.heading) for column in layout.columns]
        self.by_use = {use: [i for i, column in enumerate(layout.columns) if column.use == use] for use in Use}
        self.countries, self.tags = self.by_use[Use.COUNTRY], self.by_use[Use.TAGS]
        self.phones = [self._phone_column(position) for position in self.by_use[Use.PHONE]]
        self.phones.sort(key=lambda column: (column.is_shipping, column.is_address))
        self.names = [self.by_use[use] for use in NAME_USES]
        self.answers = [i for use in (Use.CONSENT, Use.OTHER_CONSENT, Use.REFUSAL) for i in self.by_use[use]]
        self.fields = [(position, layout.columns[position]) for position in self.by_use[Use.FIELD]]
        self.area_codes = [i for i in self.by_use[Use.FIELD] if words.AREA_CODE.fullmatch(self.headings[i])]
        self.companies = [i for i in self.by_use[Use.FIELD] if words.COMPANY.fullmatch(self.headings[i])]
        self.recipient_names = [
            i
            for i, heading in enumerate(self.headings)
            if words.SHIPPING.search(heading) and re.search(r"(?<!province )(?<!method )name", heading)
        ]
        self.statuses = {
            layout.columns[i].heading for i in self.by_use[Use.REFUSAL] if words.STATUS.search(self.headings[i])
        }
        self.is_orders = is_order_export(self.headings)
        self.order_totals = [i for i, heading in enumerate(self.headings) if heading == "total"]

    def read(self, row: int, cells: list[str]) -> Record | Problem | None:
        """None for a row that is neither a contact nor a mistake: a total, say, or an order’s second item."""
        extra = cells[len(self.headings) :]
        cells = cells + [""] * (len(self.headings) - len(cells))
        name = self._name(cells)
        phones, problems = self._phones(row, cells, name)
        if self.layout.header_row is None and len(self.headings) <= 3 and not (phones and name):
            name, phones, problems = self._as_free_text(cells, phones) or (name, phones, problems)
        if not phones:
            if self._is_not_about_anyone(cells, name):
                return None
            problems.sort(key=lambda problem: problem.cause != "lost_digits")
            return problems[0] if problems else Problem(row, "", "missing_phone", PROBLEMS["missing_phone"])
        record = Record(row, phones[0], name, other_phones=phones[1:])
        for problem in problems:
            if problem.cause != "not_a_number":
                record.warnings.append(problem._replace(message=f"A further number was left out. {problem.message}"))
        if record.phone.endswith("00000"):
            message = "This number ends in many zeros, so a spreadsheet may have rounded it. Check it before you send."
            record.warnings.append(Problem(row, record.phone, "suspect_rounded", message))
        if self.countries and (doubtful := self._unknown_country(cells)):
            message = f"We do not know this country, so the number was read as {record.phone}. Check that it is right."
            record.warnings.append(Problem(row, doubtful, "unknown_country", message))
        if extra:
            message = "This row has more cells than there are columns. The extra ones were left out."
            record.warnings.append(Problem(row, ", ".join(extra), "extra_cells", message))
        for position in self.tags:
            record.tags += self._tags(cells[position])
        if self.answers:
            answers = {self._answer(record, self.layout.columns[i], cells[i]) for i in self.answers}
            record.answer = min(answers, key=_WARIEST_FIRST.index)
        for position, column in self.fields:
            if cells[position]:
                self._add_field(record, column, cells[position])
        return record

    def _phone_column(self, position: int) -> _PhoneColumn:
        heading = self.headings[position]
        labels = [heading.replace("value", word) for word in ("label", "type") if "value" in heading]
        label = next((i for i, other in enumerate(self.headings) if other in labels), None)
        is_shipping = bool(words.SHIPPING.search(heading))
        # A dialling code says more than an address does, and the buyer's phone is not in the parcel's country.
        countries = sorted(
            self.countries,
            key=lambda i: (
                bool(words.SHIPPING.search(self.headings[i])) != is_shipping,
                "code" not in self.headings[i],
            ),
        )
        return _PhoneColumn(position, heading, label, countries, bool(words.ADDRESS.search(heading)), is_shipping)

    def _name(self, cells: list[str]) -> str:
        full, first, middle, last = [_first_filled(cells, positions) if positions else "" for positions in self.names]
        if not full:
            name = f"{first} {middle} {last}"
        elif first and not self.by_use[Use.LAST_NAME] and first not in full:
            name = f"{first} {middle} {full}"  # "Vorname" and "Name"
        elif last and not self.by_use[Use.FIRST_NAME] and last not in full:
            name = f"{full} {middle} {last}"  # "Nombre" and "Apellido"
        else:
            name = full
        return " ".join(name.split()) or " ".join(_first_filled(cells, self.companies).split())

    def _phones(self, row: int, cells: list[str], name: str) -> tuple[list[str], list[Problem]]:
        """The row's numbers, the one to message first."""
        found: list[tuple[Phone, _PhoneColumn]] = []
        problems = []
        for column in self.phones:
            cell = cells[column.position]
            if not cell or (column.is_shipping and self._is_a_gift(cells, name)):
                continue
            if column.label is not None and "fax" in cells[column.label].lower():
                continue
            own = [read_country(cells[position]) for position in column.countries]
            country = next(filter(None, own), self.country)
            phones, refused = read_phones(cell, country)
            if not phones and (area_code := _first_filled(cells, self.area_codes)):
                phones = read_phones(f"{area_code} {cell}", country)[0]
                refused = [] if phones else refused
            if len(self.phones) == len(phones) == 1 and not refused:
                return [phones[0].e164], []
            found += [(phone, column) for phone in phones]
            problems += [self._refusal(row, column, value, problem) for value, problem in refused]
        if len(found) > 1:
            found.sort(key=lambda pair: _rank(pair[0], pair[1], cells))
        return list(dict.fromkeys(phone.e164 for phone, _ in found)), problems

    def _tags(self, cell: str) -> tuple[str, ...]:
        return read_tags(cell)

    def _unknown_country(self, cells: list[str]) -> str:
        given = _first_filled(cells, self.countries)
        if is_placeholder(given) or any(read_country(cells[position]) for position in self.countries):
            return ""
        return "" if any(cells[column.position].startswith("+") for column in self.phones) else given

    def _refusal(self, row: int, column: _PhoneColumn, value: str, problem: InvalidPhone) -> Problem:
        return Problem(row, value, problem.cause, str(problem), self.layout.columns[column.position].heading)

    def _is_a_gift(self, cells: list[str], buyer: str) -> bool:
        recipient = fold(" ".join(cells[position] for position in self.recipient_names))
        return bool(recipient and buyer) and set(recipient.split()) != set(fold(buyer).split())

    def _as_free_text(self, cells: list[str], known: list[str]) -> tuple[str, list[str], list[Problem]] | None:
        """A pasted line such as "Asha 98765 43210", or one whose cells are in another order than the rest."""
        used = self.by_use[Use.PHONE] + self.by_use[Use.NAME]
        text = plain_digits(" , ".join(cells[position] for position in used))
        numbers = _NUMBER_IN_TEXT.findall(text)
        if re.search(r"\de\+?\d|@", text, re.IGNORECASE) or not numbers:
            return None
        phones = known or [phone.e164 for number in numbers for phone in read_phones(number, self.country)[0]]
        name = " ".join(re.sub(r"\b(?:p|tel):", "", _NUMBER_IN_TEXT.sub(" ", text)).split())
        name = name.strip(" ,;:/|-–") if re.search(r"[^\W\d]{2}", name) else ""
        return (name, list(dict.fromkeys(phones)), []) if phones and (name or not known) else None

    def _is_not_about_anyone(self, cells: list[str], name: str) -> bool:
        filled = [cell for cell in cells if cell]
        if not filled or not any(char.isalnum() for cell in filled for char in cell):
            return True
        phone_cells = [cells[column.position] for column in self.phones]
        if [fold(cell) for cell in phone_cells] == [column.heading for column in self.phones]:
            return True
        if any(
            sum(map(str.isdecimal, cell)) >= 7 for cell in phone_cells if cell != filled[0] or cell[0] in "+0123456789"
        ):
            return False
        if self.is_orders and not name and not any(phone_cells) and not _first_filled(cells, self.order_totals):
            return True
        is_lone_note = len(filled) == 1 and (
            filled[0].startswith("#") or (words.SUMMARY_ROW.match(fold(filled[0])) and re.search(r"[\d:]", filled[0]))
        )
        labels = [
            re.sub(r"( (?:geral|general|\d+))+$", "", fold(cell)) for cell in filled if not re.search(r"\d\d\d", cell)
        ]
        return bool(is_lone_note or (0 < len(labels) <= 3 and any(map(words.SUMMARY_ROW.fullmatch, labels))))

    def _answer(self, record: Record, column: Column, cell: str) -> Answer:
        answer = read_answer(cell, asks_for_refusal=column.use == Use.REFUSAL)
        if answer == Answer.UNCLEAR and column.heading in self.statuses:
            return Answer.UNKNOWN  # "Active", "New": only the status of having left says anything.
        if answer == Answer.UNCLEAR:
            message = "This is neither yes nor no, so the row was not taken as an opt-in. Write yes or no instead."
            record.warnings.append(Problem(record.row, cell, "unclear_consent", message, column.heading))
        return Answer.UNKNOWN if answer == Answer.YES and column.use == Use.OTHER_CONSENT else answer

    def _add_field(self, record: Record, column: Column, cell: str) -> None:
        if column.kind == "text":
            record.fields[column.key] = cell
            return
        value = read_value(cell, column)
        if value is not None:
            record.fields[column.key] = value
        elif not is_placeholder(cell):
            cause, what = _BAD_VALUES[column.kind]
            message = f"{what}, so “{column.heading}” was left as it was. Correct it and import the row again."
            record.warnings.append(Problem(record.row, cell, cause, message, column.heading))


def layout_warnings(layout: Layout) -> list[Problem]:
    """What was assumed about whole columns."""
    warnings = []
    for column in layout.columns:
        if column.use == Use.FIELD and column.doubt and column.kind == "date":
            order = "day first (day/month/year)" if column.day_first else "month first (month/day/year)"
            message = (
                f"The dates in “{column.heading}” can be read two ways. They were read {order}. "
                "If that is wrong, choose the other order in the preview, or write them as 2026-12-31."
            )
            warnings.append(Problem(column.doubt_row, column.doubt, "ambiguous_date", message, column.heading))
        elif column.use == Use.FIELD and column.doubt and column.kind == "number":
            message = (
                f"The numbers in “{column.heading}” can be read two ways. {column.doubt} was read as "
                f"{read_amount(column.doubt, column.decimal_mark)}. If that is wrong, write them with two decimals."
            )
            warnings.append(Problem(column.doubt_row, column.doubt, "ambiguous_number", message, column.heading))
        elif column.use == Use.OTHER_CONSENT:
            message = (
                f"“{column.heading}” may not be about offers on WhatsApp, so its “no” counts and its “yes” does not. "
                "If it is, say so in the preview, or name the column “WhatsApp opt-in”."
            )
            warnings.append(
                Problem(layout.header_row or 1, column.heading, "ambiguous_column", message, column.heading)
            )
    return warnings


def _first_filled(cells: list[str], positions: list[int]) -> str:
    for position in positions:
        if cells[position]:
            return cells[position]
    return ""


def _rank(phone: Phone, column: _PhoneColumn, cells: list[str]) -> tuple[bool, ...]:
    marks = column.heading if column.label is None else fold(cells[column.label])
    return not words.WHATSAPP.search(marks), not phone.is_mobile, column.is_address, not words.MOBILE.search(marks)
