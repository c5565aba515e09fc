"""Which link or ad a message came through."""

import re
import secrets

from django.db.models import Q

from crm.whatsapp.models import Channel
from crm.whatsapp.payloads import Inbound
from deliveries.chat_links.models import MAX_NAME_LENGTH, ChatLink, Origin

# No vowels, so that a code is never a word, and nothing that looks like another character.
_ALPHABET, _CODE_LENGTH = "BCDFGHJKMNPQRTVWXZ2346789", 5
_CODE = re.compile(rf"\bref ([{_ALPHABET}]{{{_CODE_LENGTH}}})\b", re.IGNORECASE | re.ASCII)
_ASKING = ["asks_opt_in", "question", "yes_label", "no_label", "after_yes", "after_no"]


def new_code(channel: Channel) -> str:
    while True:
        code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))
        if not ChatLink.objects.filter(channel=channel, code=code).exists():
            return code


def codes_in(text: str) -> list[str]:
    return [code.upper() for code in _CODE.findall(text)]


def plain(text: str) -> str:
    """Without the differences that typing makes."""
    return " ".join(text.casefold().split()).rstrip(".! ") or text.strip()


def referred(message: Inbound, key: str) -> str:
    referral = message.content.get("referral")
    value = referral.get(key) if isinstance(referral, dict) else None
    return str(value).strip() if isinstance(value, str | int) else ""


def link_behind(channel: Channel, message: Inbound) -> ChatLink | None:
    """Call under lock_workspace(): an ad gets its row with its first chat."""
    links = ChatLink.objects.filter(channel=channel, is_deleted=False)
    if any(referred(message, key) for key in ("source_id", "source_type", "ctwa_clid")):
        ad_id = referred(message, "source_id")[:100]
        return links.filter(origin=Origin.AD, ad_id=ad_id).first() or _new_ad(channel, ad_id, message)
    if message.kind != "text" or message.is_forwarded or not message.text.strip():
        return None
    return links.filter(Q(code__in=codes_in(message.text)) | Q(plain_text=plain(message.text))).first()


def _new_ad(channel: Channel, ad_id: str, message: Inbound) -> ChatLink:
    """Ads come and go, so each asks for an opt-in as the one before it does."""
    asking = ChatLink.objects.filter(channel=channel, origin=Origin.AD, is_deleted=False).values(*_ASKING).last()
    name = (referred(message, "headline") or f"Ad {ad_id}") if ad_id else "Ads that Meta did not name"
    return ChatLink.objects.create(
        origin=Origin.AD, channel=channel, ad_id=ad_id, name=name[:MAX_NAME_LENGTH], **asking or {}
    )
