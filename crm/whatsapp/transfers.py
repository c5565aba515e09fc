"""Moving a file's bytes to and from Meta."""

import re
from dataclasses import dataclass
from typing import IO

import aiohttp
from django.conf import settings
from yarl import URL

from crm.whatsapp.graph import META_ID, Graph, failure, node_path
from crm.whatsapp.shapes import as_text

TRANSFER_SECONDS = 120
# The resumable upload takes fewer types than a message does.
SAMPLE_TYPES = ("image/jpeg", "image/png", "video/mp4", "application/pdf")
MEDIA_HOSTS = ("lookaside.fbsbx.com", "lookaside.facebook.com")
# It becomes a part of an address, and carries its own signature as a query.
_SESSION = re.compile(r"upload:[\w=+/-]+(\?sig=[\w=%-]+)?", re.ASCII)


@dataclass(frozen=True)
class Transfers:
    graph: Graph

    def upload(self, phone_number_id: str, name: str, mime_type: str, content: bytes) -> str:
        """Returns the media id that messages give."""
        form = aiohttp.FormData({"messaging_product": "whatsapp", "type": mime_type}, quote_fields=False)
        form.add_field("file", memoryview(content), filename=name, content_type=mime_type)
        answer = self.graph.call("POST", node_path(phone_number_id, "media"), data=form, seconds=TRANSFER_SECONDS)
        if not META_ID.fullmatch(media_id := as_text(answer.get("id"))):
            raise failure("Meta took the file but gave it no ID. Try again later.")
        return media_id

    def upload_sample(self, app_id: str, name: str, mime_type: str, content: bytes) -> str:
        """Returns the handle that a template's header gives, from Meta's resumable upload."""
        # Meta refuses a name with such signs as / < @ and %.
        about = {"file_name": re.sub(r"[^\w.-]", "_", name), "file_length": str(len(content)), "file_type": mime_type}
        session = as_text(self.graph.call("POST", node_path(app_id, "uploads"), params=about).get("id"), 4000)
        if not _SESSION.fullmatch(session):
            raise failure("Meta did not start the upload. Try again later.")
        headers = {"Authorization": f"OAuth {self.graph.token}", "file_offset": "0"}
        answer = self.graph.call("POST", session, data=memoryview(content), headers=headers, seconds=TRANSFER_SECONDS)
        # A large file has been seen to get several handles, one a line, of which any serves.
        if not (handle := as_text(answer.get("h"), 8000).partition("\n")[0]):
            raise failure("Meta did not finish the upload. Try again later.")
        return handle

    def download(self, address: str, into: IO[bytes], largest: int) -> None:
        if not self.may_download_from(address):
            raise failure("Meta named an address for the file that is not one of its own, so it was not fetched.")
        status = self.graph.exchange("GET", URL(address, encoded=True), into, largest, TRANSFER_SECONDS)
        if status != 200:
            raise failure(f"Meta did not give the file (HTTP {status}). Try again later.")

    def may_download_from(self, address: str) -> bool:
        """A download carries the token, so it goes only where the token already goes, or to Meta's media hosts."""
        try:
            url, own = URL(address, encoded=True), URL(self.graph.url)
            origin = url.scheme, url.raw_host, url.port
        except ValueError:
            return False
        if "@" in url.raw_authority or not re.fullmatch(r"[!-~]+", address):
            return False
        is_meta = origin in [("https", host, 443) for host in MEDIA_HOSTS]
        return origin == (own.scheme, own.raw_host, own.port) or (
            is_meta and self.graph.url != settings.SANDBOX_API_URL
        )
