"""What a request gets while the bucket is away."""

import logging

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from crm.api.errors import described
from crm.errors import Refusal
from crm.storage.base import StorageUnavailable

logger = logging.getLogger(__name__)

_MESSAGE = "The server cannot reach its file storage. Try again in a minute, and tell whoever runs it if this goes on."


class StorageOutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, StorageUnavailable):
            return None
        logger.warning("%s.", error)
        if request.path_info.startswith("/api/"):
            body = described(Refusal(_MESSAGE, code="storage_unavailable"))
            return JsonResponse(body, status=503, headers={"Retry-After": "60"})
        return render(request, "media/storage_unavailable.html", {"message": _MESSAGE}, status=503)
