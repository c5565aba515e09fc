from datetime import UTC, datetime

import pytest

from contacts import identity
from contacts.models import Contact
from contacts.orders.models import Order, OrderLine
from tests.conftest import ApiClient

MIRA, RAVI = "+919876543210", "+919876543211"
KURTA = {"product": "Kurta", "category": "Clothes", "sku": "K-1", "quantity": 2, "price": "749.50"}
ORDER = {"external_id": "1001", "phone": MIRA, "total": "1499", "currency": "inr", "placed_at": "2026-01-05T10:00:00Z"}
JANUARY, FEBRUARY = datetime(2026, 1, 5, 10, tzinfo=UTC), datetime(2026, 2, 5, 10, tzinfo=UTC)
LATER = ORDER | {"external_id": "1002", "placed_at": FEBRUARY.isoformat()}

pytestmark = pytest.mark.usefixtures("clock")


def last_orders():
    return dict(Contact.objects.values_list("phone", "last_order_at"))


def test_an_order_reported_twice_is_one_order_and_its_buyer_has_no_opt_in(api):
    first, again = (api.call("POST", "orders/", ORDER | {"name": "Mira", "lines": [KURTA]}) for _ in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert again.json()["lines"] == [KURTA | {"price": "749.500"}]
    assert Order.objects.get().amount == "1,499.00 INR"
    buyer = Contact.objects.get()
    assert (buyer.name, buyer.marketing, buyer.last_order_at) == ("Mira", "none", JANUARY)


def test_an_update_keeps_what_it_leaves_out(api):
    first = api.ok("POST", "orders/", ORDER | {"lines": [KURTA], "city": "Pune"})
    assert api.ok("POST", "orders/", {"external_id": "1001", "cancelled": True}) == first | {"cancelled": True}
    assert api.ok("POST", "orders/", {"external_id": "1001", "total": 19.99 * 3 + 1e-12})["total"] == "59.970"
    assert Order.objects.get().cancelled


def test_the_last_order_date_follows_late_cancelled_and_moved_orders(api):
    api.ok("POST", "orders/", LATER), api.ok("POST", "orders/", ORDER)
    assert last_orders() == {MIRA: FEBRUARY}
    api.ok("POST", "orders/", LATER | {"cancelled": True})
    assert last_orders() == {MIRA: JANUARY}
    api.ok("POST", "orders/", ORDER | {"phone": RAVI})
    assert last_orders() == {MIRA: None, RAVI: JANUARY}


def test_orders_follow_a_merge_and_go_with_an_erased_contact(api):
    api.ok("POST", "orders/", ORDER), api.ok("POST", "orders/", LATER | {"phone": RAVI, "lines": [KURTA]})
    identity.merge(mira := identity.find(MIRA), identity.find(RAVI))
    assert (mira.orders.count(), last_orders()) == (2, {MIRA: FEBRUARY})
    api.ok("DELETE", f"contacts/{mira.pk}/")
    assert (Order.objects.count(), OrderLine.objects.count()) == (0, 0)


def test_orders_are_found_by_buyer_or_id_and_only_in_their_workspace(api, other_workspace):
    api.ok("POST", "orders/", ORDER), api.ok("POST", "orders/", LATER | {"phone": RAVI})
    assert ApiClient(other_workspace).call("POST", "orders/", ORDER).status_code == 201
    found = [api.ok("GET", f"orders/?{query}")["results"] for query in ("", "phone=098765 43211", "external_id=1001")]
    assert [[order["external_id"] for order in each] for each in found] == [["1002", "1001"], ["1002"], ["1001"]]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"phone": None}, "phone"),
        ({"phone": "12"}, "phone"),
        ({"total": None}, "total"),
        ({"total": "1,499"}, "total"),
        ({"total": -1}, "total"),
        ({"total": 1e300}, "total"),
        ({"currency": "₹"}, "currency"),
        ({"placed_at": "2062-01-05T10:00:00Z"}, "placed_at"),
        ({"lines": [{"sku": "K-1"}]}, "lines.0.product"),
        ({"lines": [KURTA] * 501}, "lines"),
    ],
)
def test_a_bad_order_names_its_field_and_stores_nothing(api, change, field):
    response = api.call("POST", "orders/", ORDER | change)
    assert (response.status_code, list(response.json()["error"]["fields"])) == (400, [field])
    assert not Contact.objects.exists()
