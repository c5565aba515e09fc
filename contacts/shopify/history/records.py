"""Loading one record of an export. A refusal names no value, as it is kept after the file has gone."""

import re
from collections import defaultdict
from datetime import datetime
from decimal import Decimal
from typing import TypeVar

from babel.numbers import get_currency_precision
from django.utils import timezone

from contacts.importing.cells import is_placeholder
from contacts.importing.dates import read_date
from contacts.importing.layout import Column
from contacts.importing.values import read_amount
from contacts.models import MAX_NAME_LENGTH
from contacts.shopify import agreeing, catalogue, payloads, people, sales
from contacts.shopify.facts import Address, Item, Person, Sale, category_of, is_called_off, own_phone
from contacts.shopify.history.files import Cells
from contacts.shopify.models import Export, Store
from crm.errors import Refusal
from crm.workspaces.audit import Actor

Value = TypeVar("Value")

_AS_MADE = "Upload the file as Shopify made it, without saving it in a spreadsheet."


def load_record(store: Store, export: Export, rows: list[Cells]) -> str:
    """Says why it was skipped, if it was."""
    load = {"customers": _load_customer, "orders": _load_order, "products": _load_product}[export.holds]
    return load(store, export, [defaultdict(str, row) for row in rows])


def _load_customer(store: Store, export: Export, rows: list[Cells]) -> str:
    row = rows[0]
    name = f"{row['first_name']} {row['last_name']}".strip()[:MAX_NAME_LENGTH]
    phone = own_phone(name, [row["phone"]], Address(name, row["address_phone"], row["country"]), [])
    shopify_id = "" if is_placeholder(row["id"]) else _readable(_whole(row["id"]) or None, "Customer ID")
    person = Person(shopify_id, name, row["email"], phone, payloads.text(row["city"]))
    tags = [tag.strip() for tag in row["tags"].split(",")]
    contact = people.record_customer(store, person, updated_at=None, as_of=export.created_at, tags=tags)
    if contact is None:
        return people.NO_PHONE
    # Shopify's consent is for the customer's own number, and not for one in an address or one that they have left.
    if own_phone(name, [row["phone"]], Address(country=row["country"]), []) == contact.phone:
        agreeing.take_exported_answer(contact, row["whatsapp"], Actor(export.requested_by), timezone.now())
    return ""


def _load_product(store: Store, export: Export, rows: list[Cells]) -> str:
    first = next((row for row in rows if row["title"]), None)
    if first is None:
        return f"It has no title, or is apart from its product's first row. {_AS_MADE}"
    category = payloads.text(category_of(first["category"], first["type"]))
    catalogue.record_product(payloads.text(first["title"]), category, [payloads.text(row["sku"]) for row in rows])
    return ""


def _load_order(store: Store, export: Export, rows: list[Cells]) -> str:
    first = next((row for row in rows if row["total"]), None)
    if first is None:
        return f"It has no total, or is apart from its order's first row. {_AS_MADE}"
    columns = {name: Column(**column) for name, column in export.layout.items()}
    currency = _readable(payloads.currency(first["currency"]) or None, "Currency")

    def money(row: Cells, name: str, heading: str) -> Decimal | None:
        return None if is_placeholder(row[name]) else _readable(_amount(row[name], columns[name], currency), heading)

    billing, shipping = (_address(first, prefix) for prefix in ("billing", "shipping"))
    name = billing.name or shipping.name
    phone = own_phone(name, [first["phone"]], billing, [shipping])
    total = _readable(money(first, "total", "Total"), "Total")
    refunded = money(first, "refunded", "Refunded Amount") or 0
    sale = Sale(
        shopify_id=_readable(_whole(first["id"]) or None, "Id"),
        number=payloads.text(first["number"]),
        buyer=Person("", name, first["email"], phone, billing.city or shipping.city),
        placed_at=_readable(_moment(first["created_at"], columns["created_at"]), "Created at"),
        total=total - refunded if refunded < total else total,
        currency=currency,
        is_cancelled=is_called_off("" if is_placeholder(first["cancelled_at"]) else "yes", first["status"]),
        items=[
            Item(
                payloads.text(row["item"]),
                payloads.text(row["sku"]),
                quantity=min(int(_readable(_whole(row["quantity"] or "1") or None, "Lineitem quantity")), 10**9),
                price=money(row, "price", "Lineitem price"),
            )
            for row in rows
            if row["item"]
        ],
    )
    return sales.record_sale(store, sale, as_of=export.created_at)


def _readable(value: Value | None, heading: str) -> Value:
    if value is None:
        raise Refusal(f"Its “{heading}” is missing, shortened or unclear. {_AS_MADE}")
    return value


def _address(row: Cells, prefix: str) -> Address:
    name, phone, country, city = (row[f"{prefix}_{each}"] for each in ("name", "phone", "country", "city"))
    return Address(name[:MAX_NAME_LENGTH], phone, country, payloads.text(city))


def _whole(cell: str) -> str:
    return payloads.id_in(re.sub(r"[.,]0{1,2}$", "", cell))


def _amount(cell: str, column: Column, currency: str) -> Decimal | None:
    """Shopify writes dinars as 12.500. In any other currency that was written by a spreadsheet, and reads two ways."""
    if column.doubt and read_amount(cell, ".") != read_amount(cell, ","):
        return payloads.amount(cell) if get_currency_precision(currency) == 3 else None
    return payloads.amount(read_amount(cell, column.decimal_mark))


def _moment(cell: str, column: Column) -> datetime | None:
    written = read_date(cell, column.day_first)
    at = datetime.fromisoformat(written) if written else None
    if at is None or at.year < 1970:
        return None
    return at if at.tzinfo else at.replace(tzinfo=timezone.get_current_timezone())
