"""Template filters for times and numbers."""

from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.timesince import timesince, timeuntil

register = template.Library()

NOTHING = "–"


@register.filter
def when(moment: datetime | None) -> str:
    if not moment:
        return NOTHING
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), in_full(moment))


@register.filter
def ago(moment: datetime | None) -> str:
    if not moment:
        return NOTHING
    now = timezone.now()
    if abs((now - moment).total_seconds()) < 60:
        words = "just now" if moment <= now else "in under a minute"
    elif moment < now:
        words = f"{timesince(moment, now, depth=1)} ago"
    else:
        words = f"in {timeuntil(moment, now, depth=1)}"
    return format_html('<time datetime="{}" title="{}">{}</time>', moment.isoformat(), in_full(moment), words)


@register.filter
def number(value: float | str | None) -> str:
    return f"{value:,}" if isinstance(value, int | float) else value or NOTHING


@register.filter
def percent(part: float | None, whole: float | None = 1) -> str:
    """Never rounds to 0% or 100% unless it is so: one failure in a thousand must still show."""
    if not whole or not isinstance(part, int | float):
        return NOTHING
    share = 100 * part / whole
    if 0 < share < 1:
        return "<1%"
    return ">99%" if 99 < share < 100 else f"{share:.0f}%"


def in_full(moment: datetime) -> str:
    local = timezone.localtime(moment)
    zone = local.tzname() or ""
    # Many zones have no abbreviation, only an offset such as -03.
    return f"{format_date(local, 'j M Y, H:i')} {zone if zone.isalpha() else f'UTC{zone}'}"
