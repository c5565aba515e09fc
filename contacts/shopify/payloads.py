"""Reading a webhook's body. Almost any value may be null, and an empty address may be a list."""

import re
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, TypeVar

from django.utils import timezone

from contacts.models import MAX_NAME_LENGTH
from contacts.orders.models import MAX_LINK_LENGTH, MAX_TEXT_LENGTH
from contacts.shopify.facts import Address, Item, Person, Sale, is_called_off, own_phone
from crm.errors import Refusal
from crm.text import storable

Body = dict[str, Any]
Value = TypeVar("Value")

_ID = re.compile(r"(?:gid://shopify/\w+/)?([0-9]{1,30})")
_AMOUNT = re.compile(r"[0-9]{1,14}(?:\.[0-9]{1,10})?")


def text(value: object, length: int = MAX_TEXT_LENGTH) -> str:
    return storable(str(value)).strip()[:length] if isinstance(value, str | int | float) else ""


def part(value: object) -> Body:
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def id_in(value: object) -> str:
    found = _ID.fullmatch(text(value))
    return found[1] if found else ""


def link(value: object) -> str:
    address = text(value, MAX_LINK_LENGTH + 1)
    return address if len(address) <= MAX_LINK_LENGTH and re.fullmatch(r"https?://\S+", address) else ""


def amount(value: object) -> Decimal | None:
    return round(Decimal(text(value)), 3) if _AMOUNT.fullmatch(text(value)) else None


def currency(value: object) -> str:
    return text(value).upper() if re.fullmatch("[A-Za-z]{3}", text(value)) else ""


def moment(value: object) -> datetime | None:
    """Never in the future, where it would outrank whatever comes next."""
    try:
        at = datetime.fromisoformat(text(value))
    except ValueError:
        return None
    return min(at if at.tzinfo else at.replace(tzinfo=UTC), timezone.now()) if at.year >= 1970 else None


def needed(value: Value | None, name: str) -> Value:
    if value is None or value == "":
        raise Refusal(f"It has no readable “{name}”.")
    return value


def customer_in(body: Body) -> Person:
    name, home = _name(body), _address(body.get("default_address"))
    phone = own_phone(name, [text(body.get("phone"))], Address(), [home])
    return Person(id_in(body.get("id")), name, text(body.get("email")), phone, home.city)


def buyer_in(body: Body) -> Person:
    """Of an order or a checkout."""
    customer = part(body.get("customer"))
    billing, shipping = _address(body.get("billing_address")), _address(body.get("shipping_address"))
    name = _name(customer) or billing.name or shipping.name
    phones = [text(body.get("phone")), text(customer.get("phone"))]
    phone = own_phone(name, phones, billing, [shipping, _address(customer.get("default_address"))])
    email = text(customer.get("email") or body.get("email"))
    other_phone = "" if phone else own_phone(shipping.name, [], shipping, [])
    recipient = Address(shipping.name, other_phone) if other_phone else None
    return Person(id_in(customer.get("id")), name, email, phone, billing.city or shipping.city, recipient)


def items_in(body: Body) -> list[Item]:
    return [
        Item(
            text(line.get("title") or line.get("name")) or "Unnamed product",
            text(line.get("sku")),
            id_in(line.get("product_id")),
            quantity,
            amount(line.get("price")),
        )
        for line in map(part, listed(body.get("line_items")))
        if (quantity := _quantity(line))
    ]


def attributes_in(body: Body) -> dict[str, str]:
    pairs = map(part, listed(body.get("note_attributes")))
    return {text(pair.get("name")).casefold(): text(pair.get("value")) for pair in pairs}


def sale_in(body: Body) -> Sale:
    placed_at = needed(moment(body.get("processed_at")) or moment(body.get("created_at")), "created_at")
    status = text(body.get("financial_status"))
    return Sale(
        shopify_id=needed(id_in(body.get("id")), "id"),
        number=text(body.get("name")),
        buyer=buyer_in(body),
        placed_at=placed_at,
        # The first takes in edits and returns.
        total=needed(amount(body.get("current_total_price")) or amount(body.get("total_price")), "total_price"),
        currency=needed(currency(body.get("currency")), "currency"),
        is_cancelled=is_called_off(text(body.get("cancelled_at")), status),
        items=items_in(body),
        updated_at=moment(body.get("updated_at")) or placed_at,
        checkout_token=text(body.get("checkout_token"), 200),
        status_link=link(body.get("order_status_url")),
        is_test=body.get("test") is True,
        owed_by=[] if status == "paid" else [text(each) for each in listed(body.get("payment_gateway_names"))],
        attributes=attributes_in(body),
    )


def _quantity(line: Body) -> int:
    """What is left of it after edits and returns."""
    given = [text(line.get(key)) for key in ("current_quantity", "quantity")]
    return next((int(each) for each in given if re.fullmatch("[0-9]{1,9}", each)), 1)


def _name(person: Body) -> str:
    whole = f"{text(person.get('first_name'))} {text(person.get('last_name'))}".strip() or text(person.get("name"))
    return whole[:MAX_NAME_LENGTH]


def _address(value: object) -> Address:
    given = part(value)
    return Address(_name(given), text(given.get("phone")), text(given.get("country_code")), text(given.get("city")))
