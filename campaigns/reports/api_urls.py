from django.urls import path
from rest_framework.routers import SimpleRouter

from campaigns.reports.api.rates import RateCardViewSet
from campaigns.reports.api.reports import ReportRowsViewSet, ReportViewSet

router = SimpleRouter()
router.register("rate-cards", RateCardViewSet, basename="rate-cards")
urlpatterns = [
    path("report/", ReportViewSet.as_view({"get": "retrieve"}), name="report"),
    path("report/timeline/", ReportViewSet.as_view({"get": "timeline"}), name="report-timeline"),
    path("report/export/", ReportRowsViewSet.as_view({"get": "retrieve"}), name="report-export"),
    *router.urls,
]
