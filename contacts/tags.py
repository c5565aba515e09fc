"""A contact's tags as one line of text, and back."""

import csv
import io
from collections.abc import Iterable

from crm.errors import Refusal

MAX_TAGS = 200


def checked_tags(tags: Iterable[str]) -> list[str]:
    """Trimmed, and each once."""
    distinct = list(dict.fromkeys(filter(None, map(str.strip, tags))))
    if len(distinct) > MAX_TAGS:
        raise Refusal(f"A contact can have {MAX_TAGS} tags. Use a field for values that vary.", field="tags")
    return distinct


def tags_as_text(tags: Iterable[str]) -> str:
    """With commas between them. A tag that holds a comma goes in quotation marks."""
    return ", ".join('"' + tag.replace('"', '""') + '"' if set(tag) & set(',"\r\n') else tag for tag in tags)


def tags_from_text(text: str) -> list[str]:
    lines = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    return list(dict.fromkeys(tag.strip() for line in lines for tag in line if tag.strip()))
