import shutil

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from kombu.exceptions import OperationalError

from crm.celery import app
from crm.runtime.pulse import parts_here, parts_not_well
from crm.runtime.roll_call import absent_parts

# With less, the embedded database and queues are about to refuse every write, though both still answer.
LEAST_FREE_BYTES = 1024 * 1024


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Answer 200 once the product can take work, else 503 with what it is waiting for."""
    return _verdict(_services_down() + parts_not_well(settings.DATA_DIR, parts_here()))


@require_safe
@never_cache
def workers(request: HttpRequest) -> JsonResponse:
    """The same for the whole installation: a scheduler and a worker for each queue are working, on any machine."""
    return _verdict(_services_down() or absent_parts())


def _verdict(waiting_for: list[str]) -> JsonResponse:
    return JsonResponse({"ready": not waiting_for, "waiting_for": waiting_for}, status=503 if waiting_for else 200)


def _services_down() -> list[str]:
    answers = {"database": _database_answers(), "broker": broker_answers(), "disk": _disk_has_room()}
    return [name for name, answered in answers.items() if not answered]


def broker_answers() -> bool:
    try:
        with app.connection_for_write(connect_timeout=2) as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError:
        return False
    return True


def _disk_has_room() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free >= LEAST_FREE_BYTES


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True
