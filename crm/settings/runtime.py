"""Where the data, the keys, the database and the job queues are."""

import os

from django.core.exceptions import ImproperlyConfigured

from crm.runtime import configuration, data_folder
from crm.runtime.errors import CannotStart

try:
    DATA_DIR = data_folder.open_data_dir()
    SECRET_KEY = configuration.secret_key(DATA_DIR)
    MASTER_KEYS = configuration.master_keys(DATA_DIR)
    DATABASES = {"default": configuration.database(DATA_DIR) | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
    PUBLIC_URL = configuration.public_url()
except CannotStart as error:
    raise ImproperlyConfigured(str(error)) from None

LISTEN_URL = os.environ.get("LISTEN_URL") or data_folder.last_listen_url(DATA_DIR)
MEDIA_ROOT = DATA_DIR / "media"

CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or "memory://"
CELERY_TASK_DEFAULT_QUEUE = "general"
CELERY_TASK_IGNORE_RESULT = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
}
