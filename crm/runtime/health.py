from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from kombu.exceptions import OperationalError

from crm.celery import app
from crm.runtime.parts import parts_not_ready


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Answer 200 once the product can take work, else 503 with what it is waiting for."""
    answers = {"database": _database_answers(), "broker": broker_answers()}
    waiting_for = [name for name, answered in answers.items() if not answered] + parts_not_ready(settings.DATA_DIR)
    return JsonResponse({"ready": not waiting_for, "waiting_for": waiting_for}, status=503 if waiting_for else 200)


def broker_answers() -> bool:
    try:
        with app.connection_for_write(connect_timeout=2) as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError:
        return False
    return True


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True
