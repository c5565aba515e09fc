"""A short cut round the middleware, for what needs no session.

Webhooks come in thousands a second. Load balancers and monitors ask each machine by an address that is no allowed host.
"""

from collections.abc import Callable
from typing import cast

from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.urls import Resolver404, resolve

Handler = Callable[[HttpRequest], HttpResponse]
# For an answer that never reaches the middleware which sets a page's policy.
DATA_ONLY = {"Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'"}


def lean_paths(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(("/webhooks/", "/healthz", "/metrics")):
            return get_response(request)
        response = cast(HttpResponse, _answer(request))
        for name, value in DATA_ONLY.items():
            response[name] = value
        return response

    return middleware


@convert_exception_to_response
def _answer(request: HttpRequest) -> HttpResponse:
    try:
        match = resolve(request.path_info)
    except Resolver404:
        return HttpResponseNotFound()
    return match.func(request, **match.kwargs)
