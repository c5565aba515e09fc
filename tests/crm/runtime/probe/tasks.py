import os
import threading

from celery import shared_task
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from crm.sweeps import sweep_for
from crm.wakeups import stopping


@shared_task
def note(name):
    """Append which worker ran this, and on which database connection, to DATA_DIR/NAME.note."""
    with connection.cursor() as cursor, (settings.DATA_DIR / f"{name}.note").open("a") as file:
        cursor.execute("SELECT pg_backend_pid()")
        file.write(f"{os.environ['WELLSENT_PART']} {cursor.fetchone()[0]}\n")


@shared_task
def work_until_stopped(name):
    note(f"{name}-started")
    stopping.wait()
    note(f"{name}-finished")


@shared_task
def swept():
    (settings.DATA_DIR / "sweep.wanted").unlink(missing_ok=True)
    note("beat")


def wanted(now):
    return ContentType.objects.filter(pk__gt=0 if (settings.DATA_DIR / "sweep.wanted").exists() else 10_000)


sweep_for(swept, wanted, every=2)


@shared_task
def fail(how, words):
    """Each way puts `words` into an error."""
    if how == "thread":
        threading.Thread(target=int, args=[words]).start()
    elif how == "cause":
        try:
            {}[words]
        except KeyError as error:
            raise RuntimeError(f"Could not send\n{words}") from error
    elif how == "row":
        ContentType.objects.bulk_create([ContentType(app_label=words, model=words) for _ in range(2)])
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT %s::uuid", [words])
