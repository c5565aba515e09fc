"""Links that pass through this server, so that a click is counted.

A delivery's variables hold the real address. Only the call to Meta has the token, which names the delivery and the
variable, so nothing in a request can choose where it leads.
"""

import hmac
import re
from collections.abc import Mapping
from datetime import datetime
from urllib.parse import urlsplit

from django.conf import settings

from contacts import engagement
from crm.links import TRACKED_PATH, absolute_url
from crm.whatsapp import content
from crm.whatsapp.models import Channel, Template
from crm.workspaces.tenancy import lock_workspace
from deliveries.lengths import bounds_of
from deliveries.models import Delivery

# Beside a text variable's key in a delivery's variables, this marks it as a link to track.
MARK = "tracked."
_TOKEN = re.compile(r"([0-9a-f]{1,15})-[0-9a-f]{16}")
NO_PUBLIC_ADDRESS = (
    "Counted clicks pass through this Wellsent, which has no address that a customer's phone could open. "
    "Use a plain link, or ask whoever runs it to set PUBLIC_URL."
)


def can_be_opened(channel: Channel) -> bool:
    """A sandbox, which alone is reached without https, has no real phones."""
    is_real = not channel.is_sandbox and settings.GRAPH_API_URL.startswith("https://")
    return bool(settings.PUBLIC_URL) or not is_real


def is_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and text.isprintable() and " " not in text


def has_any(template: Template, fillings: Mapping[str, object]) -> bool:
    asked = any(isinstance(each, Mapping) and "link" in each for each in fillings.values())
    return asked or any(variable.is_tracked for variable in content.variables_of(template))


def values_to_send(delivery: Delivery, template: Template, variables: list[content.Variable]) -> dict[str, str]:
    values = delivery.variables | {each.key: token_of(delivery, each.key) for each in variables if each.is_tracked}
    marked = [key.removeprefix(MARK) for key in values if key.startswith(MARK)]
    if not marked:
        return values
    tracked = values | {key: absolute_url(TRACKED_PATH + token_of(delivery, key)) for key in marked}
    # Our address may be the longer one, and a message matters more than its count.
    return values if any(bound.length(tracked) > bound.limit for bound in bounds_of(template)) else tracked


def token_of(delivery: Delivery, key: str) -> str:
    return f"{delivery.pk:x}-{hmac.digest(delivery.nonce.bytes, key.encode(), 'sha256').hex()[:16]}"


def find(token: str) -> tuple[Delivery, str] | None:
    """The message that carried it, and the address. Erasing a person ends their links."""
    found = _TOKEN.fullmatch(token)
    delivery = Delivery.unscoped.select_related("workspace").filter(pk=int(found[1], 16)).first() if found else None
    if delivery is None:
        return None
    for key, value in delivery.variables.items():
        if hmac.compare_digest(token, token_of(delivery, key)) and is_address(value):
            return delivery, value
    return None


def note_click(delivery: Delivery, at: datetime) -> None:
    """Only the first counts."""
    if delivery.clicked_at:
        return
    with lock_workspace():
        if Delivery.objects.filter(pk=delivery.pk, clicked_at=None).update(clicked_at=at) and delivery.contact_id:
            engagement.note_click(delivery.contact_id, at)
