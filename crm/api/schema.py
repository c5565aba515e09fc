"""What every operation in the schema shares: a description, a scope, the errors and the Idempotency-Key."""

import inspect
from typing import Any

from drf_spectacular import openapi
from drf_spectacular.utils import OpenApiParameter

from crm.api import idempotency
from crm.api.examples import EXAMPLES
from crm.api.permissions import scope_needed

_INTRODUCTION = """\
Everything that staff can do has a route here, and every message passes the same checks of consent and limits.

- Make a key under Settings, then API keys, and send it as `Authorization: Bearer KEY`. The key picks the workspace.
- To send, find your number in `channels/` and a template in `templates/`, then post to `messages/`. \
`deliveries/{id}/` says what became of it, and why.
- Ids are strings, times are ISO 8601 and phones are E.164. A list is `{"results": [], "next": URL or null}`.
- Add an `Idempotency-Key` to a POST, and it is safe to send again.
- An error names its cause and the fix. After a 429 or a 503, wait for `Retry-After` seconds."""
# For the plain actions that have no docstring, as they have nothing more to say.
_USUAL_DESCRIPTIONS = {
    "list": "The workspace's {things}.",
    "retrieve": "One {thing}.",
    "create": "Add one to the workspace's {things}.",
    "partial_update": "Change the keys given of one {thing}.",
    "destroy": "Delete one {thing}.",
}
_ERRORS = {
    "400": "The request is refused. `fields` says which part, and `message` how to put it right.",
    "401": "The API key is missing, unknown or revoked.",
    "403": "The key lacks this route's scope.",
    "404": "This workspace has nothing with that id or cursor.",
    "409": "The first request with this Idempotency-Key is unfinished, or its answer has been erased.",
    "415": "The body is not of a type that this route takes.",
    "429": "The key has made too many requests this minute.",
    "503": "The database or the file storage is away, or cannot write. Send the request again after `Retry-After`.",
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
_TEXT = {"type": "string"}
_PARTS = {"code": _TEXT, "message": _TEXT, "fields": {"type": "object", "additionalProperties": _TEXT}}
_TOO_SHORT = "This number has too few digits. Write it in full, with its area and country code."
_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {"error": {"type": "object", "required": list(_PARTS), "properties": _PARTS}},
    "example": {"error": {"code": "refused", "message": _TOO_SHORT, "fields": {"phone": _TOO_SHORT}}},
}


class AutoSchema(openapi.AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        if not self._takes_a_key():
            return []
        meaning = "Any text of your own. A repeat gets the first answer, and the same key with another body is refused."
        return [OpenApiParameter(idempotency.HEADER, location="header", description=meaning)]

    def get_description(self) -> str:  # type: ignore[override]
        action = getattr(self.view, "action", "")
        if own := getattr(self.view, action).__doc__:
            return inspect.cleandoc(own)
        if action in ("list", "retrieve") and self.view.__doc__:
            return inspect.cleandoc(self.view.__doc__)
        if (rows := getattr(self.view, "queryset", None)) is None:
            return ""
        names = {"thing": rows.model._meta.verbose_name, "things": rows.model._meta.verbose_name_plural}
        return _USUAL_DESCRIPTIONS.get(action, "").format(**names)

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            scope = operation["x-scope"] = scope_needed(self.view, self.method)
            operation["description"] = f"{operation.get('description', '')}\n\nScope: `{scope}`".strip()
            applies = {"409": self._takes_a_key(), "415": self.method in ("POST", "PUT", "PATCH")}
            for status in _ERRORS:
                if applies.get(status, True):
                    operation["responses"].setdefault(status, {"$ref": f"#/components/responses/Error{status}"})
        return operation

    def _takes_a_key(self) -> bool:
        return self.method == "POST" and not getattr(self.view, "changes_nothing", False)


def finish(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["info"]["description"] = _INTRODUCTION
    _add_errors(result)
    for route, bodies in EXAMPLES.items():
        sent = result["paths"][f"/api/v1/{route}"]["post"]["requestBody"]["content"]["application/json"]
        sent["examples"] = {title: {"value": body} for title, body in bodies.items()}
    return result


def _add_errors(result: dict[str, Any]) -> None:
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    result["components"]["schemas"]["Error"] = _ERROR
    result["components"]["responses"] = {
        f"Error{status}": {"description": meaning, "content": content}
        | ({"headers": _RETRY_AFTER} if status in ("429", "503") else {})
        for status, meaning in _ERRORS.items()
    }
