from datetime import timedelta
from typing import Any

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from crm.text import storable
from crm.workspaces.models import ApiKey

_LAST_USED_PRECISION = timedelta(minutes=5)


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, ApiKey]:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not secret.strip():
            raise AuthenticationFailed("No API key was sent. Add the header “Authorization: Bearer KEY”.")
        try:
            key = ApiKey.objects.get_from_key(storable(secret.strip()))
        except ApiKey.DoesNotExist:
            raise AuthenticationFailed("This API key is unknown or revoked. Make one under Settings.") from None
        assert isinstance(key, ApiKey)
        now = timezone.now()
        if key.last_used_at is None or now - key.last_used_at > _LAST_USED_PRECISION:
            ApiKey.objects.filter(pk=key.pk).update(last_used_at=now)
        return None, key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = KeyAuthentication
    name = "apiKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
