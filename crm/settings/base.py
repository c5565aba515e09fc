"""The apps, their background work and the operator's settings for Meta."""

from ipaddress import ip_network

import environ
from django.core.exceptions import ImproperlyConfigured

_env = environ.Env()

INSTALLED_APPS = [
    "crm.workspaces",
    "crm.api",
    "crm.events",
    "crm.whatsapp",
    "crm.media",
    "contacts",
    "contacts.shopify",
    "deliveries",
    "deliveries.inbox",
    "deliveries.assistant",
    "deliveries.chat_links",
    "campaigns",
    "campaigns.studio",
    "campaigns.reports",
    "campaigns.outgoing",
    "campaigns.automations.sequences",
    "campaigns.automations.rules",
    "campaigns.lifecycle",
    "crm.admin.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django.contrib.postgres",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_celery_beat",
    "django_filters",
    "rest_framework",
    "rest_framework_api_key",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

AUTH_USER_MODEL = "workspaces.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "crm.urls"
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_TZ = True

GRAPH_API_URL = (_env.str("GRAPH_API_URL", "") or "https://graph.facebook.com/v27.0").rstrip("/")
# Sandbox channels call this address and no other. `wellsent demo` sets it.
SANDBOX_API_URL = _env.str("SANDBOX_API_URL", "").rstrip("/")
US_MARKETING_PAUSED = _env.bool("US_MARKETING_PAUSED", True)

_cap_hours = _env.str("MARKETING_CAP_SUPPRESSION_HOURS", "").strip() or "24"
if not _cap_hours.isdecimal() or int(_cap_hours) > 24 * 365:
    raise ImproperlyConfigured(
        f"MARKETING_CAP_SUPPRESSION_HOURS is {_cap_hours!r}. Set it to a whole number of hours from 24 to 8760."
    )
# Trying again within 24 hours can lengthen Meta's block, so a shorter hold is never used.
MARKETING_CAP_SUPPRESSION_HOURS = max(24, int(_cap_hours))

# The reply assistant's optional language model, at an OpenAI-compatible endpoint.
ASSISTANT_API_URL = _env.str("ASSISTANT_API_URL", "").strip().rstrip("/")
ASSISTANT_API_KEY = _env.str("ASSISTANT_API_KEY", "").strip()
ASSISTANT_MODEL = _env.str("ASSISTANT_MODEL", "").strip()
ASSISTANT_TRUST_MODEL = _env.bool("ASSISTANT_TRUST_MODEL", False)
if ASSISTANT_API_URL and not ASSISTANT_API_URL.startswith(("http://", "https://")):
    raise ImproperlyConfigured("ASSISTANT_API_URL must look like http://127.0.0.1:8080/v1. Unset it to use no model.")
_model_seconds = _env.str("ASSISTANT_TIMEOUT_SECONDS", "").strip() or "15"
if not _model_seconds.isdecimal() or not 1 <= int(_model_seconds) <= 300:
    raise ImproperlyConfigured(
        f"ASSISTANT_TIMEOUT_SECONDS is {_model_seconds!r}. Set it to a whole number from 1 to 300."
    )
ASSISTANT_TIMEOUT_SECONDS = int(_model_seconds)

# Private or local networks that outgoing webhooks may reach.
try:
    WEBHOOK_ALLOWED_NETWORKS = [
        ip_network(each) for each in _env.str("WEBHOOK_ALLOWED_NETWORKS", "").replace(",", " ").split()
    ]
except ValueError as _problem:
    raise ImproperlyConfigured(
        f"WEBHOOK_ALLOWED_NETWORKS: {_problem}. List addresses or networks, such as 127.0.0.1,10.1.0.0/16."
    ) from None

# Every other task goes to the general queue.
CELERY_TASK_ROUTES = {
    "deliveries.tasks.send": {"queue": "sending"},
    "deliveries.tasks.upload_files": {"queue": "sending"},
    "deliveries.tasks.apply_webhooks": {"queue": "webhooks"},
    # That queue always has a free slot.
    "deliveries.tasks.sweep": {"queue": "webhooks"},
}

# Chores, each of which starts a worker whether or not there is work. For anything frequent, use crm.sweeps.
CELERY_BEAT_SCHEDULE: dict[str, dict[str, object]] = {
    "count-days": {"task": "deliveries.tasks.count_days", "schedule": 300},
    "advance-restarts": {"task": "campaigns.tasks.advance_restarts", "schedule": 300},
    "prune-webhook-items": {"task": "deliveries.tasks.prune_webhook_items", "schedule": 3600},
    "expire-consent-rows": {"task": "contacts.consent_tasks.expire", "schedule": 3600},
    "expire-kept-answers": {"task": "crm.api.tasks.expire_kept_answers", "schedule": 3600},
    "prune-webhook-calls": {"task": "campaigns.outgoing.tasks.prune_calls", "schedule": 3600},
    "expire-old-data": {"task": "campaigns.lifecycle.tasks.expire", "schedule": 3600},
    "prune-files": {"task": "crm.media.tasks.prune_files", "schedule": 3600},
}

_rate_limit = _env.str("API_REQUESTS_PER_MINUTE", "").strip() or "30000"
if not _rate_limit.isdecimal() or not int(_rate_limit):
    raise ImproperlyConfigured(f"API_REQUESTS_PER_MINUTE is {_rate_limit!r}. Set it to a whole number, 1 or more.")
API_REQUESTS_PER_MINUTE = int(_rate_limit)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["crm.api.authentication.KeyAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["crm.api.permissions.HasScope"],
    "DEFAULT_THROTTLE_CLASSES": ["crm.api.rate_limit.RateLimit"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["crm.api.parsers.StrictJSONParser"],
    "DEFAULT_PAGINATION_CLASS": "crm.api.paging.Paging",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "crm.api.schema.AutoSchema",
    "EXCEPTION_HANDLER": "crm.api.errors.error_response",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Wellsent",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": ["crm.api.schema.finish"],
}
