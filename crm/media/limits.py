"""The types and sizes that WhatsApp takes."""

from dataclasses import dataclass

from crm.media import sniffing
from crm.media.models import Kind

KB, MB = 2**10, 2**20
ANIMATED_STICKER = 500 * KB


@dataclass(frozen=True)
class Limit:
    # Each type with its endings, the usual one first.
    types: dict[str, tuple[str, ...]]
    size: int
    words: str


LIMITS: dict[str, Limit] = {
    Kind.IMAGE: Limit({"image/jpeg": (".jpg", ".jpeg"), "image/png": (".png",)}, 5 * MB, "a JPEG or PNG image"),
    Kind.VIDEO: Limit({"video/mp4": (".mp4",), "video/3gpp": (".3gp",)}, 16 * MB, "an MP4 or 3GP video"),
    Kind.AUDIO: Limit(
        {
            "audio/mpeg": (".mp3",),
            "audio/mp4": (".m4a",),
            "audio/aac": (".aac",),
            "audio/amr": (".amr",),
            "audio/ogg": (".ogg", ".opus"),
        },
        16 * MB,
        "an MP3, M4A, AAC, AMR or Opus recording",
    ),
    Kind.DOCUMENT: Limit(
        {
            "application/pdf": (".pdf",),
            "text/plain": (".txt", ".csv"),
            sniffing.WORD: (".docx",),
            sniffing.EXCEL: (".xlsx",),
            sniffing.POWERPOINT: (".pptx",),
            "application/msword": (".doc",),
            "application/vnd.ms-excel": (".xls",),
            "application/vnd.ms-powerpoint": (".ppt",),
        },
        100 * MB,
        "a PDF, Word, Excel, PowerPoint or text document",
    ),
    Kind.STICKER: Limit({"image/webp": (".webp",)}, 100 * KB, "a WebP sticker"),
}
LARGEST = max(limit.size for limit in LIMITS.values())


def kind_of(mime_type: str) -> str | None:
    return next((kind for kind, limit in LIMITS.items() if mime_type in limit.types), None)


def size_in_words(size: int) -> str:
    """Rounded up, so that a file just over a limit never reads as within it."""
    return f"{-(-size * 10 // MB) / 10:g} MB" if size >= MB else f"{-(-size // KB)} KB"
