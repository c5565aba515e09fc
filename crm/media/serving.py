"""Giving a file's bytes to a browser, in a way that can never run them."""

import re
from collections.abc import Iterator
from typing import IO

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from crm.media.models import File, Kind
from crm.media.sniffing import UNKNOWN

_CHUNK = 256 * 2**10
_RANGE = re.compile(r"bytes=([0-9]{0,15})-([0-9]{0,15})")
_PROTECTIONS = {
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "sandbox; default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, max-age=600",
    "Accept-Ranges": "bytes",
}


class _Part:
    """Django closes it with the response, whether or not it was read."""

    def __init__(self, content: IO[bytes], wanted: range) -> None:
        self.content, self.wanted, self.close = content, wanted, content.close

    def __iter__(self) -> Iterator[bytes]:
        self.content.seek(self.wanted.start)
        for start in self.wanted[::_CHUNK]:
            yield self.content.read(min(_CHUNK, self.wanted.stop - start))


def respond(file: File, request: HttpRequest | None = None) -> HttpResponseBase:
    """With the request, a player can ask for a part of the file, and `?download` saves any kind."""
    part = _asked_range(request.headers.get("Range", ""), file.size) if request else None
    if part is not None and not part:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{file.size}"})
    try:
        content = file.content.storage.open(file.content.name or "")
    except FileNotFoundError:
        raise Http404("This file is no longer in the server's storage.") from None
    wanted = part or range(file.size)
    is_document = file.kind == Kind.DOCUMENT
    headers = _PROTECTIONS | {
        "Content-Type": UNKNOWN if is_document and file.mime_type != "application/pdf" else file.mime_type,
        "Content-Length": str(len(wanted)),
        "Content-Disposition": content_disposition_header(
            is_document or (request is not None and "download" in request.GET), file.name
        ),
    }
    if part:
        headers["Content-Range"] = f"bytes {part.start}-{part.stop - 1}/{file.size}"
    return StreamingHttpResponse(_Part(content, wanted), status=206 if part else 200, headers=headers)


def _asked_range(header: str, size: int) -> range | None:
    """Empty when it lies outside the file. None for no range, or several, which get the whole file."""
    found = _RANGE.fullmatch(header.strip())
    if not found or not any(found.groups()):
        return None
    first, last = found.groups()
    if not first:
        return range(max(0, size - int(last)), size)
    return range(int(first), min(int(last) + 1, size) if last else size)
