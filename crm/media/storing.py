"""Taking a file in: its real type, WhatsApp's limits, and a private place for its bytes."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Protocol

from django.core import files

from crm.errors import Refusal
from crm.media import sniffing
from crm.media.limits import ANIMATED_STICKER, LARGEST, LIMITS, MB, kind_of, size_in_words
from crm.media.models import File, Kind
from crm.workspaces.tenancy import current_workspace

_LONGEST_STEM = 200
_LONGEST_ENDING = 12
_FAMILIAR = {
    "image/gif": "a GIF image",
    "image/heic": "a HEIC photo",
    "image/avif": "an AVIF image",
    "image/webp": "a WebP image",
    "text/plain": "a text file",
    "application/pdf": "a PDF",
    "video/quicktime": "a QuickTime video",
    "video/webm": "a WebM video",
    sniffing.HEVC: "a video in the H.265 format, and WhatsApp plays only H.264",
    "audio/wav": "a WAV recording",
    "application/zip": "a ZIP archive",
}


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def store(stream: Readable, name: str | None, kinds: Collection[str] = tuple(LIMITS)) -> File:
    """Keep a file that is to be sent. It must be of one of `kinds`, and one that WhatsApp takes."""
    name = _plain_name(name or "")
    with SpooledTemporaryFile(MB) as content:
        while content.tell() <= LARGEST and (chunk := stream.read(MB)):
            content.write(chunk)
        size = content.tell()
        refuse_oversized(size)
        if not size:
            raise Refusal(f"“{name}” is empty. Choose another file.", field="file")
        mime_type = sniffing.mime_type_of(content, name)
        kind = kind_of(mime_type)
        if kind is None or kind not in kinds:
            is_what = _FAMILIAR.get(mime_type) or (LIMITS[kind].words if kind else "not a file that WhatsApp takes")
            wanted = "; or ".join(limit.words for each, limit in LIMITS.items() if each in kinds)
            raise Refusal(f"“{name}” is {is_what}. Choose {wanted}.", field="file")
        largest = ANIMATED_STICKER if kind == Kind.STICKER and sniffing.is_animated(content) else LIMITS[kind].size
        if size > largest:
            raise Refusal(
                f"“{name}” is {size_in_words(size)}, and WhatsApp takes {LIMITS[kind].words} of up to "
                f"{size_in_words(largest)}. Make it smaller, or choose another.",
                field="file",
            )
        return _keep(content, File(name=_with_true_ending(name, mime_type), mime_type=mime_type, kind=kind))


def store_received(content: IO[bytes], name: str) -> File:
    """Keep what a customer sent. They may send any type, and one that we do not know is a document to download."""
    name = _plain_name(name)
    mime_type = sniffing.mime_type_of(content, name)
    if mime_type == sniffing.HEVC:
        mime_type = "video/mp4"
    if not PurePosixPath(name).suffix:
        name = _with_true_ending(name, mime_type)
    return _keep(
        content, File(name=name, mime_type=mime_type, kind=kind_of(mime_type) or Kind.DOCUMENT, is_received=True)
    )


def refuse_oversized(size: int) -> None:
    if size > LARGEST:
        raise Refusal(f"WhatsApp takes no file over {size_in_words(LARGEST)}. Choose a smaller one.", field="file")


def _keep(content: IO[bytes], file: File) -> File:
    file.workspace, file.size = current_workspace(), content.seek(0, 2)
    content.seek(0)
    file.content.save("content", files.File(content))
    return file


def _plain_name(name: str) -> str:
    """Without folders, or the invisible marks that can make one ending look like another."""
    last = re.split(r"[/\\]", name)[-1]
    visible = "".join(each for each in last if each in "\u200c\u200d" or unicodedata.category(each)[0] != "C")
    path = PurePosixPath(" ".join(visible.split()).strip(".") or "file")
    return path.stem[:_LONGEST_STEM] + path.suffix[:_LONGEST_ENDING]


def _with_true_ending(name: str, mime_type: str) -> str:
    """A phone opens a document by its ending."""
    kind = kind_of(mime_type)
    endings = LIMITS[kind].types[mime_type] if kind else ("",)
    return name if name.lower().endswith(endings) else name + endings[0]
