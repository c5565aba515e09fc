from django.urls import path

from campaigns.restoring.api import HeldWorkViewSet

urlpatterns = [
    path("held-work/", HeldWorkViewSet.as_view({"get": "retrieve"}), name="held-work"),
    path("held-work/release/", HeldWorkViewSet.as_view({"post": "release"}), name="held-work-release"),
    path("held-work/cancel/", HeldWorkViewSet.as_view({"post": "cancel"}), name="held-work-cancel"),
]
