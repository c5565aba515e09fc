from crm.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Otherwise each test client lists every static file before its first request.
WHITENOISE_AUTOREFRESH = True

# No worker reads this broker: tests call the step functions themselves.
CELERY_BROKER_URL = "memory://"
CELERY_BROKER_TRANSPORT = "memory"
