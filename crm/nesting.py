"""How deep a webhook's JSON may be. Whatever walks it afterwards can then recurse."""

MAX_WEBHOOK_DEPTH = 50


def is_too_deep(parsed: object, body: bytes) -> bool:
    # Most bodies have too few brackets to need a look.
    if body.count(b"{") + body.count(b"[") <= MAX_WEBHOOK_DEPTH:
        return False
    level = [parsed]
    for _ in range(MAX_WEBHOOK_DEPTH):
        inside = (node.values() if isinstance(node, dict) else node for node in level if isinstance(node, dict | list))
        level = [child for children in inside for child in children if isinstance(child, dict | list)]
        if not level:
            return False
    return True
