"""Pages, sign-in and the browser's protections."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from crm.settings.runtime import LISTEN_URL, PUBLIC_URL

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates inside the package; a checkout keeps them at the top.
_TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"

# Without PUBLIC_URL the machine may be reached by any name, so no emailed password link is built on the Host header.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    _own_hosts = [split_domain_port(urlsplit(url).netloc)[0] for url in (PUBLIC_URL, LISTEN_URL)]
    ALLOWED_HOSTS = [*_own_hosts, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.lower()]

_is_https = PUBLIC_URL.startswith("https://")
# The product speaks plain HTTP, so an https address means that there is a proxy in front of it.
_fewest_proxies = int(_is_https)
_proxies = os.environ.get("TRUSTED_PROXY_COUNT", "").strip() or str(_fewest_proxies)
if not _proxies.isdecimal() or not _fewest_proxies <= int(_proxies) <= 9:
    raise ImproperlyConfigured(
        f"TRUSTED_PROXY_COUNT is {_proxies!r}. Set it to the number of proxies in front, from {_fewest_proxies} to 9."
    )
ALLAUTH_TRUSTED_PROXY_COUNT = int(_proxies)
if ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if _is_https:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    # Programs beside the server call these directly. A redirect would come after their key had been sent anyway.
    SECURE_REDIRECT_EXEMPT = ["^healthz", "^metrics", "^api/v1/(?!docs/)"]
    # Browsers' preload lists take nothing under a year, so this can still be undone.
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

MIDDLEWARE = [
    "crm.bodies.BodyLimits",
    "crm.middleware.lean_paths",
    "csp.middleware.CSPMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "crm.pages.middleware.reload_when_signed_out",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "crm.storage.outage.StorageOutageMiddleware",
    "crm.pages.hostile_text.HostileText",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "crm.pages.context.shell",
            ],
            "builtins": ["crm.pages.components", "crm.pages.formats"],
        },
    },
]

FORM_RENDERER = "crm.pages.forms.FormRenderer"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        # Tabler draws ticks and arrows with data: images.
        "img-src": [SELF, "data:"],
        "media-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOGIN_URL = "/account/sign-in/"
LOGIN_REDIRECT_URL = "/"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
_VALIDATION = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATION}.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": f"{_VALIDATION}.UserAttributeSimilarityValidator", "OPTIONS": {"user_attributes": ["email"]}},
    {"NAME": f"{_VALIDATION}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATION}.NumericPasswordValidator"},
]
ACCOUNT_ADAPTER = "crm.workspaces.accounts.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "crm.workspaces.accounts.SignInForm",
    "change_password": "crm.workspaces.accounts.ChangePasswordForm",
    "reset_password": "crm.workspaces.accounts.AskForResetForm",
    "reset_password_from_key": "crm.workspaces.accounts.ChoosePasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_RATE_LIMITS = {"login_failed": "10/m/ip,5/5m/key", "two_factor": "5/5m/key,20/d/key"}

# In the database, so that every web process counts the same failed sign-ins, and a restart forgets none.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "shared_cache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

EMAIL_URL = os.environ.get("EMAIL_URL", "").strip()
if EMAIL_URL:
    try:
        _email = environ.Env.email_url_config(EMAIL_URL)
    except (ImproperlyConfigured, ValueError):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587, with any punctuation in the user or the "
            "password percent-encoded. Unset it to do without email."
        ) from None
    globals().update(_email)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("EMAIL_FROM") or f"wellsent@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_PACKAGE / "static"]
WHITENOISE_USE_FINDERS = True

# Meta's webhook bodies reach 3 MB.
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 20
