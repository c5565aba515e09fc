"""This app's tasks by name, for the modules that those tasks import."""

from celery import signature

from crm.wakeups import wake

# Both tasks keep looking for longer than this before they return, so no wake-up within it is needed.
WAKE_EVERY_SECONDS = 0.25
LINGER_SECONDS = 0.6


def wake_sender(channel_id: int) -> None:
    wake(signature("deliveries.tasks.send"), channel_id, at_most_every=WAKE_EVERY_SECONDS)


def wake_webhook_worker() -> None:
    wake(signature("deliveries.tasks.apply_webhooks"), at_most_every=WAKE_EVERY_SECONDS)


def wake_uploader() -> None:
    wake(signature("deliveries.tasks.upload_files"))
