"""What a file really is, from its content."""

import codecs
from pathlib import PurePosixPath
from typing import IO

from crm.zips import members_of

UNKNOWN = "application/octet-stream"
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
POWERPOINT = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
HEVC = "video/h265"

_HEAD = 8192
_LONGEST_INDEX = 4 * 2**20
_MOST_BOXES = 100
_SIGNATURES = {
    b"\xff\xd8\xff": "image/jpeg",
    b"\x89PNG\r\n\x1a\n": "image/png",
    b"GIF87a": "image/gif",
    b"GIF89a": "image/gif",
    b"%PDF-": "application/pdf",
    b"#!AMR": "audio/amr",
    b"ID3\x02": "audio/mpeg",
    b"ID3\x03": "audio/mpeg",
    b"ID3\x04": "audio/mpeg",
    b"\x1a\x45\xdf\xa3": "video/webm",
}
_OFFICE_PARTS = {"word/document.xml": WORD, "xl/workbook.xml": EXCEL, "ppt/presentation.xml": POWERPOINT}
_OLD_OFFICE = {
    ".doc": "application/msword",
    ".xls": "application/vnd.ms-excel",
    ".ppt": "application/vnd.ms-powerpoint",
}
_BRANDS = {
    **dict.fromkeys((b"heic", b"heix", b"mif1", b"msf1"), "image/heic"),
    b"avif": "image/avif",
    b"qt  ": "video/quicktime",
    b"M4A ": "audio/mp4",
}


def mime_type_of(content: IO[bytes], name: str) -> str:
    """`name` only tells the old Office formats apart, which share one container."""
    content.seek(0)
    head = content.read(_HEAD)
    for signature, mime_type in _SIGNATURES.items():
        if head.startswith(signature):
            return mime_type
    if head.startswith(b"RIFF"):
        return {b"WEBP": "image/webp", b"WAVE": "audio/wav"}.get(head[8:12], UNKNOWN)
    if head.startswith(b"OggS"):
        # WhatsApp plays Opus alone.
        return UNKNOWN if b"\x01vorbis" in head or b"\x80theora" in head else "audio/ogg"
    if head[4:8] == b"ftyp":
        return _BRANDS.get(head[8:12]) or _by_tracks(content, head[8:12])
    if head.startswith(b"PK\x03\x04"):
        return _by_parts(content)
    if head.startswith(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"):
        return _OLD_OFFICE.get(PurePosixPath(name).suffix.lower(), UNKNOWN)
    if _is_text(head):
        return "text/plain"
    if len(head) > 1 and head[0] == 0xFF:
        return {0xF0: "audio/aac", 0xF2: "audio/mpeg", 0xE2: "audio/mpeg"}.get(head[1] & 0xF6, UNKNOWN)
    return UNKNOWN


def is_animated(webp: IO[bytes]) -> bool:
    webp.seek(0)
    head = webp.read(21)
    return head[12:16] == b"VP8X" and len(head) == 21 and bool(head[20] & 0x02)


def _by_tracks(content: IO[bytes], brand: bytes) -> str:
    index = _movie_index(content)
    tracks = {part[8:12] for part in index.split(b"hdlr")[1:]}
    if b"soun" in tracks and b"vide" not in tracks:
        return "audio/mp4"
    if b"hvcC" in index and b"avcC" not in index:
        return HEVC
    return "video/3gpp" if brand.startswith(b"3g") else "video/mp4"


def _movie_index(content: IO[bytes]) -> bytes:
    """The `moov` box of an MP4 file, which may stand before or after the frames."""
    end, start = content.seek(0, 2), 0
    for _ in range(_MOST_BOXES):
        content.seek(start)
        header = content.read(16)
        size = int.from_bytes(header[8:] if header[:4] == b"\0\0\0\1" else header[:4])
        if header[4:8] == b"moov":
            content.seek(start)
            return content.read(min(size, _LONGEST_INDEX))
        start += size
        if size < 8 or start >= end:
            break
    return b""


def _by_parts(content: IO[bytes]) -> str:
    if (members := members_of(content)) is None:
        return UNKNOWN
    names = {member.filename for member in members}
    return next((mime_type for part, mime_type in _OFFICE_PARTS.items() if part in names), "application/zip")


def _is_text(head: bytes) -> bool:
    encoding = "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
    # An MPEG frame starts with 0xFF. Other bytes that are not UTF-8 may be an older code page's letters.
    if encoding == "utf-8" and head.startswith(b"\xff"):
        return False
    return all(letter >= " " or letter in "\t\n\r\f" for letter in head.decode(encoding, "replace"))
