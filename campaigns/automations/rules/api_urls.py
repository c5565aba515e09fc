from rest_framework.routers import SimpleRouter

from campaigns.automations.rules.api import EventViewSet, RuleViewSet
from contacts.checkouts.api import CheckoutViewSet

router = SimpleRouter()
router.register("rules", RuleViewSet, basename="rules")
router.register("events", EventViewSet, basename="events")
router.register("checkouts", CheckoutViewSet, basename="checkouts")
urlpatterns = router.urls
