"""Every address. The apps are named, not imported, as imports run the other way."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.utils.module_loading import import_string
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

API_RESOURCES: dict[str, str] = {}

router = SimpleRouter()
for prefix, viewset in API_RESOURCES.items():
    router.register(prefix, import_string(viewset), basename=prefix)

api_patterns: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    *router.urls,
]

workspace_patterns: list[URLPattern | URLResolver] = []

urlpatterns = [
    path("api/v1/", include((api_patterns, "api"))),
    path("w/<slug:workspace>/", include(workspace_patterns)),
    path("admin/", admin.site.urls),
]
