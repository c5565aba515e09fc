from rest_framework.routers import SimpleRouter

from crm.media.api import FileViewSet

router = SimpleRouter()
router.register("files", FileViewSet, basename="files")
urlpatterns = router.urls
