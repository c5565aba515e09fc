"""Keeps right-to-left text, and the invisible marks that set a direction, from reordering the words around them."""

import re

# What Python's regular expressions lack a name for: Hebrew, Arabic and the scripts stored beside them.
_RTL = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_END_EMBEDDING, _END_ISOLATE = "\u202c", "\u2069"
_CLOSER_OF = dict.fromkeys("\u202a\u202b\u202d\u202e", _END_EMBEDDING) | dict.fromkeys(
    "\u2066\u2067\u2068", _END_ISOLATE
)
_MARKS = "\u202a-\u202e\u2066-\u2069"
_MARK_OR_NEW_LINE = re.compile(f"[{_MARKS}\n]")
_NEEDS_CARE = re.compile(f"[{_RTL}{_MARKS}]")

_ENTITY = r"&#?\w+;"
_NEUTRAL = rf"(?:{_ENTITY}|[\d_]|[^\w&·+\n{_RTL}])"
_RTL_WORDS = re.compile(f"[{_RTL}](?:(?:(?![{_RTL}]){_NEUTRAL})*+[{_RTL}])*")
_ALL_RTL = re.compile(f"(?:[{_RTL}]|{_NEUTRAL})++")

_TAG = re.compile(r"""(<(/?)([a-zA-Z][\w-]*)(?:"[^"]*"|'[^']*'|[^"'>])*+>)""")
_SHOWN_ATTRIBUTE = re.compile(r'\s(?:title|alt|placeholder|aria-label|data-label|data-confirm[\w-]*)="[^"]*"')
_SETS_DIRECTION = re.compile(r'^<bdi\b|\sdir="(?:auto|rtl)"')
_HOLDS_DATA = ("textarea", "script")
_HOLDS_NO_TAGS = ("title", "option")
_NEVER_CLOSED = ("input", "img")


def without_open_marks(text: str) -> str:
    """Drop each mark that has no partner on its line. An open override would turn all that follows it backwards."""
    strays: list[int] = []
    opened: list[int] = []
    for mark in _MARK_OR_NEW_LINE.finditer(text):
        if mark[0] == "\n":
            strays += opened
            opened = []
        elif mark[0] in _CLOSER_OF:
            opened.append(mark.start())
        elif opened and _CLOSER_OF[text[opened[-1]]] == mark[0]:
            opened.pop()
        else:
            strays.append(mark.start())
    dropped = {*strays, *opened}
    return "".join(letter for place, letter in enumerate(text) if place not in dropped) if dropped else text


def isolated(html: str) -> str:
    """The page with its right-to-left words in <bdi> and no open marks. What a form would send back is untouched.

    It works on the finished page, as names also reach it inside sentences that were put together and stored earlier.
    """
    if not _NEEDS_CARE.search(html):
        return html
    first, *rest = _TAG.split(html)
    pieces = [_shown(first)]
    # The element that has its own direction, and how deep we are in elements of that name.
    directed, depth = "", 0
    for tag, closes, name, text in zip(rest[::4], rest[1::4], rest[2::4], rest[3::4], strict=True):
        if depth and name == directed:
            depth += -1 if closes else 1
        elif not depth and name not in _NEVER_CLOSED and _SETS_DIRECTION.search(tag):
            directed, depth = name, 1
        if _NEEDS_CARE.search(tag):
            tag = _SHOWN_ATTRIBUTE.sub(lambda attribute: without_open_marks(attribute[0]), tag)
        inside = "" if closes else name
        if inside not in _HOLDS_DATA and _NEEDS_CARE.search(text):
            text = without_open_marks(text) if depth or inside in _HOLDS_NO_TAGS else _shown(text)
        pieces += [tag, text]
    return "".join(pieces)


def _shown(text: str) -> str:
    text = without_open_marks(text)
    words = text.strip()
    if _RTL_WORDS.search(words) and _ALL_RTL.fullmatch(words):
        # Its numbers and punctuation are its own.
        return text.replace(words, f"<bdi>{words}</bdi>", 1)
    return _RTL_WORDS.sub(r"<bdi>\g<0></bdi>", text)
