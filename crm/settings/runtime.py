"""Where the data, the keys, the database and the job queues are."""

import os

import environ
from django.core.exceptions import ImproperlyConfigured

from crm.runtime import configuration, data_folder
from crm.runtime.errors import CannotStart
from crm.runtime.logs import SecretHidingFormatter, is_not_a_health_check

try:
    DATA_DIR = data_folder.open_data_dir()
    SECRET_KEY = configuration.secret_key(DATA_DIR)
    SECRET_KEY_FALLBACKS = configuration.earlier_secret_keys()
    MASTER_KEYS = configuration.master_keys(DATA_DIR)
    _database = configuration.database(DATA_DIR)
    _database["OPTIONS"]["application_name"] = configuration.connection_name(MASTER_KEYS)
    DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
    S3_OPTIONS = configuration.bucket()
    METRICS_TOKEN = configuration.metrics_token()
    PUBLIC_URL = configuration.public_url()
    CELERY_BROKER_URL = configuration.outside_broker_url()
except CannotStart as error:
    raise ImproperlyConfigured(str(error)) from None

LISTEN_URL = os.environ.get("LISTEN_URL") or data_folder.last_listen_url(DATA_DIR)
MEDIA_ROOT = DATA_DIR / "media"
STORAGES = {
    "default": {
        "BACKEND": "crm.storage.bucket.BucketStorage" if S3_OPTIONS else "crm.storage.disk.DiskStorage",
        "OPTIONS": S3_OPTIONS,
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

# A request that wakes a worker must not hang on a Redis that is gone. Workers reconnect by the settings further down.
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object] = {
    "max_retries": 0,
    "socket_connect_timeout": 2,
    "socket_timeout": 2,
    "socket_keepalive": True,
}
if CELERY_BROKER_URL.startswith("rediss://"):
    # Left to itself, Kombu would accept any certificate. Options in the address come before this.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required"}
if not CELERY_BROKER_URL:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "crm.runtime.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(data_folder.broker_folder(DATA_DIR))}
    # Tasks wait in the folder, where repeats merge, rather than in a busy worker.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_ACCEPT_CONTENT = ["json"]
CELERY_TASK_SERIALIZER = "json"
CELERY_TASK_DEFAULT_QUEUE = "general"
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# Celery would reconnect around every task. crm.celery applies CONN_MAX_AGE and the health check instead.
CELERY_DB_REUSE_MAX = 1_000_000

_log_details = environ.Env().bool("LOG_ERROR_DETAILS", False)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": SecretHidingFormatter, "details": _log_details}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": [is_not_a_health_check]},
    },
}
