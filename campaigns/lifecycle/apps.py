from importlib import import_module

from django.apps import AppConfig


class LifecycleConfig(AppConfig):
    name = "campaigns.lifecycle"

    def ready(self) -> None:
        import_module("campaigns.lifecycle.exporting.exports")
