from rest_framework.routers import SimpleRouter

from campaigns.automations.sequences.api import routes

router = SimpleRouter()
router.register("sequences", routes.SequenceViewSet, basename="sequences")
router.register("sequence-steps", routes.StepViewSet, basename="sequence-steps")
router.register("enrolments", routes.EnrolmentViewSet, basename="enrolments")
urlpatterns = router.urls
