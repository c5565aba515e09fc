from rest_framework.routers import SimpleRouter

from campaigns.api_bulk import BulkActionViewSet
from campaigns.recovery.api import IncidentViewSet

router = SimpleRouter()
router.register("bulk-actions", BulkActionViewSet, basename="bulk-actions")
router.register("incidents", IncidentViewSet, basename="incidents")
urlpatterns = router.urls
