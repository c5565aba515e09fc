"""Addresses that leave the product: in emails, on the command line, or to be pasted at Meta."""

from django.conf import settings
from django.http import HttpRequest

# Approved templates hold this path, so it can never change.
TRACKED_PATH = "/l/"
TRACKED_EXAMPLE = "example"


def absolute_url(path: str, request: HttpRequest | None = None) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if request is not None:
        return f"{request.scheme}://{request.get_host()}{path}"
    return f"{settings.LISTEN_URL}{path}"


def tracked_button_url() -> str:
    """What a template's link button has at Meta when its clicks are counted."""
    return absolute_url(TRACKED_PATH) + "{{1}}"
