"""Every address. The apps are named, not imported, as imports run the other way."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.utils.module_loading import import_string
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from crm.api.errors import no_such_route

API_RESOURCES: dict[str, str] = {
    "imports": "contacts.importing.api.ImportViewSet",
    "opt-out-lists": "contacts.opt_out_lists.api.OptOutListViewSet",
    "opt-outs": "contacts.ledger.api.OptOutViewSet",
    "consent": "contacts.ledger.api.ConsentViewSet",
    "channels": "crm.whatsapp.api.ChannelViewSet",
    "contacts": "contacts.api.ContactViewSet",
    "orders": "contacts.orders.api.OrderViewSet",
    "sources": "deliveries.sources.api.SourceViewSet",
    "campaigns": "campaigns.api.CampaignViewSet",
    "segments": "campaigns.segments.api.SegmentViewSet",
    "messages": "deliveries.api.MessageViewSet",
    "deliveries": "deliveries.api.DeliveryViewSet",
    "diagnosis": "deliveries.diagnosis.api.DiagnosisViewSet",
}

# Apps with an `api_urls` module of their own.
API_APPS = [
    "crm",
    "crm.media",
    "contacts",
    "contacts.shopify",
    "deliveries",
    "campaigns",
    "deliveries.inbox",
    "deliveries.assistant",
    "deliveries.chat_links",
    "campaigns.studio",
    "campaigns.reports",
    "campaigns.overviews",
    "campaigns.outgoing",
    "campaigns.restoring",
    "campaigns.lifecycle",
    "campaigns.automations.sequences",
    "campaigns.automations.rules",
]

router = SimpleRouter()
for prefix, viewset in API_RESOURCES.items():
    router.register(prefix, import_string(viewset), basename=prefix)

api_patterns: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", import_string("crm.api.reference.reference"), name="reference"),
    path("workspace/", import_string("crm.workspaces.api.workspace_settings"), name="workspace"),
    *(path("", include(f"{app}.api_urls")) for app in API_APPS),
    *router.urls,
    re_path("", no_such_route, name="no-such-route"),
]

workspace_patterns: list[URLPattern | URLResolver] = [
    path("imports/opt-outs/", include("contacts.opt_out_lists.urls")),
    path("sign-up-forms/", include("contacts.sign_ups.urls")),
    path("", include("contacts.consent_urls")),
    path("imports/", include("contacts.importing.urls")),
    path("settings/shopify/", include("contacts.shopify.urls")),
    path("bulk/", include("contacts.bulk.urls")),
    path("cleaning/", include("contacts.cleaning.urls")),
    path("lists/", include("deliveries.sources.urls")),
    path("", include("crm.workspaces.urls")),
    path("", include("crm.whatsapp.urls")),
    path("numbers/", include("campaigns.recovery.urls")),
    path("contacts/", include("contacts.urls")),
    path("messages/", include("deliveries.urls")),
    path("diagnosis/", include("deliveries.diagnosis.urls")),
    path("", include("deliveries.health.urls")),
    path("segments/", include("campaigns.segments.urls")),
    path("files/", include("crm.media.urls")),
    path("inbox/", include("deliveries.inbox.urls")),
    path("assistant/", include("deliveries.assistant.urls")),
    path("chat-links/", include("deliveries.chat_links.urls")),
    path("templates/", include("campaigns.studio.urls")),
    path("", include("campaigns.reports.urls")),
    path("", include("campaigns.overviews.urls")),
    path("settings/webhooks/", include("campaigns.outgoing.urls")),
    path("settings/data/", include("campaigns.lifecycle.urls")),
    path("restored/", include("campaigns.restoring.urls")),
    path("sequences/", include("campaigns.automations.sequences.urls")),
    path("rules/", include("campaigns.automations.rules.urls")),
    path("", include("campaigns.urls")),
]

urlpatterns = [
    path("webhooks/whatsapp/<slug:key>/", import_string("deliveries.webhooks.intake.webhook"), name="webhook"),
    path("webhooks/shopify/<slug:key>/", import_string("contacts.shopify.intake.webhook"), name="shopify_webhook"),
    path("sign-up/", include("contacts.sign_ups.public_urls")),
    path("l/<str:token>", import_string("campaigns.reports.clicks.follow"), name="tracked_link"),
    path("healthz", import_string("crm.runtime.health.healthz"), name="healthz"),
    path("healthz/workers", import_string("crm.runtime.health.workers"), name="healthz_workers"),
    path("metrics", import_string("campaigns.monitoring.views.metrics"), name="metrics"),
    path("api/v1/", include((api_patterns, "api"))),
    path("w/<slug:workspace>/", include(workspace_patterns)),
    path("", include("crm.workspaces.entrance_urls")),
    path("admin/", admin.site.urls),
]
