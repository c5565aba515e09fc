"""What a new OpenAPI schema would break for a program written against an old one."""

TIGHTER_IF_LOWER = ("maximum", "maxLength", "maxItems")
TIGHTER_IF_HIGHER = ("minimum", "minLength", "minItems")


def breaks(old, new):
    return list(_Comparison(old, new).of_paths())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def of_paths(self):
        for path, operations in self.old["paths"].items():
            for method, was in operations.items():
                now = self.new["paths"].get(path, {}).get(method)
                problems = self._of_operation(was, now) if now else ["is gone"]
                yield from (f"{method.upper()} {path}: {problem}" for problem in problems)

    def _of_operation(self, was, now):
        if was.get("x-scope") != now.get("x-scope"):
            yield "needs another scope"
        yield from self._of_schema(_parameters(was), _parameters(now), "parameters", sent=True)
        body_was, body_now = was.get("requestBody", {}), now.get("requestBody", {})
        if body_now.get("required") and not body_was.get("required"):
            yield "now needs a body"
        yield from self._of_content(body_was, body_now, "body", sent=True)
        for status, answer in was["responses"].items():
            if status not in now["responses"]:
                yield f"no longer answers {status}"
            else:
                pair = _resolved(answer, self.old), _resolved(now["responses"][status], self.new)
                yield from self._of_content(*pair, status, sent=False)

    def _of_content(self, was, now, where, *, sent):
        for kind, content in was.get("content", {}).items():
            if kind in now.get("content", {}):
                yield from self._of_schema(content["schema"], now["content"][kind]["schema"], where, sent=sent)
            else:
                yield f"{where} can no longer be {kind}"

    def _of_schema(self, was, now, where, *, sent, within=()):
        """`sent` is for what the program sends, which may only widen. What it reads may only gain."""
        if "$ref" in was:
            if was["$ref"] in within:
                return
            within = (*within, was["$ref"])
        was, now = _resolved(was, self.old), _resolved(now, self.new)
        if "oneOf" in was or "oneOf" in now:
            for old in was.get("oneOf", [was]):
                tries = [self._of_schema(old, new, where, sent=sent, within=within) for new in now.get("oneOf", [now])]
                yield from min(map(list, tries), key=len)
            return
        if was.get("type") != now.get("type") and (now if sent else was).get("type"):
            yield f"{where} has another type"
            return
        yield from (f"{where} {problem}" for problem in (_narrowed(was, now) if sent else _loosened(was, now)))
        for name, old in was.get("properties", {}).items():
            if (new := now.get("properties", {}).get(name)) is not None:
                yield from self._of_schema(old, new, f"{where}.{name}", sent=sent, within=within)
            else:
                yield f"{where}.{name} is gone"
        for part in ("items", "additionalProperties"):
            if isinstance(was.get(part), dict) and isinstance(now.get(part), dict):
                yield from self._of_schema(was[part], now[part], f"{where}[]", sent=sent, within=within)


def _narrowed(was, now):
    for name in sorted({*now.get("required", [])} - {*was.get("required", [])}):
        yield f"now needs {name}"
    if was.get("nullable") and not now.get("nullable"):
        yield "no longer takes null"
    if "enum" in now and not ("enum" in was and set(was["enum"]) <= set(now["enum"])):
        yield "takes fewer values"
    if now.get("pattern", was.get("pattern")) != was.get("pattern"):
        yield "has another pattern"
    for limits, tighter in [(TIGHTER_IF_LOWER, min), (TIGHTER_IF_HIGHER, max)]:
        for limit in limits:
            if limit in now and (limit not in was or tighter(was[limit], now[limit]) != was[limit]):
                yield f"has a tighter {limit}"


def _loosened(was, now):
    for name in sorted({*was.get("required", [])} & {*now.get("properties", {})} - {*now.get("required", [])}):
        yield f"may now lack {name}"
    if now.get("nullable") and not was.get("nullable"):
        yield "may now be null"
    if "enum" in was and "enum" in now and not set(was["enum"]) <= set(now["enum"]):
        yield "has lost a value"


def _parameters(operation):
    given = operation.get("parameters", [])
    return {
        "properties": {each["name"]: each["schema"] for each in given},
        "required": [each["name"] for each in given if each.get("required")],
    }


def _resolved(schema, document):
    if "$ref" in schema:
        _, _, kind, name = schema["$ref"].split("/")
        return _resolved(document["components"][kind][name], document)
    if "allOf" in schema:
        return _resolved(schema["allOf"][0], document) | {key: schema[key] for key in schema if key != "allOf"}
    return schema
