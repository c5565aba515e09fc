from collections.abc import Callable
from functools import update_wrapper
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.utils import timezone

from crm.admin.tenant import TenantAdmin, administered_workspaces
from crm.workspaces.tenancy import reading_workspaces


class WorkspaceAdminSite(admin.AdminSite):
    site_title = site_header = "Wellsent admin"
    index_title = "Your workspaces’ records"

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        """Drop what other packages register: their tables span every workspace."""
        if admin_class is not None and issubclass(admin_class, TenantAdmin):
            super().register(model_or_iterable, admin_class, **options)

    def unregister(self, model_or_iterable: Any) -> None:
        """Some packages take back what they registered, not knowing that it was dropped."""
        if self.is_registered(model_or_iterable):
            super().unregister(model_or_iterable)

    def has_permission(self, request: HttpRequest) -> bool:
        return bool(administered_workspaces(request))

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        protected = super().admin_view(view, cacheable)

        def scoped(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            workspaces = administered_workspaces(request)
            if not workspaces:
                raise PermissionDenied("The admin is for admins and owners of a workspace.")
            zones = {workspace.timezone for workspace in workspaces}
            with (
                reading_workspaces([workspace.pk for workspace in workspaces]),
                timezone.override(zones.pop() if len(zones) == 1 else "UTC"),
            ):
                response = protected(request, *args, **kwargs)
                # Left to Django, the template and its queries would run after the scope has ended.
                return response.render() if isinstance(response, SimpleTemplateResponse) else response

        return update_wrapper(scoped, view)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Only the lists and their rows. Signing in and out and passwords belong to the product's own pages."""
        urls: list[URLPattern | URLResolver] = [
            path("", self.admin_view(self.index), name="index"),
            path("jsi18n/", self.admin_view(self.i18n_javascript, cacheable=True), name="jsi18n"),
        ]
        for model, model_admin in self._registry.items():
            urls.append(path(f"{model._meta.app_label}/{model._meta.model_name}/", include(model_admin.urls)))
        labels = "|".join(sorted({model._meta.app_label for model in self._registry}))
        return [*urls, re_path(f"^(?P<app_label>{labels})/$", self.admin_view(self.app_index), name="app_list")]
