"""A file's way to Meta and back. Each of these may call Meta, so never hold the workspace's lock round one.

They raise GraphError when a call fails, and Refusal when another try could not help.
"""

import base64
import hashlib
from tempfile import SpooledTemporaryFile

from django.utils import timezone

from crm.errors import Refusal
from crm.media import storing
from crm.media.limits import LARGEST, MB, size_in_words
from crm.media.models import UPLOAD_LASTS, File, Upload
from crm.whatsapp.graph import META_ID, Graph, GraphError, failure
from crm.whatsapp.models import Channel
from crm.whatsapp.shapes import as_integer, as_text
from crm.whatsapp.transfers import Transfers

_NO_APP_ID = (
    "Meta needs your app's ID to take a template's sample file, and did not say what it is. "
    "Copy it from the top of your app's page at Meta, and add it under the number's credentials."
)


def media_id(file: File, channel: Channel) -> str:
    """The id by which this number sends the file. It is uploaded first, unless Meta has a copy that will last."""
    now = timezone.now()
    if upload := Upload.objects.filter(file=file, channel=channel, expires_at__gt=now).first():
        return upload.meta_id
    meta_id = Transfers(Graph.of(channel)).upload(channel.phone_number_id, file.name, file.mime_type, _bytes_of(file))
    done = {"due_at": None, "failures": 0, "problem": "", "refused_at": None}
    Upload.objects.update_or_create(
        file=file, channel=channel, defaults={"meta_id": meta_id, "expires_at": now + UPLOAD_LASTS, **done}
    )
    return meta_id


def example_handle(file: File, channel: Channel) -> str:
    """What a new template gives as its header's sample."""
    handle = Transfers(Graph.of(channel)).upload_sample(_app_id(channel), file.name, file.mime_type, _bytes_of(file))
    File.objects.filter(pk=file.pk).update(is_named=True, sent_only_to=None)
    return handle


def fetch(channel: Channel, media_id: str, name: str = "") -> File:
    """Download and keep what a customer sent. Meta has it for seven days."""
    graph = Graph.of(channel)
    about = graph.get(media_id, phone_number_id=channel.phone_number_id)
    if (as_integer(about.get("file_size"), 2**63) or 0) > LARGEST:
        raise Refusal(f"This file is over {size_in_words(LARGEST)}, too large to keep. Ask for a smaller one.")
    with SpooledTemporaryFile(MB) as content:
        Transfers(graph).download(as_text(about.get("url"), 8000), content, LARGEST)
        content.seek(0)
        digest = hashlib.sha256()
        while chunk := content.read(MB):
            digest.update(chunk)
        # Meta writes it in hex here, and in base64 in webhooks.
        stated = as_text(about.get("sha256"))
        if stated.lower() != digest.hexdigest() and stated != base64.b64encode(digest.digest()).decode():
            raise failure("The file was damaged on its way from Meta. Try again later.")
        return storing.store_received(content, name)


def _bytes_of(file: File) -> bytes:
    try:
        with file.content.storage.open(file.content.name or "") as content:
            return content.read()
    except FileNotFoundError:
        raise Refusal(f"“{file.name}” is no longer in the server's storage. Upload it again.", field="file") from None


def _app_id(channel: Channel) -> str:
    """Connecting a number does not need it, but Meta says which app a token belongs to."""
    if not channel.app_id:
        try:
            found = as_text(Graph.of(channel).call("GET", "app").get("id"))
        except GraphError as error:
            if error.error.code in (None, 190):
                raise
            raise Refusal(_NO_APP_ID) from None
        if not META_ID.fullmatch(found):
            raise Refusal(_NO_APP_ID)
        channel.app_id = found
        channel.save(update_fields=["app_id"])
    return channel.app_id
