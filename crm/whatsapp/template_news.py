"""What follows when Meta changes a template, whether a webhook or a sync brings the news. The caller saves it."""

from datetime import datetime

from django.urls import reverse

from crm.events.alerts import close_alert, raise_alert
from crm.whatsapp.errors import explain
from crm.whatsapp.holds import template_incident
from crm.whatsapp.models import Category, Template
from crm.whatsapp.shapes import as_text
from crm.workspaces.tenancy import current_workspace

POOR_QUALITY = {"YELLOW": "medium", "RED": "low"}
QUALITY_ADVICE = (
    "People are blocking or reporting it, and Meta pauses a template whose quality stays low. "
    "Pause the campaigns that use it, and send only to people who asked to hear from you."
)
_STATUS_ALERTS = {
    "PAUSED": ("paused", f"Messages that use it are waiting. {explain(132015).advice}"),
    "DISABLED": ("disabled", explain(132016).advice),
    "REJECTED": ("rejected", "It cannot be sent. Its page says why, and how to fix it and submit it again."),
}


def set_status(template: Template, status: str, reason: str, at: datetime) -> None:
    if not status or _is_old(at, template.status_at):
        return
    changed = status != template.status
    template.status, template.status_at = status, at.replace(microsecond=0)
    # A webhook gives Meta's reason in full, and a later sync only its name.
    if changed or len(reason) > len(template.status_reason):
        template.status_reason = reason
    if not changed:
        return
    if status in _STATUS_ALERTS:
        verb, advice = _STATUS_ALERTS[status]
        said = f"Meta said: “{reason}”. " if reason else ""
        raise_alert(
            template_incident(template), f"Meta has {verb} the template {template}", said + advice, page_link(template)
        )
    else:
        template.hold_code = None
        close_alert(template_incident(template))


def set_category(template: Template, category: str, at: datetime) -> None:
    if not category or _is_old(at, template.category_at):
        return
    changed = category != template.category
    if changed:
        template.earlier_category = template.category
    template.category, template.category_at = category, at.replace(microsecond=0)
    if changed:
        close_alert(f"template:{template.pk}:category-warning")
        title = f"Meta now treats the template {template} as {category.lower()}"
        raise_alert(f"template:{template.pk}:category", title, category_advice(category), page_link(template))


def set_quality(template: Template, quality: str, at: datetime) -> None:
    if not quality or _is_old(at, template.quality_at):
        return
    changed = quality != template.quality
    template.quality, template.quality_at = quality, at.replace(microsecond=0)
    incident = f"template:{template.pk}:quality"
    if changed and quality in POOR_QUALITY:
        title = f"The quality of the template {template} is {POOR_QUALITY[quality]}"
        raise_alert(incident, title, QUALITY_ADVICE, pause_link(template))
    elif changed:
        close_alert(incident)


def category_advice(category: str) -> str:
    if category == Category.MARKETING:
        return (
            "Marketing costs more, needs an opt-in and counts towards each person's limits, and that goes for waiting "
            "messages too. Its page offers a copy without the promotion. If it promotes nothing, ask for a review in "
            "WhatsApp Manager."
        )
    return "The category sets its price and its sending rules. If it is wrong, ask for a review in WhatsApp Manager."


def read_language(value: object) -> str:
    """Meta's webhooks write en-US where its lists write en_US."""
    return as_text(value, 20).replace("-", "_")


def read_reason(value: object) -> str:
    reason = as_text(value)
    return "" if reason == "NONE" else reason


def page_link(template: Template) -> str:
    return reverse("studio:detail", args=[current_workspace().slug, template.pk])


def pause_link(template: Template) -> str:
    return reverse("health:pause_template", args=[current_workspace().slug, template.pk])


def _is_old(at: datetime, known_at: datetime | None) -> bool:
    # Meta's times are whole seconds.
    return known_at is not None and at < known_at.replace(microsecond=0)
