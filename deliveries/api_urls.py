from rest_framework.routers import SimpleRouter

from deliveries.api_people import ContactMessagesViewSet
from deliveries.diagnosis.api import ErrorCodeViewSet
from deliveries.health.api import NumberHealthViewSet, TemplateHealthViewSet

router = SimpleRouter()
router.register("contacts", ContactMessagesViewSet, basename="contacts")
router.register("channels", NumberHealthViewSet, basename="channels")
router.register("templates", TemplateHealthViewSet, basename="templates")
router.register("error-codes", ErrorCodeViewSet, basename="error-codes")
urlpatterns = router.urls
