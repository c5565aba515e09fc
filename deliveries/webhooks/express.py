"""Meta's posts, answered ahead of Django's handler and committed many at a time. They come in thousands a second."""

import logging
import re
from collections.abc import Iterable
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from crm.batching import Batcher
from deliveries.webhooks.intake import PLAIN_TEXT, Post, Reply, receive_all

logger = logging.getLogger(__name__)

_ADDRESS = re.compile(r"/webhooks/whatsapp/([-a-zA-Z0-9_]+)/")
_LENGTH = re.compile(r"[0-9]{1,9}")
_NOT_STORED = Reply(HTTPStatus.SERVICE_UNAVAILABLE, "It could not be stored. Send it again.")


def ahead_of(django: WSGIApplication) -> WSGIApplication:
    """Whatever is not an ordinary post goes on to Django, and so to `intake.webhook`."""
    batcher = Batcher(_receive_all)

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        address, length = _ADDRESS.fullmatch(environ["PATH_INFO"]), _stated_length(environ)
        if not address or length is None or environ["REQUEST_METHOD"] != "POST":
            return django(environ, start_response)
        body = environ["wsgi.input"].read(length)
        try:
            reply = batcher.do(Post.read(address[1], body, environ.get("HTTP_X_HUB_SIGNATURE_256", "")))
        except Exception as error:
            # The error's own text may quote a customer's message.
            logger.error("Could not store a webhook: %s. Meta will send it again.", type(error).__name__)
            reply = _NOT_STORED
        text = reply.text.encode()
        start_response(f"{reply.status} {reply.status.phrase}", [*PLAIN_TEXT, ("Content-Length", str(len(text)))])
        return [text]

    return application


def _stated_length(environ: WSGIEnvironment) -> int | None:
    stated = _LENGTH.fullmatch(environ.get("CONTENT_LENGTH") or "")
    return int(stated[0]) if stated and int(stated[0]) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE else None


def _receive_all(posts: list[Post]) -> list[Reply]:
    try:
        return receive_all(posts)
    except (OperationalError, InterfaceError):
        # The connection may have ended since it was last used. An item that is stored twice is applied as a repeat.
        connection.close()
        return receive_all(posts)
