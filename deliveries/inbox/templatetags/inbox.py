import re
from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString

from crm.media.limits import size_in_words
from crm.pages.formats import in_full
from crm.whatsapp.templatetags.formatting import formatted
from crm.workspaces.models import Workspace
from deliveries.inbox import handling, listing
from deliveries.models import Conversation

register = template.Library()
register.filter(handling.name_of)
register.filter(size_in_words)

_LINK = re.compile(r"(https?://[^\s<>\"]*[^\s<>\".,;:!?)'*_~])")


@register.simple_tag
def unread_conversations(workspace: Workspace) -> str:
    return listing.count_of(Conversation.unscoped.filter(listing.in_folder("unread"), workspace=workspace))


@register.filter
def with_links(text: str) -> SafeString:
    html = SafeString()
    for number, part in enumerate(_LINK.split(text)):
        link = '<a href="{0}" target="_blank" rel="noopener noreferrer">{0}</a>'
        html += format_html(link, part) if number % 2 else formatted(part)
    return html


@register.filter
def day(moment: datetime) -> str:
    local, today = timezone.localtime(moment), timezone.localdate()
    named = {0: "Today", 1: "Yesterday"}.get((today - local.date()).days)
    return named or format_date(local, "j M" if local.year == today.year else "j M Y")


@register.filter
def clock(moment: datetime) -> SafeString:
    return _time(moment, format_date(timezone.localtime(moment), "H:i"))


@register.filter
def clock_or_day(moment: datetime) -> SafeString:
    return clock(moment) if timezone.localdate(moment) == timezone.localdate() else _time(moment, day(moment))


@register.filter
def time_left(moment: datetime) -> str:
    hours, minutes = divmod(int((moment - timezone.now()).total_seconds()) // 60, 60)
    return f"{hours} h {minutes} min" if hours > 0 else f"{minutes} min" if minutes and not hours else "Under a minute"


@register.filter
def initials(name: str) -> str:
    return "".join(word[0] for word in name.split()[:2] if word[0].isalpha()).upper() or "#"


def _time(moment: datetime, words: str) -> SafeString:
    return format_html('<time datetime="{}" title="{}">{}</time>', moment.isoformat(), in_full(moment), words)
