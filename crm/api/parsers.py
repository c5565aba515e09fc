import json
import math
from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from crm.text import storable

MAX_DEPTH = 20


class StrictJSONParser(BaseParser):
    """JSON of bounded depth that PostgreSQL can store. The view has checked its size."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            data = json.loads(stream.read())
        except RecursionError:
            raise _too_deep() from None
        except ValueError as error:
            raise ParseError(f"The body is not valid JSON: {error}") from None
        _check(data, depth=0)
        return data


def _too_deep() -> ParseError:
    return ParseError(f"The JSON is nested over {MAX_DEPTH} levels deep. Flatten it.")


def _check(value: object, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, str) and storable(value) != value:
        raise ParseError("A string holds a NUL character or half a surrogate pair. Remove it.")
    if isinstance(value, float) and not math.isfinite(value):
        raise ParseError("A number is infinite or NaN. Send a finite number.")
    if isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth + 1)
