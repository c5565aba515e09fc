from django.urls import path

from campaigns.reports import views

app_name = "reports"
urlpatterns = [path("reports/<int:pk>/", views.batch_report, name="batch")]
