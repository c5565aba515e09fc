from importlib import import_module

from django.apps import AppConfig


class SequencesConfig(AppConfig):
    name = "campaigns.automations.sequences"

    def ready(self) -> None:
        import_module("campaigns.automations.sequences.registering")
