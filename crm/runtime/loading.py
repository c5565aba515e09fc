"""Loads the product once, in the supervisor, for all of its children to share."""

import gc
import importlib
import os
import pkgutil
from contextlib import chdir

from django.apps import apps

from crm.runtime import PACKAGE_ROOT

# By name, as most cannot be imported before Django is loaded. Celery would import its own as each worker starts.
_MODULES = (
    "crm.runtime.broker",
    "crm.runtime.scheduler",
    "crm.runtime.worker",
    "celery.app.amqp",
    "celery.app.control",
    "celery.app.events",
    "celery.app.log",
    "celery.concurrency.thread",
    "celery.events",
    "celery.worker.autoscale",
    "celery.worker.consumer",
    "celery.worker.strategy",
    "django.db.models.sql.compiler",
)


def load_product() -> None:
    """This must start no thread and open no connection, as neither survives a fork."""
    gc.disable()
    # Migrating runs the checks.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # Celery adds the current folder to the path, and the user's may hold anything.
    with chdir(PACKAGE_ROOT):
        pkgutil.resolve_name("crm.runtime.prepare:load_django")()
        pkgutil.resolve_name("crm.runtime.logs:log_what_python_would_print")()
        app = pkgutil.resolve_name("crm.celery:app")
        app.loader.import_default_modules()
        for name in _MODULES:
            importlib.import_module(name)
        app.finalize()
        # Workers make links too, and one that has just been woken has no time to load every view.
        pkgutil.resolve_name("django.urls:reverse")("healthz")
        for model in apps.get_models():
            model._meta.get_fields()
    settle_the_collector()


def settle_the_collector() -> None:
    # Otherwise each child's collector would write to every object, and so copy every page.
    gc.collect()
    gc.freeze()
    # A campaign makes thousands of short-lived objects a second, and few cycles.
    gc.set_threshold(20_000)
    gc.enable()
