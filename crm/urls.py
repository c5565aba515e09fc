"""Every address. The apps are named, not imported, as imports run the other way."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.utils.module_loading import import_string
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

API_RESOURCES: dict[str, str] = {
    "imports": "contacts.importing.api.ImportViewSet",
    "channels": "crm.whatsapp.api.ChannelViewSet",
    "templates": "crm.whatsapp.api.TemplateViewSet",
}

router = SimpleRouter()
for prefix, viewset in API_RESOURCES.items():
    router.register(prefix, import_string(viewset), basename=prefix)

api_patterns: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("workspace/", import_string("crm.workspaces.api.workspace_settings"), name="workspace"),
    *router.urls,
]

workspace_patterns: list[URLPattern | URLResolver] = [
    path("imports/", include("contacts.importing.urls")),
    path("", include("crm.workspaces.urls")),
    path("", include("crm.whatsapp.urls")),
]

urlpatterns = [
    path("api/v1/", include((api_patterns, "api"))),
    path("w/<slug:workspace>/", include(workspace_patterns)),
    path("", include("crm.workspaces.entrance_urls")),
    path("admin/", admin.site.urls),
]
