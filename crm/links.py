"""Addresses that leave the product: in emails, on the command line, or to be pasted at Meta."""

from django.conf import settings
from django.http import HttpRequest


def absolute_url(path: str, request: HttpRequest | None = None) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if request is not None:
        return f"{request.scheme}://{request.get_host()}{path}"
    return f"{settings.LISTEN_URL}{path}"
