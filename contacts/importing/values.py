"""Amounts as people write them, and the survey that settles how a column writes its amounts or dates."""

import re
from decimal import Decimal

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_decimal_symbol

from contacts.importing import vocabulary
from contacts.importing.cells import Answer, is_placeholder, read_answer
from contacts.importing.dates import DAY_COUNT, YEAR_FIRST, both_readings, read_date
from contacts.importing.layout import Column
from contacts.importing.vocabulary import fold
from contacts.phones import plain_digits

MONTH_FIRST_COUNTRIES = {"US", "PH", "PR", "GU", "VI", "AS", "MP", "FM", "MH"}

_CURRENCY = r"(?:[A-Z]{0,2}[$€£₹₦₺₱¥₪฿]|Rs\.?|Rp\.?|RM|USD|EUR|GBP|INR|AED|SAR|BRL|MXN|NGN|IDR|ARS|KES|ZAR)"
_AMOUNT = re.compile(rf"([-−]?){_CURRENCY}? ?([-−]?)((?:0(?!\d)|[1-9])[\d.,' ’]{{0,24}}?) ?{_CURRENCY}?")
_PLAIN_AMOUNT = re.compile(r"[1-9][0-9]{0,14}(\.[0-9]{2})?")
_EXPONENT = re.compile(r"-?\d\.\d{1,15}E[+-]0?\d", re.I)
_DIGITS_BY_MARK = {
    ".": re.compile(r"(\d{1,15}|[1-9]\d{0,2}(?:[,' ’]\d{2,3})*[,' ’]\d{3})(?:\.(\d+))?"),
    ",": re.compile(r"(\d{1,15}|[1-9]\d{0,2}(?:[.' ’]\d{3})+)(?:,(\d+))?"),
}


def read_value(cell: str, column: Column) -> str | int | None:
    """The cell as its column's date, number or yes-or-no; None if it is not one."""
    if column.kind == "date":
        return read_date(cell, column.day_first)
    if column.kind == "number":
        return read_amount(cell, column.decimal_mark)
    return {Answer.YES: True, Answer.NO: False}.get(read_answer(cell))


def read_amount(cell: str, decimal_mark: str) -> int | str | None:
    """A whole number, or a decimal as text so that no penny is lost; None if it is not a number."""
    if plain := _PLAIN_AMOUNT.fullmatch(cell):
        return int(cell) if not plain[1] else cell if decimal_mark == "." else None
    if _EXPONENT.fullmatch(cell):
        cell, decimal_mark = f"{Decimal(cell):f}", "."
    amount = _AMOUNT.fullmatch(plain_digits(cell))
    digits = amount and _DIGITS_BY_MARK[decimal_mark].fullmatch(amount[3])
    if not amount or not digits:
        return None
    whole = ("-" if amount[1] or amount[2] else "") + re.sub(r"\D", "", digits[1])
    return f"{whole}.{digits[2]}" if digits[2] not in (None, "0") else int(whole)


class ColumnSurvey:
    """Sees every value of a column, since the one that settles its date order may be the last."""

    def __init__(self, column: Column, country: str) -> None:
        self.column, self.country = column, country
        self.values = self.dates = self.only_day_first = self.only_month_first = 0
        self.marks = set() if vocabulary.IDENTIFIER.search(fold(column.key)) else {".", ","}
        self.is_headed_as_date = bool(vocabulary.DATE.search(fold(column.heading)))
        self.date_doubt = self.amount_doubt = (0, "")

    @property
    def is_plain_text(self) -> bool:
        return not self.marks and self.values > 500 and self.dates * 4 < self.values

    def see(self, row: int, cell: str) -> None:
        if not cell:
            return
        self.column.has_values = True
        if is_placeholder(cell):
            return
        self.values += 1
        if self.is_headed_as_date and DAY_COUNT.fullmatch(cell):
            self.dates += 1
            return
        if cell.isdecimal() and len(cell) < 10 and (cell[0] != "0" or cell == "0"):
            return
        if self.marks == {"."} and "." in cell and _PLAIN_AMOUNT.fullmatch(cell):
            return
        if self.marks:
            readings = {mark: read_amount(cell, mark) for mark in self.marks}
            self.marks = {mark for mark, value in readings.items() if value is not None and not _is_reference(cell)}
            if len(self.marks) == 2 and readings["."] != readings[","] and not self.amount_doubt[0]:
                self.amount_doubt = (row, cell)
        if not self.marks and len(cell) < 50:
            self._see_date(row, cell)

    def _see_date(self, row: int, cell: str) -> None:
        if YEAR_FIRST.fullmatch(cell):
            self.dates += 1
        elif both := both_readings(cell):
            self.dates += 1
            day_first, month_first = both
            self.only_day_first += bool(day_first and not month_first)
            self.only_month_first += bool(month_first and not day_first)
            if day_first and month_first and day_first != month_first and not self.date_doubt[0]:
                self.date_doubt = (row, cell)

    def conclude(self) -> None:
        column = self.column
        column.day_first = self.country not in MONTH_FIRST_COUNTRIES
        if self.marks and self.values > self.dates:
            column.kind = "number"
            column.decimal_mark = min(self.marks) if len(self.marks) == 1 else _usual_decimal_mark(self.country)
            if len(self.marks) == 2:
                column.doubt_row, column.doubt = self.amount_doubt
        elif self.dates * 2 > self.values:
            column.kind = "date"
            if self.only_day_first != self.only_month_first:
                column.day_first = self.only_day_first > self.only_month_first
            if bool(self.only_day_first) == bool(self.only_month_first):
                column.doubt_row, column.doubt = self.date_doubt


def _is_reference(cell: str) -> bool:
    """Nobody adds up ten-digit numbers: they are ids."""
    return len(cell) >= 10 and cell.isdecimal()


def _usual_decimal_mark(country: str) -> str:
    language = get_global("likely_subtags").get(f"und_{country}", "en").partition("_")[0]
    try:
        return "," if get_decimal_symbol(Locale.parse(f"{language}_{country}")) == "," else "."
    except (UnknownLocaleError, ValueError):
        return "."
