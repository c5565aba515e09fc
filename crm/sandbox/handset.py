"""A person's phone, from which a test or the demo sends a number every kind of message."""

import base64
import secrets

from .conversation import Conversation
from .errors import Json, status_error
from .media import INBOUND_LASTS, Media


class Handset:
    """Each method that sends a message returns its wamid."""

    def __init__(self, conversation: Conversation) -> None:
        self.conversation, self.number = conversation, conversation.number

    def send(
        self, kind: str, content: object, quoting: str | None = None, referral: Json | None = None, **beside: object
    ) -> str:
        """Any kind, with `content` as Meta writes it. `referral` is laid over that of an invented ad."""
        message: Json = {"type": kind, kind: content, **beside}
        if quoting:
            is_ours = quoting in self.number.messages_by_wamid
            message["context"] = {"from": self.number.digits if is_ours else self.conversation.wa_id, "id": quoting}
        if referral is not None:
            message["referral"] = _ad() | referral
        update = self.conversation.inbound(message, self.number.clock())
        self.number.happen(update)
        return update.value["messages"][0]["id"]

    def text(self, text: str, quoting: str | None = None, referral: Json | None = None) -> str:
        return self.send("text", {"body": text}, quoting, referral)

    def file(
        self, content: bytes | str, mime_type: str, caption: str = "", filename: str = "", quoting: str | None = None
    ) -> str:
        """A `filename` makes it a document. A string is read as base64."""
        content = base64.b64decode(content) if isinstance(content, str) else content
        expires_at = self.number.clock() + INBOUND_LASTS
        media = self.number.shelf.keep(Media(self.number.phone_number_id, filename, mime_type, content, expires_at))
        about: Json = {"id": media.id, "mime_type": mime_type, "sha256": base64.b64encode(media.digest).decode()}
        extras = {"caption": caption, "filename": filename, "voice": mime_type.startswith("audio/ogg")}
        about |= {key: value for key, value in extras.items() if value}
        return self.send("document" if filename else media.kind, about, quoting)

    def location(self, latitude: float, longitude: float, name: str = "", address: str = "") -> str:
        place = {"name": name, "address": address} if name or address else {}
        return self.send("location", {"latitude": latitude, "longitude": longitude, **place})

    def contact(self, name: str, phone: str) -> str:
        names = {"formatted_name": name, "first_name": name.partition(" ")[0]}
        return self.send("contacts", [{"name": names, "phones": [{"phone": phone, "type": "MOBILE"}]}])

    def react(self, wamid: str, emoji: str = "") -> str:
        """Without an emoji, the reaction is taken back."""
        return self.send("reaction", {"message_id": wamid} | ({"emoji": emoji} if emoji else {}))

    def edit(self, wamid: str, text: str) -> str:
        """Meta sends this and `delete` only for a number that is shared with the Business app."""
        return self.send("edit", {"original_message_id": wamid, "message": {"type": "text", "text": {"body": text}}})

    def delete(self, wamid: str) -> str:
        return self.send("revoke", {"original_message_id": wamid})

    def choose(self, wamid: str, title: str) -> str:
        """Tap a reply button or a list's row on an interactive message, or a template's quick reply."""
        message = self.number.messages_by_wamid.get(wamid)
        if message and message.template:
            return self.number.tap_button(self.conversation.person.key, title, wamid)
        action = message.body.get("interactive", {}).get("action", {}) if message else {}
        choices = [("button_reply", button["reply"]) for button in action.get("buttons", [])]
        choices += [("list_reply", row) for section in action.get("sections", []) for row in section["rows"]]
        for kind, choice in choices:
            if choice["title"] == title:
                return self.send("interactive", {"type": kind, kind: choice}, wamid)
        raise ValueError(f"The message {wamid} offers no choice titled {title!r}.")

    def unsupported(self, kind: str = "poll_creation") -> str:
        return self.send("unsupported", {"type": kind}, errors=[status_error(131051)])

    def chat(self) -> list[Json]:
        """What is on the screen: their own messages, and those that have reached them."""
        lines: list[Json] = []
        for each in self.number.chats.get(self.conversation.person.key, []):
            if isinstance(each, dict):
                lines.append({"wamid": each["id"], "at": int(each["timestamp"]), "is_own": True, "body": each})
            elif each.status in ("delivered", "read"):
                lines.append({"wamid": each.wamid, "at": each.at, "is_own": False, "body": each.body})
        # A read receipt covers the messages before it.
        last_read = max((at for at, line in enumerate(lines) if line["wamid"] in self.number.marked_read), default=-1)
        return [line | {"is_read": at <= last_read} for at, line in enumerate(lines)]

    def wrote_at(self, at: float) -> None:
        """Open the window as if they had written then, and send no webhook."""
        self.number.last_heard[self.conversation.person.key] = float(at)


def _ad() -> Json:
    return {
        "source_type": "ad",
        "source_id": "120200000000001",
        "source_url": "https://ads.example/120200000000001",
        "headline": "Chat with us",
        "body": "Hand-block printed kurtas",
        "media_type": "image",
        "image_url": "https://ads.example/120200000000001.jpg",
        "ctwa_clid": secrets.token_urlsafe(24),
    }
