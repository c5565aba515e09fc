"""Plain-text email in which a name cannot add a header, pose as an encoded word or turn the text backwards."""

from collections.abc import Mapping
from textwrap import shorten

from django.core.mail import EmailMessage

from crm.direction import without_open_marks

_LONGEST_SUBJECT = 200


def send_email(to: str, subject: str, body: str, headers: Mapping[str, str] | None = None) -> None:
    EmailMessage(_on_one_line(subject), without_open_marks(body), to=[to], headers=dict(headers or {})).send()


def _on_one_line(text: str) -> str:
    # A mail reader would decode "=?utf-8?...?=" in a name as if it were our own encoding.
    printable = "".join(letter if letter.isprintable() else " " for letter in text).replace("=?", "= ?")
    return shorten(printable, _LONGEST_SUBJECT, placeholder="…")
