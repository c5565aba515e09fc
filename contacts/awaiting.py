"""A page whose first count would keep it blank for seconds says so, and opens when a worker has made that count."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render

from contacts.figures import NotCountedYet
from crm.workspaces.access import WorkspaceRequest


def awaits_counts(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def awaiting(request: WorkspaceRequest, **arguments: Any) -> HttpResponseBase:
        try:
            response = view(request, **arguments)
        except NotCountedYet:
            return render(request, f"contacts/counting{'_fragment' if 'HX-Request' in request.headers else ''}.html")
        return HttpResponse(headers={"HX-Refresh": "true"}) if "Awaits-Count" in request.headers else response

    return awaiting
