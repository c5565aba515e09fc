from rest_framework.routers import SimpleRouter

from campaigns.studio.api.drafts import DraftViewSet, StarterViewSet
from campaigns.studio.api.templates import TemplateViewSet

router = SimpleRouter()
router.register("templates", TemplateViewSet, basename="templates")
router.register("template-drafts", DraftViewSet, basename="template-drafts")
router.register("template-starters", StarterViewSet, basename="template-starters")
urlpatterns = router.urls
