"""The demo's pretend customer. Their phone is in the sandbox, so what they send comes back as a real webhook."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.db.models import F, QuerySet

from crm.errors import Refusal
from crm.media.models import File
from crm.whatsapp.content import Preview, quick_replies
from crm.whatsapp.graph import Graph, GraphError
from crm.whatsapp.models import Channel
from deliveries.gate import SERVICE_WINDOW
from deliveries.inbox import contents
from deliveries.inbox.contents import Contents
from deliveries.inbox.models import Attachment
from deliveries.inbox.threads import contents_of, files_sent_in
from deliveries.listing import shown
from deliveries.models import Conversation, Delivery
from deliveries.reasons import ready_to_explain


@dataclass(frozen=True)
class Bubble:
    wamid: str
    at: datetime
    said: Contents
    is_own: bool = False
    is_read: bool = False
    file: File | None = None
    preview: Preview | None = None
    tappable: tuple[str, ...] = ()


def sandbox_numbers() -> QuerySet[Channel]:
    """None outside the demo."""
    return (
        Channel.objects.filter(is_sandbox=True).order_by("pk") if settings.SANDBOX_API_URL else Channel.objects.none()
    )


def new_phone() -> str:
    return f"+9170003{secrets.randbelow(10**5):05}"


def act(channel: Channel, phone: str, action: str, **arguments: object) -> None:
    """`action` is one of the sandbox's handset's. Left to its crowd, they might be capped or answer by themselves."""
    _control(channel, "PATCH", f"recipients/{quote(phone)}", behaviour="reads")
    _handset(channel, phone, action, **arguments)


def screen_of(channel: Channel, phone: str) -> list[Bubble]:
    """The sandbox says which messages reached the phone. Their wording is that of our own rows."""
    chat = _handset(channel, phone, "chat")
    wamids = [line["wamid"] for line in chat]
    ours = ready_to_explain(Delivery.objects.filter(channel=channel, wamid__in=wamids))
    received = {each.delivery.wamid: each for each in shown(ours)}
    attached = Attachment.objects.filter(inbound__channel=channel, inbound__wamid__in=wamids)
    files = {each.wamid: each.file for each in attached.annotate(wamid=F("inbound__wamid")).select_related("file")}
    sent_files = files_sent_in([each.delivery for each in received.values()])
    files |= {wamid: sent_files.get(each.delivery.pk) for wamid, each in received.items()}
    bubbles = []
    for line in chat:
        wamid, at = line["wamid"], datetime.fromtimestamp(line["at"], UTC)
        if line["is_own"]:
            bubbles.append(Bubble(wamid, at, contents.read(line["body"]), True, line["is_read"], files.get(wamid)))
        elif sent := received.get(wamid):
            said, template = contents_of(sent.delivery), sent.delivery.template
            tappable = quick_replies(template) if template else [choice.title for choice in said.choices]
            preview = sent.preview if template else None
            bubbles.append(Bubble(wamid, at, said, file=files.get(wamid), preview=preview, tappable=tuple(tappable)))
    return bubbles


def reopen_windows(now: datetime) -> None:
    """The sandbox keeps nothing between runs, and would refuse a reply to whoever wrote before it started."""
    recent = Conversation.objects.filter(channel__in=sandbox_numbers(), last_inbound_at__gt=now - SERVICE_WINDOW)
    for each in recent.select_related("channel", "contact"):
        if each.last_inbound_at:
            act(each.channel, each.contact.address, "wrote_at", at=each.last_inbound_at.timestamp())


def _handset(channel: Channel, phone: str, action: str, **arguments: object) -> Any:
    path = f"numbers/{channel.phone_number_id}/handsets/{quote(phone)}/{action}"
    return _control(channel, "POST", path, **arguments)["result"]


def _control(channel: Channel, method: str, path: str, **arguments: object) -> dict[str, Any]:
    if not (channel.is_sandbox and settings.SANDBOX_API_URL):
        raise Refusal("The pretend phone works only in the demo. Start it with “wellsent demo”.")
    address = urlsplit(settings.SANDBOX_API_URL)._replace(path="/_sandbox").geturl()
    try:
        return Graph(address, "none").call(method, path, json=arguments)
    except GraphError as error:
        raise Refusal(f"The sandbox did not do it. {error.error.message}") from None
