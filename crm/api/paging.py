import re
from collections.abc import Callable, Iterable
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from crm.api.fields import validated


class Paging(CursorPagination):
    """Newest first, by cursor, so that a page costs the same however deep it lies."""

    ordering = "-id"
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500
    invalid_cursor_message = "This cursor is not one of ours. Follow `next` as it is, or start from the first page."

    def decode_cursor(self, request: Request) -> Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor and not re.fullmatch("[0-9]{1,18}", str(cursor.position or 0)):
            raise NotFound(self.invalid_cursor_message)
        return cursor

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {"results": schema, "next": {"type": "string", "format": "uri", "nullable": True}},
        }


class PageNumberSerializer(serializers.Serializer):
    """For the few lists that are not in order of id."""

    page = serializers.IntegerField(min_value=1, max_value=1_000_000, default=1)
    page_size = serializers.IntegerField(min_value=1, max_value=Paging.max_page_size, default=Paging.page_size)


def numbered_page(request: Request, fetch: Callable[[int, int], Iterable[Any]]) -> tuple[list[Any], str | None]:
    """The rows, and the next page's address. `fetch` is given how many to skip, and the most to return."""
    asked = validated(PageNumberSerializer, request.query_params)
    page, size = asked["page"], asked["page_size"]
    found = list(fetch((page - 1) * size, size + 1))
    following = replace_query_param(request.build_absolute_uri(), "page", page + 1)
    return found[:size], following if len(found) > size else None
