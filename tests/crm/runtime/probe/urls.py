import os

from django.conf import settings
from django.db import connection
from django.http import JsonResponse, StreamingHttpResponse
from django.urls import include, path

from crm.runtime import spare_connections
from crm.runtime.health import healthz
from tests.crm.runtime.probe import tasks

spare_connections.KEPT_SECONDS = 0.5


def health(request):
    if os.environ.get("PROBE_BREAKS_WEB"):
        os._exit(1)
    return healthz(request)


def wake(request, task, queue, name):
    getattr(tasks, task).apply_async([name], queue=queue)
    return JsonResponse({})


def fail(request, how, secret):
    words = request.body.decode()
    tasks.fail.delay(how, words)
    tasks.fail(how, words)
    # The server, and not Django, meets this error.
    return StreamingHttpResponse(map(float, [words]))


def use_database(request):
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid(), pg_sleep(%s)", [float(request.GET.get("seconds", 0))])
        return JsonResponse({"pid": cursor.fetchone()[0]})


def describe(request):
    return JsonResponse({"body_bytes": len(request.body), "sandbox": settings.SANDBOX_API_URL})


# Under /webhooks/, which needs neither a session nor a CSRF token.
urlpatterns = [
    path("healthz", health),
    path("webhooks/probe/fail/<how>/<secret>", fail),
    path("webhooks/probe/<task>/<queue>/<name>", wake),
    path("webhooks/probe/database", use_database),
    path("webhooks/probe", describe),
    path("", include("crm.urls")),
]
