"""One error shape: {"error": {"code", "message", "fields": {"path.to.field": "what is wrong"}}}."""

import logging
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from crm.errors import Refusal

logger = logging.getLogger(__name__)

_UNAVAILABLE = "The database is away or cannot write. Try again shortly, with the same Idempotency-Key."


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        error = Refusal("It has too many fields or files, or too long a field. Send less at a time.", code="too_large")
    if isinstance(error, Refusal | ValidationError):
        return Response(described(error), status=400)
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database failed an API call.", exc_info=error)
        return Response(_body("unavailable", _UNAVAILABLE, {}), status=503, headers={"Retry-After": "5"})
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = _body(detail.code, str(detail), {})
    return response


def described(error: Refusal | ValidationError) -> dict[str, Any]:
    if isinstance(error, Refusal):
        return _body(error.code, error.message, {error.field: error.message} if error.field else {})
    problems = list(_flattened(error.detail))
    message = " ".join(f"{field}: {problem}" if field else problem for field, problem in problems)
    return _body("invalid", message, {field: problem for field, problem in problems if field})


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    message = "There is no such route. Routes end with a slash, and /api/v1/docs/ lists them."
    return JsonResponse(_body("not_found", message, {}), status=404)


def _body(code: str, message: str, fields: dict[str, str]) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, "fields": fields}}


def _flattened(detail: object, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for key, value in detail.items():
            yield from _flattened(value, path if key == "non_field_errors" else f"{path}.{key}".lstrip("."))
    elif isinstance(detail, list):
        for value in detail:
            yield from _flattened(value, path)
    else:
        yield path, str(detail)
