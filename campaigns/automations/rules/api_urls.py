from rest_framework.routers import SimpleRouter

from contacts.checkouts.api import CheckoutViewSet

router = SimpleRouter()
router.register("checkouts", CheckoutViewSet, basename="checkouts")
urlpatterns = router.urls
