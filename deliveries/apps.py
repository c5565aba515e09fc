from importlib import import_module

from django.apps import AppConfig


class DeliveriesConfig(AppConfig):
    name = "deliveries"

    def ready(self) -> None:
        import_module("deliveries.people")
        import_module("deliveries.incidents.ending")
