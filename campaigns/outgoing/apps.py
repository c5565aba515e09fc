from importlib import import_module

from django.apps import AppConfig


class OutgoingConfig(AppConfig):
    name = "campaigns.outgoing"

    def ready(self) -> None:
        import_module("campaigns.outgoing.registering")
