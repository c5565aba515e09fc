from contacts.checkouts.recording import record_checkout
from tests.access.rules import KEY, Rule
from tests.shop import phone

API = {"api:checkouts-list": Rule(KEY, KEY), "api:checkouts-detail": Rule(KEY, of="checkout")}


def samples(tenant):
    return {"checkout": record_checkout(tenant.marker, phone=phone(1), products=[tenant.marker])[0]}
