"""What every request and page needs, whichever view serves it, so that odd characters stay harmless text."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse, QueryDict

from crm.api.errors import described
from crm.direction import isolated
from crm.errors import Refusal
from crm.middleware import Handler
from crm.text import storable

_NUL_IN_ADDRESS = "The address holds a NUL character. Remove it and try again."


class HostileText:
    """No view sees a NUL, which PostgreSQL cannot hold, in an address, cookie or form. No words are reordered."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A quoted cookie can spell one as \000.
        if any("\0" in value for value in request.COOKIES.values()):
            return HttpResponseBadRequest("A cookie holds a NUL character. Clear this site's cookies and try again.")
        response = self.get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            response.content = isolated(response.content.decode(response.charset))
        return response

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if "\0" in request.path:
            raise Http404
        if _holds_nul(request.GET):
            if request.path.startswith("/api/"):
                return JsonResponse(described(Refusal(_NUL_IN_ADDRESS)), status=400)
            return HttpResponseBadRequest(_NUL_IN_ADDRESS)
        # The views that are exempt read their own bodies, and the API's parsers refuse a NUL.
        if not getattr(view, "csrf_exempt", False) and _holds_nul(request.POST):
            request.POST = _without_nul(request.POST)  # type: ignore[assignment]
        return None


def _holds_nul(fields: QueryDict) -> bool:
    return any("\0" in text for name, values in fields.lists() for text in (name, *values))


def _without_nul(fields: QueryDict) -> QueryDict:
    kept = QueryDict(mutable=True)
    for name, values in fields.lists():
        kept.setlist(storable(name), [storable(value) for value in values])
    return kept
