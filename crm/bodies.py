"""How large a request's body may be. One that is too large is refused by its stated length, unread."""

import io
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.core.handlers.wsgi import LimitedStream
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from crm.middleware import DATA_ONLY, Handler

MB = 2**20
View = TypeVar("View", bound=Callable[..., Any])


def takes_files(most_bytes: int) -> Callable[[View], View]:
    """Let a signed-in person post this much to a page, beside its fields. The view still checks each file."""

    def mark(view: View) -> View:
        vars(view)["most_file_bytes"] = most_bytes
        return view

    return mark


def stated_length(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else 0


class BodyLimits:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_unmeasured = not request.META.get("CONTENT_LENGTH") and request.META.get("wsgi.input_terminated")
        if is_unmeasured and request.method in ("POST", "PUT", "PATCH") and not _measure(request):
            return _refuse_unmeasured(request)
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        """Ahead of the CSRF check, which would write a stranger's files to disk. REST routes refuse for themselves."""
        length, usual = stated_length(request), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if length <= usual or hasattr(view, "actions"):
            return None
        for_files = getattr(view, "most_file_bytes", 0)
        if for_files and not request.user.is_authenticated:
            return render(request, "403.html", {"exception": "Sign in, then send the file again."}, status=403)
        if length <= usual + for_files:
            return None
        return render(request, "413.html", {"megabytes": (for_files or usual) // MB}, status=413)


def _measure(request: HttpRequest) -> bool:
    """Django would take a body that comes in chunks for an empty one. False if it is too long."""
    stream, body = request.META["wsgi.input"], io.BytesIO()
    while chunk := stream.read(2**16):
        body.write(chunk)
        if body.tell() > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return False
    length = body.tell()
    body.seek(0)
    request.META["CONTENT_LENGTH"] = str(length)
    vars(request)["_stream"] = LimitedStream(body, length)
    return True


def _refuse_unmeasured(request: HttpRequest) -> HttpResponse:
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // MB
    message = f"The body is over {most} MB and does not state its length. Send less, or send a Content-Length header."
    error = {"code": "too_large", "message": message, "fields": {}}
    # As for any other body that a REST route refuses.
    status = 400 if request.path_info.startswith("/api/") else 413
    return JsonResponse({"error": error}, status=status, headers=DATA_ONLY)
