"""Every address of the URLconf that a signed-in owner or an API key can read, filled with the heaviest rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.urls import URLPattern, URLResolver, get_resolver, reverse
from django.utils import timezone
from django.utils.http import urlencode

from benchmarks.scale.building import DRAFT, SEGMENTS, main_channel
from benchmarks.scale.growing import LISTS
from campaigns.models import Campaign
from campaigns.segments.saving import all_segments
from contacts.cleaning.queues import QUEUES
from contacts.importing.models import Import
from contacts.models import Contact, Source
from crm.whatsapp.models import Template
from crm.workspaces.tenancy import current_workspace
from deliveries.models import Conversation

# Downloads read every row, and the forecast has a target of its own. Both are timed by `growth` and `launch`.
_NOT_A_PAGE = re.compile(r".*(export|not.reached|rejected|warnings|campaigns-(forecast|check)|:schema|no-such-route)$")
# The words before an address's id -> the model whose newest row fills it.
_NEWEST = {
    "assistant/answers": "assistant.Answer",
    "bulk": "contacts.BulkJob",
    "bulk-actions": "contacts.BulkJob",
    "chat-links": "chat_links.ChatLink",
    "checkouts": "contacts.Checkout",
    "contacts/fields": "contacts.FieldDefinition",
    "deliveries": "deliveries.Delivery",
    "fields": "contacts.FieldDefinition",
    "files": "media.File",
    "imports/opt-outs": "contacts.OptOutList",
    "inbox/saved-replies": "inbox.SavedReply",
    "incidents": "deliveries.Incident",
    "messages": "deliveries.Delivery",
    "numbers/incidents": "deliveries.Incident",
    "opt-out-lists": "contacts.OptOutList",
    "orders": "contacts.Order",
    "rate-cards": "reports.RateCard",
    "rules": "rules.Rule",
    "saved-replies": "inbox.SavedReply",
    "sequences": "sequences.Sequence",
    "sequences/steps": "sequences.Step",
    "settings/costs": "reports.RateCard",
    "settings/webhooks": "outgoing.Endpoint",
    "shopify/shops": "shopify.Store",
    "sign-up-forms": "contacts.SignUpForm",
    "template-drafts": "studio.Draft",
    "templates/drafts": "studio.Draft",
    "webhook-endpoints": "outgoing.Endpoint",
}
_OF_A_DRAFT = re.compile(r"(api:)?campaigns[:-](edit|message|people|preview)")

# What tells one request to an address from another -> its arguments, or its query.
Ways = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Visit:
    label: str
    # Empty if the workspace has nothing to fill the address with.
    path: str


def visits() -> Iterator[Visit]:
    rows, queries = _rows(), _queries()
    for name, route in _addresses(get_resolver().url_patterns):
        is_ours = "<slug:workspace>" in route or route.startswith(("api/", "admin/"))
        if not is_ours or _NOT_A_PAGE.match(name) or re.fullmatch("admin:.*_(add|delete|history)", name):
            continue
        given = {"workspace": current_workspace().slug} if "<slug:workspace>" in route else {}
        words, *arguments = re.split(r"/\^?(?:\(\?P)?<", re.sub(r"^.*<slug:workspace>/|^api/v1/\^?", "", route))
        ways = rows.get(name) or rows.get("draft" if _OF_A_DRAFT.match(name) else words, {}) if arguments else {"": {}}
        if not ways:
            yield Visit(name, "")
        for which, filling in ways.items():
            path = reverse(name, kwargs=given | filling)
            for how, query in queries.get(name, {"": {}}).items():
                label = ", ".join(filter(None, [name, which, how]))
                yield Visit(label, f"{path}?{urlencode(query)}" if query else path)


def _addresses(
    patterns: Sequence[URLPattern | URLResolver], route: str = "", space: str = ""
) -> Iterator[tuple[str, str]]:
    for each in patterns:
        if isinstance(each, URLResolver):
            inner = f"{space}{each.namespace}:" if each.namespace else space
            yield from _addresses(each.url_patterns, route + str(each.pattern), inner)
        elif each.name:
            yield space + each.name, route + str(each.pattern)


def _rows() -> dict[str, Ways]:
    def only(row: Any, **more: str) -> Ways:
        return {"": {"pk": row.pk, **more}} if row else {}

    rows = {words: only(apps.get_model(model).objects.order_by("pk").last()) for words, model in _NEWEST.items()}
    for model in admin.site._registry:
        row = model._base_manager.filter(workspace=current_workspace()).order_by("pk").first()
        rows[f"admin/{model._meta.label_lower.replace('.', '/')}"] = {"": {"object_id": row.pk}} if row else {}
    conversation, source, draft = Conversation.objects.latest("pk"), _largest_list(), Campaign.objects.get(name=DRAFT)
    heaviest, paused = _largest_campaign(), Campaign.objects.filter(batch__paused=True).latest("pk")
    segments = all_segments().filter(name__in=[*SEGMENTS, "Gone quiet"]).order_by("name")
    for names, ways in [
        ("contacts messages/contact", only(conversation.contact)),
        ("conversations inbox", only(conversation)),
        ("channels numbers messages/number", only(main_channel())),
        ("templates", only(Template.objects.get(name="weekly_offer"))),
        ("imports", only(Import.objects.get(source=source))),
        ("sources", only(source)),
        ("lists", {figure: {"pk": source.pk, "figure": figure} for figure in ("contacts", "sent", "opted_out")}),
        ("campaigns", {"sent to everyone": {"pk": heaviest.pk}, "paused": {"pk": paused.pk}}),
        ("reports", only(heaviest.batch)),
        ("draft", only(draft)),
        ("campaigns:people", {group: {"pk": draft.pk, "group": group} for group in ("sendable", "opted_out")}),
        ("recovery:people recovery:cut", {"": rows["incidents"][""] | {"slug": "never-engaged"}}),
        ("segments", {segment.name: {"pk": segment.pk} for segment in segments}),
        ("cleaning", {slug: {"slug": slug} for slug in QUEUES if slug not in ("doubts", "duplicates")}),
        ("sequences:ready_made", {"": {"key": "welcome"}}),
        ("admin:app_list", {"": {"app_label": "contacts"}}),
    ]:
        rows |= dict.fromkeys(names.split(), ways)
    return rows


def _queries() -> dict[str, Ways]:
    def each(name: str, *values: object) -> Ways:
        return {f"{name}={value}": {name: value} for value in values}

    somebody, campaign = Contact.objects.latest("pk"), _largest_campaign()
    plain: Ways = {"": {}}
    on_a_list = plain | {"largest list": {"source": _largest_list().pk}}
    today = (timezone.now() - timedelta(hours=12)).isoformat()
    lately = {"changed today": {"changed_since": today}}
    contacts = on_a_list | lately | each("search", "Priya", "priya sharma", "zz", "Nobodyhere", "98123")
    contacts |= each("tag", "VIP", "Unused") | each("grade", "active", "never", "new")
    contacts |= each("marketing", "opted_in", "none", "opted_out", "review", "retired", "test_number")
    contacts["whole number"] = {"search": somebody.phone}
    of_the_campaign = plain | {"largest campaign": {"campaign": campaign.pk}}
    failed = {"its failures": {"campaign": campaign.pk, "status": "failed"}}
    messages = of_the_campaign | failed | each("status", "unknown") | {"one contact": {"contact": somebody.pk}}
    messages |= lately | {"queued today": {"since": today}, "sent today": {"sent_since": today}}
    messages |= each("error_code", 131049) | each("reason_code", "opted_out") | each("milestone", "replied")
    return {
        "contacts:list": contacts,
        "api:contacts-list": contacts,
        "cleaning:overview": on_a_list,
        "api:cleaning-queues": on_a_list,
        "api:cleaning-contacts": each("queue", *QUEUES),
        "deliveries:list": messages,
        "api:deliveries-list": messages,
        "api:consent-list": {"": {"phone": somebody.phone}},
        "api:incidents-contacts": each("cut", "never-engaged"),
        "reports:rows": {"": {"campaign": campaign.pk}},
        "api:report": {"": {"campaign": campaign.pk}},
        "api:report-timeline": {"": {"campaign": campaign.pk}},
        "api:fields-retyping": each("type", "text"),
        "inbox:list": plain | each("search", "Priya"),
    }


def _largest_list() -> Source:
    return Source.objects.get(name=LISTS[0])


def _largest_campaign() -> Campaign:
    return Campaign.objects.filter(name__endswith="to everyone").latest("started_at")
