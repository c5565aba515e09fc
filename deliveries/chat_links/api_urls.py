from rest_framework.routers import SimpleRouter

from deliveries.chat_links.api import ChatLinkViewSet

router = SimpleRouter()
router.register("chat-links", ChatLinkViewSet, basename="chat-links")
urlpatterns = router.urls
