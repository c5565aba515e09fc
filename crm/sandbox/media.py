"""The files that Meta holds: those that numbers upload, those that people send, and templates' samples."""

import base64
import hashlib
import secrets
from dataclasses import dataclass, field

from .errors import GraphError

KB, MB, DAY = 2**10, 2**20, 86_400
UPLOAD_LASTS, INBOUND_LASTS, ADDRESS_LASTS = 30 * DAY, 7 * DAY, 300
_OFFICE = "application/vnd.openxmlformats-officedocument."
# kind: (largest size, types)
KINDS: dict[str, tuple[int, tuple[str, ...]]] = {
    "image": (5 * MB, ("image/jpeg", "image/png")),
    "video": (16 * MB, ("video/mp4", "video/3gpp")),
    "audio": (16 * MB, ("audio/aac", "audio/amr", "audio/mpeg", "audio/mp4", "audio/ogg")),
    "sticker": (500 * KB, ("image/webp",)),
    "document": (
        100 * MB,
        (
            *("application/pdf", "text/plain", "application/msword"),
            *("application/vnd.ms-excel", "application/vnd.ms-powerpoint", _OFFICE + "wordprocessingml.document"),
            *(_OFFICE + "spreadsheetml.sheet", _OFFICE + "presentationml.presentation"),
        ),
    ),
}
LARGEST = max(size for size, _ in KINDS.values())
SAMPLE_TYPES = ("image/jpeg", "image/png", "video/mp4", "application/pdf")
_FIRST_BYTES = {"image/jpeg": b"\xff\xd8\xff", "image/png": b"\x89PNG", "application/pdf": b"%PDF"}


@dataclass(eq=False)
class Media:
    phone_number_id: str
    name: str
    mime_type: str
    content: bytes = field(repr=False)
    expires_at: float
    # Never seeded: the product's database outlives a sandbox, and an old id must not name a new file.
    id: str = field(default_factory=lambda: str(10**15 + secrets.randbelow(9 * 10**15)))

    @property
    def kind(self) -> str:
        return kind_of(self.mime_type) or "document"

    @property
    def digest(self) -> bytes:
        return hashlib.sha256(self.content).digest()


@dataclass(eq=False)
class Sample:
    """A resumable upload. It has its handle once every byte has come."""

    app_id: str
    name: str
    mime_type: str
    length: int
    content: bytes = field(default=b"", repr=False)
    id: str = field(default_factory=lambda: "upload:" + secrets.token_urlsafe(24))
    handle: str | None = None

    def append(self, offset: str, content: bytes) -> None:
        if offset != str(len(self.content)):
            raise GraphError(100, f"file_offset must be {len(self.content)}, the number of bytes received so far.")
        if len(self.content) + len(content) > self.length:
            raise GraphError(100, "The upload is longer than its file_length.")
        self.content += content
        if len(self.content) == self.length:
            self.handle = f"4::{base64.b64encode(self.mime_type.encode()).decode()}:{secrets.token_urlsafe(32)}"


@dataclass
class Shelf:
    media: dict[str, Media] = field(default_factory=dict)
    samples: dict[str, Sample] = field(default_factory=dict)
    # The secret in a download address -> its file's id, and when it stops working.
    addresses: dict[str, tuple[str, float]] = field(default_factory=dict)

    def keep(self, media: Media) -> Media:
        self.media[media.id] = media
        return media

    def find(self, media_id: object, now: float) -> Media | None:
        media = self.media.get(str(media_id))
        return media if media and now < media.expires_at else None

    def sample(self, handle: object) -> Sample | None:
        return next((each for each in list(self.samples.values()) if each.handle and each.handle == handle), None)


def kind_of(mime_type: str) -> str | None:
    bare = mime_type.partition(";")[0].strip()
    return next((kind for kind, (_, types) in KINDS.items() if bare in types), None)


def check_upload(mime_type: str, content: bytes) -> None:
    kind = kind_of(mime_type)
    if kind is None:
        raise GraphError(100, f"Param file must be a file of a supported type. Received file of type '{mime_type}'.")
    if len(content) > KINDS[kind][0]:
        raise GraphError(131053, f"The {kind} has {len(content)} bytes, but must have at most {KINDS[kind][0]}.")
    if not content or not content.startswith(_FIRST_BYTES.get(mime_type, b"")):
        raise GraphError(131053, f"The file was uploaded as {mime_type}, but its content is of another type.")
