from rest_framework.routers import SimpleRouter

from deliveries.inbox.api.conversations import ConversationViewSet
from deliveries.inbox.api.saved_replies import SavedReplyViewSet

router = SimpleRouter()
router.register("conversations", ConversationViewSet, basename="conversations")
router.register("saved-replies", SavedReplyViewSet, basename="saved-replies")
urlpatterns = router.urls
