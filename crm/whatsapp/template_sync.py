"""Making our copy of an account's templates match Meta's list."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from crm.bulk import save_all
from crm.whatsapp.graph import Graph
from crm.whatsapp.holds import release_template
from crm.whatsapp.models import Account, Template
from crm.whatsapp.shapes import as_dict, as_dicts, as_storable, as_text
from crm.whatsapp.template_news import read_language, read_reason, set_category, set_quality, set_status
from crm.workspaces.tenancy import lock_workspace

FIELDS = "id,name,language,category,status,components,quality_score,rejected_reason"
GONE = ("DELETED", "PENDING_DELETION")
# Meta's list may trail its webhooks, so a sync that nobody asked for does not overrule one this fresh.
LIST_LAG = timedelta(minutes=1)
_SYNCED_COLUMNS = (
    *("meta_id", "components", "status", "status_at", "status_reason", "hold_code"),
    *("category", "category_at", "earlier_category", "quality", "quality_at"),
)


@dataclass(frozen=True)
class Listing:
    asked_at: datetime
    # How each of our rows stood at that moment. One that has changed since holds newer news than the list.
    before: dict[int, tuple[object, ...]]
    templates: dict[tuple[str, str], dict[str, Any]]


def read_templates(graph: Graph, waba_id: str) -> Listing:
    asked_at = timezone.now()
    before = {template.pk: _state(template) for template in Template.objects.filter(account__waba_id=waba_id)}
    listed = graph.get_all(waba_id, "message_templates", fields=FIELDS)
    # A name may be listed twice, as a deleted template and as its successor. The later entry wins.
    listed.sort(key=lambda entry: as_text(entry.get("status")) not in GONE)
    keyed = {(as_text(entry.get("name"), 512), read_language(entry.get("language"))): entry for entry in listed}
    return Listing(asked_at, before, {key: entry for key, entry in keyed.items() if all(key)})


def store_templates(account: Account, listing: Listing, *, by_person: bool) -> None:
    """A template that has left Meta's list reads DELETED. It is never removed, as messages point to it."""
    with lock_workspace():
        account.refresh_from_db(fields=["templates_synced_at"])
        if account.templates_synced_at and account.templates_synced_at > listing.asked_at:
            return
        known = {(template.name, template.language): template for template in Template.objects.filter(account=account)}
        for key, template in known.items():
            _update(template, listing.templates.get(key), listing, by_person)
        # An account may have 6,000, and a STOP waits for this lock.
        save_all(known.values(), _SYNCED_COLUMNS)
        Template.objects.bulk_create(
            _new(account, *key, entry, listing.asked_at) for key, entry in listing.templates.items() if key not in known
        )
        account.templates_synced_at = listing.asked_at
        account.save(update_fields=["templates_synced_at"])


def _new(account: Account, name: str, language: str, entry: dict[str, Any], asked_at: datetime) -> Template:
    at = asked_at.replace(microsecond=0)
    return Template(
        workspace_id=account.workspace_id,
        account=account,
        meta_id=as_text(entry.get("id"), 64),
        name=name,
        language=language,
        category=_word(entry.get("category")) or "UNKNOWN",
        status=_word(entry.get("status")) or "UNKNOWN",
        status_reason=read_reason(entry.get("rejected_reason")),
        quality=_quality(entry) or "UNKNOWN",
        components=_components(entry),
        status_at=at,
        category_at=at,
        quality_at=at,
    )


def _update(template: Template, entry: dict[str, Any] | None, listing: Listing, by_person: bool) -> None:
    """The caller saves it."""
    at = listing.asked_at
    untouched = listing.before.get(template.pk) == _state(template)
    just_noticed = template.noticed_at is not None and template.noticed_at > at - LIST_LAG
    list_is_newer = untouched and (by_person or not just_noticed)
    if entry is None:
        if list_is_newer and template.status != "DELETED":
            set_status(template, "DELETED", "", at)
        return
    if list_is_newer:
        set_status(template, _word(entry.get("status")), read_reason(entry.get("rejected_reason")), at)
        set_category(template, _word(entry.get("category")), at)
        set_quality(template, _quality(entry), at)
    components = _components(entry) or template.components
    edited = _without_examples(components) != _without_examples(template.components)
    template.components = components
    template.meta_id = as_text(entry.get("id"), 64) or template.meta_id
    if template.hold_code is not None and (by_person or edited):
        release_template(template)


def _state(template: Template) -> tuple[object, ...]:
    return template.status, template.status_at, template.noticed_at


def _word(value: object) -> str:
    return as_text(value, 40).upper()[:40]


def _quality(entry: dict[str, Any]) -> str:
    return as_text(as_dict(entry.get("quality_score")).get("score"), 20)


def _components(entry: dict[str, Any]) -> list[dict[str, Any]]:
    return as_storable(as_dicts(entry.get("components")))


def _without_examples(components: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A sample picture's link expires and is renewed without anybody editing the template."""
    return [{key: value for key, value in part.items() if key != "example"} for part in components]
