"""What a webhook or a row of an export says, in one shape for both."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from contacts.importing.cells import read_country
from contacts.importing.vocabulary import fold
from contacts.phones import InvalidPhone, canonical_phone
from crm.workspaces.tenancy import current_workspace


@dataclass(frozen=True)
class Address:
    name: str = ""
    phone: str = ""
    country: str = ""
    city: str = ""


@dataclass(frozen=True)
class Person:
    shopify_id: str = ""
    name: str = ""
    email: str = ""
    # Canonical; empty when they gave no usable one.
    phone: str = ""
    city: str = ""
    # Whom their gift goes to, with a canonical phone. Only noted when they gave no number of their own.
    recipient: Address | None = None


@dataclass(frozen=True)
class Item:
    name: str
    sku: str = ""
    product_id: str = ""
    quantity: int = 1
    price: Decimal | None = None


@dataclass(frozen=True)
class Sale:
    shopify_id: str
    number: str
    buyer: Person
    placed_at: datetime
    total: Decimal
    currency: str
    is_cancelled: bool
    items: list[Item]
    # Only a webhook has the rest.
    updated_at: datetime | None = None
    checkout_token: str = ""
    status_link: str = ""
    is_test: bool = False
    # The ways of paying, while it is unpaid.
    owed_by: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)


def own_phone(name: str, phones: Iterable[str], billing: Address, others: Iterable[Address]) -> str:
    """The first good number. Another address counts only if it is in the buyer's name: a gift goes to somebody else."""
    addresses = [billing, *others]
    home = next((each.country for each in addresses if each.country), "")
    names = ("", name_key(name), name_key(billing.name))
    theirs = [each for each in addresses if name_key(each.name) in names]
    for written, country in [*((each, home) for each in phones), *((each.phone, each.country) for each in theirs)]:
        with suppress(InvalidPhone):
            return canonical_phone(written, read_country(country) or current_workspace().country)
    return ""


def name_key(name: str) -> str:
    """Accents do not matter, but the marks of Indic and South-East Asian scripts are vowels, and tell names apart."""
    marks = (char for char in unicodedata.normalize("NFKD", name) if unicodedata.category(char).startswith("M"))
    return fold(name) + "".join(mark for mark in marks if "\u0900" <= mark < "\u1800")


def category_of(path: str, product_type: str) -> str:
    """The last part of Shopify's category, or else the shop's own product type."""
    name = path.rpartition(">")[2].strip()
    return product_type if name.casefold() in ("", "uncategorized") else name


def is_called_off(cancelled_at: str, financial_status: str) -> bool:
    return bool(cancelled_at) or financial_status.casefold() in ("refunded", "voided")
