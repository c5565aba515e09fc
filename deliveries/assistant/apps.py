from django.apps import AppConfig

from crm.events.subscribers import subscribe


class AssistantConfig(AppConfig):
    name = "deliveries.assistant"

    def ready(self) -> None:
        subscribe(
            "message.received", "deliveries.assistant.turns.note_message", only_if="deliveries.assistant.editing.is_on"
        )
