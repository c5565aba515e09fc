"""A short cut round the middleware for webhooks, which need no session and come in thousands a second."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.urls import Resolver404, resolve

Handler = Callable[[HttpRequest], HttpResponse]


def lean_paths(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/webhooks/"):
            return get_response(request)
        try:
            match = resolve(request.path_info)
        except Resolver404:
            return HttpResponseNotFound()
        return match.func(request, **match.kwargs)

    return middleware
