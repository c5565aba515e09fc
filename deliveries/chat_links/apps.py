from importlib import import_module

from django.apps import AppConfig


class ChatLinksConfig(AppConfig):
    name = "deliveries.chat_links"

    def ready(self) -> None:
        import_module("deliveries.chat_links.registering")
