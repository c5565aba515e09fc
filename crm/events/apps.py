from django.apps import AppConfig

from crm.events.subscribers import subscribe


class EventsConfig(AppConfig):
    name = "crm.events"

    def ready(self) -> None:
        subscribe("alert.raised", "crm.events.emailing.email_alert")
