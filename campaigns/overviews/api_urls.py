from django.urls import path

from campaigns.overviews.api import CopyViewSet, OverviewViewSet, StatementViewSet

urlpatterns = [
    path("overview/", OverviewViewSet.as_view({"get": "retrieve"}), name="overview"),
    path("statement/", StatementViewSet.as_view({"get": "retrieve"}), name="statement"),
    path("copies/", CopyViewSet.as_view({"post": "create"}), name="copies"),
]
