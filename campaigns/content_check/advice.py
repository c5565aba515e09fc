"""The things that make people less likely to block or report a message."""

import re
from dataclasses import dataclass

from campaigns.content_check.folding import fold
from campaigns.content_check.phrases import ASKS_FOR_A_REPLY
from campaigns.content_check.promotion import offers_in, quoted
from contacts.replies import Reading, read_reply
from crm.whatsapp.content import preview, quick_replies
from crm.whatsapp.models import Channel, Template
from crm.whatsapp.shapes import as_dicts

# About what a phone's notification shows.
_FIRST_LINE_LENGTH = 100
# Our own rule of thumb: about what a phone shows of a message without scrolling.
_SHORT = 400
# Words that tell nobody which business this is.
_GENERIC = """the a an and of my our co company inc llc llp ltd limited pvt private ltda sa pt cv shop store loja tienda
toko official online india business whatsapp test number support customer care service services sales marketing team
info offer offers deal deals promo alerts updates news admin bot de da do la el e y"""


@dataclass(frozen=True)
class Check:
    code: str
    title: str
    passed: bool
    advice: str


def advice_for(template: Template, channel: Channel) -> list[Check]:
    """Only a marketing template gets those after the first two."""
    checks = [_display_name(channel), _first_line(template, channel)]
    if template.is_marketing:
        checks += [_short(template), _one_offer(template), _reason_to_reply(template), _opt_out_button(template)]
    return checks


def _display_name(channel: Channel) -> Check:
    name = channel.display_name
    passed = bool(_telling_words(name))
    if passed:
        advice = f"People see “{name}”. Only you can tell whether that is the name they know you by."
    else:
        seen = f"“{name}” does not say which business this is" if name else "This number has no display name"
        advice = f"{seen}. In WhatsApp Manager, change it to the name on your shop front or your parcels."
    return Check("display_name", "A display name that people know", passed, advice)


def _first_line(template: Template, channel: Channel) -> Check:
    shown = preview(template)
    lines = [line for line in shown.body.splitlines() if line.strip()]
    # A greeting on a line of its own does not use up the first line.
    first = " ".join(lines[:2] if lines and len(lines[0].split()) <= 3 else lines[:1])
    opening = _words(re.sub(r"\{\{.*?\}\}", "", f"{shown.header} {first[:_FIRST_LINE_LENGTH]}"))
    names = [name for name in (channel.display_name, channel.workspace.name) if _telling_words(name)]
    passed = any(_telling_words(name)[0] in opening or "".join(_words(name)) in "".join(opening) for name in names)
    if passed:
        advice = "People can tell who is writing before they open it."
    else:
        example = f", such as “Hi, it’s {names[0]}”" if names else ""
        advice = f"Open with who you are{example}. People report messages from a sender they cannot place."
    return Check("first_line", "Your business named in the first line", passed, advice)


def _short(template: Template) -> Check:
    length = len(preview(template).body)
    if length > _SHORT:
        advice = f"It has {length:,} characters. Cut it to {_SHORT}, so that it can be read at a glance."
    else:
        advice = "It can be read at a glance."
    return Check("short", "Short", length <= _SHORT, advice)


def _reason_to_reply(template: Template) -> Check:
    def is_a_way_out(text: str) -> bool:
        return read_reply(text) is Reading.OPT_OUT or re.search(r"\b(stop|unsubscribe|sair|baja)\b", text) is not None

    sentences = re.findall(r"[^.!?؟।\n]+[?؟]?", re.sub(r"https?://\S+", "", fold(preview(template).body)))
    asks = [text for text in sentences if text.endswith(("?", "؟")) or ASKS_FOR_A_REPLY.spans(text)]
    passed = any(not is_a_way_out(text) for text in [*asks, *_quick_replies(template)])
    if passed:
        advice = "It invites an answer, and people who answer are your safest audience."
    else:
        advice = "Ask a question, or add a quick reply such as “Tell me more”. Replies show that you are welcome."
    return Check("reason_to_reply", "A reason to reply", passed, advice)


def _one_offer(template: Template) -> Check:
    offers = offers_in(template)
    if len(offers) > 1:
        advice = f"It makes {len(offers)} offers: {quoted(offers)}. Keep the best one. A pile of offers reads as spam."
    else:
        advice = f"It makes one offer: {quoted(offers)}." if offers else "We found no pile of offers in it."
    return Check("one_offer", "One offer", len(offers) <= 1, advice)


def _opt_out_button(template: Template) -> Check:
    # By the reading that a tap will get, so that a button which passes here really does opt people out.
    stops = [text for text in _quick_replies(template) if read_reply(text) is Reading.OPT_OUT]
    if stops:
        advice = f"A tap on “{stops[0]}” opts them out at once."
    else:
        advice = "Add a quick-reply button that says “Stop offers”. People with no easy way out block you instead."
    return Check("opt_out_button", "An opt-out button", bool(stops), advice)


def _quick_replies(template: Template) -> list[str]:
    """A carousel can have them only on its cards."""
    cards = [card for part in as_dicts(template.components) for card in as_dicts(part.get("cards"))]
    holders = [template, *(Template(components=card.get("components")) for card in cards)]
    return [text for holder in holders for text in quick_replies(holder)]


def _telling_words(name: str) -> list[str]:
    return [word for word in _words(name) if word not in _GENERIC.split() and not word.isdecimal()]


def _words(text: str) -> list[str]:
    return re.findall(r"(?:[^\W_]|[\u0900-\u0963])+", fold(text))
