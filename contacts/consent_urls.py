from django.urls import path

from contacts.consent_settings.views import consent_settings
from contacts.ledger.views import download_ledger

app_name = "consent"
urlpatterns = [
    path("settings/consent/", consent_settings, name="settings"),
    path("contacts/<int:pk>/consent.csv", download_ledger, name="ledger"),
]
