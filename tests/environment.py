"""A pytest plugin that cuts each test process off from the machine: its own data folder, PostgreSQL and broker.

It acts on import, because pytest-django loads the settings before any hook of ours could run.
"""

import atexit
import gc
import os
import shutil
import socket
import tempfile
from contextlib import ExitStack

import hypothesis

from crm.runtime.data_folder import open_data_dir
from crm.runtime.postgres.cluster import Cluster
from tests.migrated import copy_migrated_data

pytest_plugins = ["tests.browser"]

PRODUCT_SETTINGS = (
    "CELERY_BROKER_URL",
    "DATA_DIR",
    "DATABASE_URL",
    "DEBUG",
    "DJANGO_SETTINGS_MODULE",
    "EMAIL_FROM",
    "EMAIL_URL",
    "GRAPH_API_URL",
    "LISTEN_URL",
    "LOG_ERROR_DETAILS",
    "MARKETING_CAP_SUPPRESSION_HOURS",
    "MASTER_KEY",
    "METRICS_TOKEN",
    "PUBLIC_URL",
    "SANDBOX_API_URL",
    "SECRET_KEY",
    "SECRET_KEY_FALLBACKS",
    "WELLSENT_PART",
)

for name in list(os.environ):
    if name in PRODUCT_SETTINGS or (
        name.startswith(("PG", "CELERY_", "S3_", "AWS_", "ASSISTANT_")) and name != "PG_BIN"
    ):
        del os.environ[name]

cleanup = ExitStack()
atexit.register(cleanup.close)

os.environ["DATA_DIR"] = tempfile.mkdtemp(prefix="wellsent-test-")
cleanup.callback(shutil.rmtree, os.environ["DATA_DIR"], ignore_errors=True)

# Bound but not listening: a stray call to Meta is refused at once, and nobody else can take the port.
holder = cleanup.enter_context(socket.socket())
holder.bind(("127.0.0.1", 0))
CLOSED_PORT = holder.getsockname()[1]
os.environ["GRAPH_API_URL"] = f"http://127.0.0.1:{CLOSED_PORT}/v27.0"

copy_migrated_data(os.environ["DATA_DIR"])
cluster = Cluster(open_data_dir(), durable=False)


def pytest_collection_finish():
    """What has been imported stays, so the collector need not keep walking it."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_configure():
    hypothesis.settings.register_profile(
        "seeded", derandomize=True, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
    )
    hypothesis.settings.load_profile("seeded")
