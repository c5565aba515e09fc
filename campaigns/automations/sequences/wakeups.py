"""This app's task by name, for the modules that the task imports."""

from celery import signature

from crm.wakeups import wake


def wake_sequences() -> None:
    wake(signature("campaigns.automations.sequences.tasks.advance_sequences"))
