from importlib import import_module

from django.apps import AppConfig


class ContactsConfig(AppConfig):
    name = "contacts"

    def ready(self) -> None:
        # These add their steps to contacts.registry.
        import_module("contacts.kept_answers")
        import_module("contacts.checkouts.recording")
        import_module("contacts.orders.recording")
