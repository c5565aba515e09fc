"""WhatsApp's *bold*, _italic_, ~struck~ and `code`, drawn as a phone would."""

import re

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

register = template.Library()

_TAGS = {"*": "strong", "_": "em", "~": "s", "`": "code"}
# A mark counts only at the edge of a word, and with no space on its inner side.
_MARKED = re.compile(
    r"```(?P<block>[^`]+)```|(?<![^\W_])(?P<mark>[*_~`])(?!\s)(?P<inner>(?:(?!(?P=mark)).)+)(?<!\s)(?P=mark)(?![^\W_])"
)


@register.filter
def formatted(text: str) -> SafeString:
    html, done = SafeString(), 0
    for match in _MARKED.finditer(text):
        tag, inner = _TAGS[match["mark"] or "`"], match["block"] or match["inner"]
        html += escape(text[done : match.start()])
        html += format_html("<{0}>{1}</{0}>", tag, inner if tag == "code" else formatted(inner))
        done = match.end()
    return html + escape(text[done:])
