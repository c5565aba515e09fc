from django.urls import path

from deliveries.diagnosis import views

app_name = "diagnosis"
urlpatterns = [
    path("", views.findings, name="findings"),
    path("error-codes/", views.error_codes, name="codes"),
]
