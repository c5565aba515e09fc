from rest_framework.routers import SimpleRouter

from campaigns.outgoing.api import CallViewSet, EndpointViewSet

router = SimpleRouter()
router.register("webhook-endpoints", EndpointViewSet, basename="webhook-endpoints")
router.register("webhook-calls", CallViewSet, basename="webhook-calls")
urlpatterns = router.urls
