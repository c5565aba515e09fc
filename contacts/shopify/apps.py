from importlib import import_module

from django.apps import AppConfig


class ShopifyConfig(AppConfig):
    name = "contacts.shopify"

    def ready(self) -> None:
        import_module("contacts.shopify.registering")
