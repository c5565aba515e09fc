from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.monitoring.metrics import exposition

_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return HttpResponse("Metrics are off. Set METRICS_TOKEN to turn them on.\n", _FORMAT, 404)
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"):
        advice = "Send METRICS_TOKEN in the header `Authorization: Bearer TOKEN`.\n"
        return HttpResponse(advice, _FORMAT, 401, headers={"WWW-Authenticate": "Bearer"})
    try:
        return HttpResponse(exposition(timezone.now()), _FORMAT)
    except (OperationalError, InterfaceError):
        return HttpResponse("The database does not answer.\n", _FORMAT, 503)
