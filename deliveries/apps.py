from importlib import import_module

from django.apps import AppConfig

from crm.events.subscribers import subscribe


class DeliveriesConfig(AppConfig):
    name = "deliveries"

    def ready(self) -> None:
        import_module("deliveries.people")
        import_module("deliveries.incidents.ending")
        subscribe("channel.poor_quality_seen", "deliveries.health.history.note_poor_quality")
        subscribe("workspace.rules_changed", "deliveries.sweeps.reconsider_waits")
        subscribe("workspace.rules_changed", "deliveries.tallying.follow_the_zone")
