"""Letting a message name a stored file, as `file:<id>`."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from crm.errors import Refusal
from crm.media.limits import LIMITS
from crm.media.models import File, Kind
from crm.whatsapp.content import file_id

LONGEST_CAPTION = 1024
# A header takes fewer types than a free-form message does.
_HEADER_TYPES: dict[str, tuple[str, str]] = {Kind.VIDEO: ("video/mp4", "an MP4 video")}


def sendable(reference: str, field: str, kind: str | None = None) -> File:
    """The file, if it may be sent, as a header of this `kind` if one is given."""
    file = File.objects.filter(pk=file_id(reference) or 0).first()
    if file is None:
        raise Refusal(f"There is no file “{reference[:40]}” in this workspace. Upload it again.", field=field)
    if file.is_received:
        raise Refusal("A customer sent this file, so it cannot be sent on. Upload one of your own.", field=field)
    if kind is not None:
        mime_type, wanted = _HEADER_TYPES.get(kind, (file.mime_type, LIMITS[kind].words))
        if (file.kind, file.mime_type) != (kind, mime_type):
            raise Refusal(f"“{file.name}” cannot go here. Choose {wanted}.", field=field)
    return file


def keep_for_sending(reference: str, field: str, kind: str | None = None) -> File:
    """As `sendable`, and from now on it is never pruned."""
    file = sendable(reference, field, kind)
    if not file.is_named:
        File.objects.filter(pk=file.pk).update(is_named=True, sent_only_to=None)
    return file


def keep_for_one_person(references: Iterable[str], digest: UUID) -> None:
    """A file is theirs until anybody else is sent it."""
    if ids := [pk for pk in map(file_id, references) if pk]:
        files = File.objects.filter(pk__in=ids, is_named=False)
        files.filter(sent_only_to=None).update(sent_only_to=digest)
        files.exclude(sent_only_to=digest).update(is_named=True, sent_only_to=None)


def file_message(file: File, caption: str = "") -> dict[str, Any]:
    """Meta's message object, with the file's reference where its id at Meta will go."""
    media = {"id": file.reference} | ({"filename": file.name} if file.kind == Kind.DOCUMENT else {})
    if caption.strip():
        if file.kind in (Kind.AUDIO, Kind.STICKER):
            raise Refusal("WhatsApp shows no caption on audio or a sticker. Send the words separately.", field="text")
        if len(caption) > LONGEST_CAPTION:
            raise Refusal(f"A caption can have {LONGEST_CAPTION:,} characters. Shorten it.", field="text")
        media["caption"] = caption
    return {"type": file.kind, file.kind: media}
