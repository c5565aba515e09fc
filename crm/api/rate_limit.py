"""Requests a minute for each key, counted in the database so that every web process agrees."""

from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from crm.workspaces.models import ApiKey

_COUNT = """
    INSERT INTO api_keyusage AS usage (prefix, minute, requests) VALUES (%s, %s, 1)
    ON CONFLICT (prefix) DO UPDATE
    SET requests = CASE WHEN usage.minute = excluded.minute THEN usage.requests + 1 ELSE 1 END, minute = excluded.minute
    RETURNING requests
"""


class RateLimit(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if not isinstance(request.auth, ApiKey):
            return True
        minute, second = divmod(int(timezone.now().timestamp()), 60)
        with connection.cursor() as cursor:
            cursor.execute(_COUNT, [request.auth.prefix, minute])
            (requests,) = cursor.fetchone()
        if requests > (limit := settings.API_REQUESTS_PER_MINUTE):
            raise Throttled(60 - second, f"A key may make {limit:,} requests a minute.")
        return True
