from rest_framework.routers import SimpleRouter

from campaigns.lifecycle.api import WorkspaceExportViewSet

router = SimpleRouter()
router.register("workspace-exports", WorkspaceExportViewSet, basename="workspace-exports")
urlpatterns = router.urls
