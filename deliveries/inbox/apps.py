from importlib import import_module

from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "deliveries.inbox"

    def ready(self) -> None:
        import_module("deliveries.inbox.people")
