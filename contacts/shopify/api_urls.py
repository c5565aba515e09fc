from rest_framework.routers import SimpleRouter

from contacts.shopify import api

router = SimpleRouter()
router.register("shopify/shops", api.StoreViewSet, basename="shopify-shops")
router.register("shopify/events", api.WebhookViewSet, basename="shopify-events")
router.register("shopify/exports", api.ExportViewSet, basename="shopify-exports")
router.register("shopify/data-requests", api.DataRequestViewSet, basename="shopify-data-requests")
urlpatterns = router.urls
