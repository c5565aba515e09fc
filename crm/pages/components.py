"""Template tags for the parts that pages are built from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.text import slugify

from crm.pages.paging import Page

register = template.Library()

SPRITE = "vendor/tabler-icons/sprite.svg"
TONE_ICONS = {
    "good": "circle-check",
    "info": "info-circle",
    "warn": "alert-triangle",
    "bad": "alert-circle",
    "neutral": "circle-minus",
    "faint": "circle-dashed",
}
MESSAGE_TONES = {"success": "good", "warning": "warn", "error": "bad"}


@dataclass(frozen=True)
class Segment:
    """One part of a `{% bar %}`."""

    label: str
    count: int
    tone: str
    href: str = ""


@cache
def icon_names() -> frozenset[str]:
    sprite = Path(__file__).parent.parent / "static" / SPRITE
    return frozenset(re.findall(r'<symbol id="([^"]+)"', sprite.read_text()))


@register.simple_tag(name="icon")
def draw_icon(name: str) -> str:
    if name not in icon_names():
        raise ValueError(f"There is no icon called {name!r}. Add it to {SPRITE}.")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static(SPRITE), name)


@register.simple_tag
def badge(label: str, tone: str = "neutral", icon: str = "") -> str:
    return format_html(
        '<span class="status-badge tone-{}">{}{}</span>', tone, draw_icon(icon or TONE_ICONS[tone]), label
    )


@register.simple_block_tag
def notice(content: str, tone: str = "info") -> str:
    markup = '<div class="notice tone-{}">{}<div class="notice-body">{}</div></div>'
    return format_html(markup, tone, draw_icon(TONE_ICONS[tone]), content)


@register.simple_block_tag
def empty_state(content: str, icon: str, title: str) -> str:
    return format_html('<div class="empty-state">{}<h2>{}</h2>{}</div>', draw_icon(icon), title, content)


@register.simple_tag
def stat(label: str, value: object, href: str = "", note: str = "", icon: str = "", tone: str = "neutral") -> str:
    parts = {"label": label, "value": value, "href": href, "note": note, "icon": icon, "tone": tone}
    return render_to_string("pages/stat.html", parts)


@register.inclusion_tag("pages/bar.html")
def bar(segments: Iterable[Segment], legend: bool = True) -> dict[str, Any]:
    shown = [segment for segment in segments if segment.count]
    total = sum(segment.count for segment in shown)
    pieces, before = [], 0
    for segment in shown:
        pieces.append((segment, f"{before / total:.3%}", f"{segment.count / total:.3%}"))
        before += segment.count
    return {"pieces": pieces, "legend": legend}


@register.inclusion_tag("pages/steps.html")
def steps(current: int, *labels: str) -> dict[str, Any]:
    return {"current": current, "labels": labels}


@register.inclusion_tag("pages/copy_field.html")
def copy_field(label: str, value: str) -> dict[str, str]:
    return {"label": label, "value": value, "id": f"copy-{slugify(label)}"}


@register.inclusion_tag("pages/pager.html")
def pager(page: Page[Any]) -> dict[str, Any]:
    return {"page": page}


@register.filter
def starts_with(text: str, prefix: str) -> bool:
    return text.startswith(prefix)


@register.filter
def message_tone(level_tag: str) -> str:
    return MESSAGE_TONES.get(level_tag, "info")
