"""This app's tasks by name, for the modules that the tasks import."""

from celery import signature

from crm.wakeups import wake


def wake_sequences() -> None:
    wake(signature("campaigns.automations.sequences.tasks.advance_sequences"))


def wake_intakes() -> None:
    wake(signature("campaigns.automations.sequences.tasks.take_intakes"))


def wake_watcher() -> None:
    wake(signature("campaigns.automations.sequences.tasks.look_for_newcomers"))
