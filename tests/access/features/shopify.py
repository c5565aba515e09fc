import io

from contacts.shopify.connecting import save_store
from contacts.shopify.history.loading import upload_export
from contacts.shopify.models import DataRequest, Store
from crm.workspaces.audit import PRODUCT
from tests.access.rules import ADMIN, KEY, MARKETER, SHOPIFY_SIGNATURE, VIEWER, Rule

ENTRANCE = {"shopify_webhook": Rule(post=SHOPIFY_SIGNATURE, of="shopify_key")}
PAGES = {
    "shopify:home": Rule(VIEWER, ADMIN),
    "shopify:exports": Rule(VIEWER, MARKETER),
    "shopify:disconnect": Rule(post=ADMIN),
    "shopify:download": Rule(ADMIN, of="shopify_data_request"),
}
API = {
    "api:shopify-shops-list": Rule(KEY, KEY),
    "api:shopify-shops-detail": Rule(KEY, patch=KEY, delete=KEY, of="shopify_shop"),
    "api:shopify-events-list": Rule(KEY),
    "api:shopify-exports-list": Rule(KEY, KEY),
    "api:shopify-exports-detail": Rule(KEY, of="shopify_export"),
    "api:shopify-data-requests-list": Rule(KEY),
    "api:shopify-data-requests-data": Rule(KEY, of="shopify_data_request"),
}


def samples(tenant):
    store = save_store(Store(), PRODUCT, domain="shop", signing_secret="secret", opt_in_attribute=tenant.marker)
    return {
        "shopify_shop": store,
        "shopify_key": {"key": store.webhook_key},
        "shopify_export": upload_export(io.BytesIO(b"Handle,Title\nkurta,Kurta\n"), tenant.marker, PRODUCT),
        "shopify_data_request": DataRequest.objects.create(shopify_id="1", shopify_customer_id="2"),
    }
