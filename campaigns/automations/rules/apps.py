from importlib import import_module

from django.apps import AppConfig


class RulesConfig(AppConfig):
    name = "campaigns.automations.rules"

    def ready(self) -> None:
        import_module("campaigns.automations.rules.registering")
