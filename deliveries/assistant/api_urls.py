from django.urls import path
from rest_framework.routers import SimpleRouter

from deliveries.assistant.api import AnswerViewSet, AssistantViewSet, TurnViewSet

router = SimpleRouter()
router.register("assistant/answers", AnswerViewSet, basename="assistant-answers")
router.register("assistant/turns", TurnViewSet, basename="assistant-turns")
urlpatterns = [
    path("assistant/", AssistantViewSet.as_view({"get": "retrieve", "patch": "partial_update"}), name="assistant"),
    path(
        "assistant/try/", AssistantViewSet.as_view({"post": "try_question"}, changes_nothing=True), name="assistant-try"
    ),
    *router.urls,
]
