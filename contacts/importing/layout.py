"""Finds a table's header, and what each of its columns holds."""

import re
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import chain, count
from typing import Any, Self

from contacts.export_format import is_export_header
from contacts.importing import vocabulary as words
from contacts.importing.cells import Answer, read_answer, read_country, read_phones
from contacts.importing.vocabulary import fold
from contacts.phones import plain_digits

SAMPLE_ROWS = 300
MAX_HEADING_LENGTH = 100
# Headings that we write ourselves, and so meet again: the field for further numbers, and in the file of rejected rows.
OTHER_PHONES = "Other phones"
REJECTED_HEADINGS = ("Row in the original file", "What to correct")
_HEADER_WITHIN = 50
_BARE_NUMBER = re.compile(r"(?:p:|tel:)?[\d\s()+./,;|:\-‐-―]{7,}|\d[.,]\d+e\+?\d+", re.IGNORECASE)
_DATE_OR_AMOUNT = re.compile(r"(?:\d{4}([./-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2(?:\d\d){1,2})(?: .*)?|\d{1,6}[.,]\d\d")

Row = tuple[int, list[str]]


class Use(StrEnum):
    PHONE = "phone"
    NAME = "name"
    FIRST_NAME = "first_name"
    MIDDLE_NAME = "middle_name"
    LAST_NAME = "last_name"
    COUNTRY = "country"
    TAGS = "tags"
    CONSENT = "consent"
    OTHER_CONSENT = "other_consent"
    REFUSAL = "refusal"
    AS_EXPORTED = "as_exported"
    FIELD = "field"
    IGNORE = "ignore"


NAME_USES = (Use.NAME, Use.FIRST_NAME, Use.MIDDLE_NAME, Use.LAST_NAME)


@dataclass
class Column:
    heading: str
    use: str
    examples: list[str] = field(default_factory=list)
    # The rest is filled in by the survey of the whole file.
    has_values: bool = False
    kind: str = "text"
    day_first: bool = True
    decimal_mark: str = "."
    # A value that reads two ways, and its row, when nothing in the column settles which is meant.
    doubt: str = ""
    doubt_row: int = 0
    # In our own export, the heading without its type.
    field_name: str = ""

    @property
    def key(self) -> str:
        return self.field_name or self.heading


@dataclass
class Layout:
    header_row: int | None
    first_row: int
    columns: list[Column]
    is_own_export: bool = False

    @property
    def has_phone(self) -> bool:
        return any(column.use == Use.PHONE for column in self.columns)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        columns = [Column(**column) for column in data["columns"]]
        return cls(data["header_row"], data["first_row"], columns, data.get("is_own_export", False))


def detect_layout(sample: list[Row], country: str) -> Layout:
    """`sample` is the file's first rows that hold anything."""
    header = _find_header(sample, country)
    start = _first_data_row(sample, country) if header is None else header + 1
    headings = [] if header is None else sample[header][1]
    body = [cells for _, cells in sample[start:]]
    width = max(map(len, [headings, *body]))
    headings = [" ".join(heading.split())[:MAX_HEADING_LENGTH] for heading in headings] + [""] * (width - len(headings))
    values = [[cells[index] for cells in body if index < len(cells) and cells[index]] for index in range(width)]
    folded = [fold(heading) for heading in headings]
    uses = [_use_by_heading(heading, cells, country) for heading, cells in zip(folded, values, strict=True)]
    _weigh_against_each_other(uses, folded)
    _fill_in_by_content(uses, folded, values, country)
    columns = [
        Column(heading, use, [value[:60] for value in list(dict.fromkeys(cells))[:3]])
        for heading, use, cells in zip(_distinct(headings), uses, values, strict=True)
    ]
    if header is None:
        return Layout(None, sample[start][0], columns)
    return Layout(sample[header][0], sample[header][0] + 1, columns)


def is_order_export(headings: list[str]) -> bool:
    return any(words.LINE_ITEM.search(heading) for heading in headings)


def _find_header(sample: list[Row], country: str) -> int | None:
    top = [cells for _, cells in sample[:_HEADER_WITHIN]]
    with_numbers = [index for index, cells in enumerate(top) if any(map(_is_bare_number, cells))]
    first_number = min(with_numbers, default=len(top))
    width = len(top[with_numbers[len(with_numbers) // 2]]) if with_numbers else 1
    best, best_score = None, (0, 0)
    for index, cells in enumerate(top):
        filled = [cell for cell in cells if cell]
        if is_export_header(cells):
            return index
        if index in with_numbers or len(filled) < min(2, width) or any(_holds_phone(cell, country) for cell in filled):
            continue
        uses = [_use_by_heading(fold(cell[:MAX_HEADING_LENGTH]), [], country) for cell in filled]
        known = len(set(uses) - {Use.FIELD, Use.IGNORE})
        # Below a row of numbers (a letterhead, say) only an unmistakable header counts.
        if index > first_number and (known < 2 or Use.PHONE not in uses):
            continue
        if known and (score := (known + (Use.PHONE in uses), len(filled))) > best_score:
            best, best_score = index, score
    if best is not None or not 0 < first_number < len(top):
        return best
    # Headings in a language that we do not know: a full row of words just above the numbers.
    above, first = top[first_number - 1], top[first_number]
    has_digits = any(re.search(r"\d{3}|@", cell) for cell in above)
    return first_number - 1 if sum(map(bool, above)) >= sum(map(bool, first)) and not has_digits else None


def _first_data_row(sample: list[Row], country: str) -> int:
    """With no header: past any title, which is a lone cell where the numbers will be."""
    for index, (_, cells) in enumerate(sample[:_HEADER_WITHIN]):
        if any(_holds_phone(cell, country) for cell in cells):
            titles = [len(above) == 1 and _is_bare_number(cells[0]) for _, above in sample[:index]]
            return index if all(titles) and not any(_is_bare_number(above[0]) for _, above in sample[:index]) else 0
    return 0


def _use_by_heading(heading: str, values: list[str], country: str) -> Use:
    if not heading or heading in map(str.lower, REJECTED_HEADINGS):
        return Use.IGNORE
    if heading == OTHER_PHONES.lower():
        return Use.FIELD
    bare = " ".join(words.FILLER.sub(" ", heading).split())
    if words.COUNTRY.fullmatch(bare):
        return Use.COUNTRY
    has_numbers = any(sum(map(str.isdecimal, value)) >= 5 and not _is_date_or_amount(value) for value in values)
    if not (has_numbers and _share_of_phones(values, country) > 0.5) and (use := _consent_use(heading, values)):
        return use
    if words.PHONE.search(heading) or words.MOBILE.search(heading) or words.WHATSAPP.search(heading):
        if words.PHONE_LABEL.search(heading):
            return Use.IGNORE
        excluded = words.NOT_THE_CONTACTS_PHONE.search(re.sub(r"(?:country|area) code|order updates", "", heading))
        if not excluded and not words.FULL_NAME.fullmatch(bare) and (has_numbers or not values):
            return Use.PHONE
    if words.MAYBE_PHONE.fullmatch(heading) and _share_of_phones(values, country) > 0.5:
        return Use.PHONE
    if words.TAGS.fullmatch(bare):
        return Use.TAGS
    parts = {Use.FIRST_NAME: words.FIRST_NAME, Use.MIDDLE_NAME: words.MIDDLE_NAME, Use.LAST_NAME: words.LAST_NAME}
    for use, pattern in (parts | {Use.NAME: words.FULL_NAME}).items():
        if pattern.fullmatch(bare) or pattern.fullmatch(heading):
            references = sum(bool(re.fullmatch(r"#.*\d.*|[A-Za-z]{0,4}[-#]?\d+", value)) for value in values)
            return Use.FIELD if references > len(values) * 0.8 else use  # Shopify's "Name" is an order number.
    return Use.FIELD


def _consent_use(heading: str, values: list[str]) -> Use | None:
    on_whatsapp = words.WHATSAPP.search(heading) or words.BROADCAST_SWITCH.fullmatch(heading)
    if words.OTHER_CHANNEL.search(heading) and not on_whatsapp:
        return None
    is_status = words.STATUS.search(heading) and not words.CONSENT.search(heading)
    if is_status and any(words.LEFT_THE_LIST.fullmatch(fold(value)) for value in set(values)):
        return Use.REFUSAL
    refusal = bool(words.REFUSAL.search(heading))
    answers = [read_answer(value, asks_for_refusal=refusal) for value in values]
    is_plainly_consent = words.GENERAL_CONSENT.fullmatch(heading) or (on_whatsapp and words.CONSENT.search(heading))
    is_plain = is_plainly_consent or words.PLAIN_REFUSAL.fullmatch(heading)
    if answers.count(Answer.UNCLEAR) > len(answers) / 2 and not is_plain:
        return None
    if words.TALLY.search(heading) and len(heading.split()) < 6:
        return None
    if refusal:
        return Use.REFUSAL
    if words.ABOUT_CONSENT.search(heading) and len(heading.split()) < 6:
        return Use.FIELD if words.CONSENT.search(heading) else None
    if words.CONSENT.search(heading) and on_whatsapp:
        return Use.CONSENT
    asks_about_offers = words.ABOUT_OFFERS.search(heading) and words.CONSENT.search(words.ABOUT_OFFERS.sub("", heading))
    # "WhatsApp: yes" may only mean that they have it, and "Consent" may be about email.
    if words.GENERAL_CONSENT.fullmatch(heading) or asks_about_offers or (on_whatsapp and Answer.NO in answers):
        return Use.OTHER_CONSENT
    return None


def _weigh_against_each_other(uses: list[Use], headings: list[str]) -> None:
    has_email = any("email" in heading for heading in headings)
    has_consent = Use.CONSENT in uses
    orders = is_order_export(headings)
    buyer_is_named = any(
        use in NAME_USES and not words.SHIPPING.search(heading) for use, heading in zip(uses, headings, strict=True)
    )
    for index, (use, heading) in enumerate(zip(uses, headings, strict=True)):
        shipping = words.SHIPPING.search(heading)
        if use == Use.OTHER_CONSENT and has_consent:
            uses[index] = Use.FIELD
        elif use == Use.OTHER_CONSENT and not words.WHATSAPP.search(heading):
            # "Marketing" alone is left of our own export when its other columns are deleted.
            uses[index] = use if has_email and heading != "marketing" else Use.CONSENT
        elif (use in NAME_USES and shipping and buyer_is_named) or (
            orders and use in (Use.FIELD, Use.TAGS) and not re.search(r"email|city|company", heading)
        ):
            uses[index] = Use.IGNORE  # About the order or its recipient, not about the buyer.
        elif use == Use.FIELD and (heading == "photo" or (orders and shipping)):
            uses[index] = Use.IGNORE


def _fill_in_by_content(uses: list[Use], headings: list[str], values: list[list[str]], country: str) -> None:
    """For columns with no heading, or one in a language that we do not know."""
    understood = any(use not in (Use.FIELD, Use.IGNORE) for use in uses)
    free = [
        index
        for index, heading in enumerate(headings)
        if values[index] and (not heading or (uses[index] == Use.FIELD and not _names_something_else(heading)))
    ]
    if Use.PHONE not in uses:
        shares = {index: _share_of_phones(values[index], country) for index in free}
        # Under a heading that we can read, a column of ids must not pass for phones.
        likely = [
            index
            for index, share in shares.items()
            if share >= 0.5 and not (understood and headings[index] and all(map(str.isdecimal, values[index])))
        ]
        if not likely and not any(headings):
            likely = [index for index in free if shares[index]][:1]
        # With not one good number in it, a column headed "Phone" is still the one whose rows to report.
        headed = (i for i in free if words.PHONE.fullmatch(headings[i]) or words.MOBILE.fullmatch(headings[i]))
        for index in likely or list(headed):
            uses[index] = Use.PHONE
    for index in free:
        if uses[index] == Use.PHONE:
            continue
        if understood:
            uses[index] = Use.FIELD
            continue
        cells = values[index]
        answers = [read_answer(cell) for cell in cells]
        if uses[index + 1 : index + 2] == [Use.PHONE] and all(map(read_country, cells)) and _are_codes(cells):
            uses[index] = Use.COUNTRY
        elif Answer.UNCLEAR not in answers and Answer.NO in answers and not any(map(str.isdecimal, cells)):
            uses[index] = Use.OTHER_CONSENT
        elif Use.NAME not in uses and sum(not re.search(r"[\d@]", cell) for cell in cells) >= len(cells) / 2:
            uses[index] = Use.NAME
        else:
            uses[index] = Use.FIELD


def _are_codes(cells: list[str]) -> bool:
    """Dialling codes repeat or carry a plus; row numbers do neither."""
    return all(cell.startswith("+") for cell in cells) or (len(set(cells)) < len(cells) and cells[0].isdecimal())


def _names_something_else(heading: str) -> bool:
    return bool(words.IDENTIFIER.search(heading) or words.NOT_THE_CONTACTS_PHONE.search(heading))


def _is_date_or_amount(cell: str) -> bool:
    return bool(_DATE_OR_AMOUNT.fullmatch(cell))


def _is_bare_number(cell: str) -> bool:
    cell = plain_digits(cell[:200])
    return bool(_BARE_NUMBER.fullmatch(cell)) and sum(map(str.isdecimal, cell)) >= 7 and not _is_date_or_amount(cell)


def _holds_phone(cell: str, country: str) -> bool:
    if _is_date_or_amount(cell):
        return False
    phones, problems = read_phones(cell, country)
    return bool(phones) or problems[0][1].cause == "lost_digits"


def _share_of_phones(values: list[str], country: str) -> float:
    return sum(_holds_phone(value, country) for value in values[:50]) / max(1, len(values[:50]))


def _distinct(headings: list[str]) -> list[str]:
    names: dict[str, str] = {}
    for position, heading in enumerate(headings, start=1):
        given = heading or f"Column {position}"
        numbered = (f"{given[: MAX_HEADING_LENGTH - 6]} ({number})" for number in count(position))
        name = next(name for name in chain([given], numbered) if name.casefold() not in names)
        names[name.casefold()] = name
    return list(names.values())
