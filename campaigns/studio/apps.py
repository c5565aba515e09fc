from django.apps import AppConfig
from django.utils.module_loading import import_string


class StudioConfig(AppConfig):
    name = "campaigns.studio"

    def ready(self) -> None:
        import_string("campaigns.studio.uses.register")(import_string("campaigns.studio.campaign_uses.campaigns_using"))
