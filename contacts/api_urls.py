from django.urls import path
from rest_framework.routers import SimpleRouter

from contacts.cleaning.api import CleaningViewSet
from contacts.consent_settings.api import ConsentSettingsViewSet
from contacts.fields.api import FieldViewSet
from contacts.importing.api_preview import ImportPreviewViewSet
from contacts.notes.api import NoteViewSet
from contacts.sign_ups.api import SignUpFormViewSet

router = SimpleRouter()
router.register("notes", NoteViewSet, basename="notes")
router.register("fields", FieldViewSet, basename="fields")
router.register("cleaning", CleaningViewSet, basename="cleaning")
router.register("imports", ImportPreviewViewSet, basename="imports")
router.register("sign-up-forms", SignUpFormViewSet, basename="sign-up-forms")
consent_settings = ConsentSettingsViewSet.as_view({"get": "retrieve", "patch": "partial_update"})
urlpatterns = [path("consent-settings/", consent_settings, name="consent-settings"), *router.urls]
