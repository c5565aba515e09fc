from rest_framework.routers import SimpleRouter

from crm.events.api import AlertViewSet
from crm.workspaces.api_team import ApiKeyViewSet, AuditViewSet, InvitationViewSet, MemberViewSet

router = SimpleRouter()
router.register("alerts", AlertViewSet, basename="alerts")
router.register("members", MemberViewSet, basename="members")
router.register("invitations", InvitationViewSet, basename="invitations")
router.register("api-keys", ApiKeyViewSet, basename="api-keys")
router.register("audit-log", AuditViewSet, basename="audit-log")
urlpatterns = router.urls
