from crm.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# No worker reads this broker: tests call the step functions themselves.
CELERY_BROKER_URL = "memory://"
CELERY_BROKER_TRANSPORT = "memory"
