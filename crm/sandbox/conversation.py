"""The webhook updates that pass between one number and one person."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from .errors import Json, status_error
from .outbox import Update
from .recipients import Recipient
from .record import Message, new_wamid
from .seeding import graph_id
from .template_checks import quick_reply_payload

if TYPE_CHECKING:
    from .number import Number

SERVICE_WINDOW_SECONDS = 24 * 3600


class Conversation:
    def __init__(self, number: "Number", person: Recipient, user_id_only: bool = False) -> None:
        self.number = number
        self.person = person
        self.user_id = number.directory.user_id(person, number.portfolio_id)
        self.wa_id = None if user_id_only else person.wa_id

    @property
    def preference(self) -> str | None:
        return self.person.preferences.get(self.number.portfolio_id)

    def window_is_open(self, now: float) -> bool:
        last_heard = self.number.last_heard.get(self.person.key)
        return last_heard is not None and now - last_heard < SERVICE_WINDOW_SECONDS

    def status(
        self, message: Message, status: str, at: float, pricing: Json | None = None, error_code: int | None = None
    ) -> Update:
        item: Json = {"id": message.wamid, "status": status, "timestamp": str(int(at))}
        item |= self._identity("recipient_id", "recipient_user_id")
        if message.callback_data is not None:
            item["biz_opaque_callback_data"] = message.callback_data
        if pricing:
            item["pricing"] = pricing
        if pricing and pricing["type"] == "free_entry_point":
            item["conversation"] = self._free_entry(status)
        if error_code is not None:
            item["errors"] = [status_error(error_code)]
        update = self._update(at, "messages", "statuses", item, partial(message.note, status, error_code))
        if status == "failed":
            del update.value["contacts"]
        return update

    def text(self, text: str, at: float) -> Update:
        return self.inbound({"type": "text", "text": {"body": text}}, at)

    def button_tap(self, label: str, wamid: str | None, at: float) -> Update:
        content: Json = {"type": "button", "button": {"payload": self._payload(label, wamid) or label, "text": label}}
        if wamid:
            content["context"] = {"from": self.number.digits, "id": wamid}
        return self.inbound(content, at)

    def preference_change(self, value: str, at: float) -> Update:
        item = self._identity("wa_id", "user_id") | {
            "detail": f"User requested to {value} marketing messages",
            "category": "marketing_messages",
            "value": value,
            "timestamp": int(at),
        }
        remember = partial(self.person.preferences.update, {self.number.portfolio_id: value})
        return self._update(at, "user_preferences", "user_preferences", item, remember)

    def _free_entry(self, status: str) -> Json:
        ends = int(self.number.meter.free_until[self.person.key])
        expiry = {"expiration_timestamp": str(ends)} if status == "sent" else {}
        return {"id": graph_id(self.user_id, ends), **expiry, "origin": {"type": "referral_conversion"}}

    def _payload(self, label: str, wamid: str | None) -> str | None:
        message = self.number.messages_by_wamid.get(wamid or "")
        if message is None or message.template is None:
            return None
        request = message.body["template"]
        template = self.number.account.templates.get((message.template, request["language"]["code"]))
        labels = [button.get("text") for button in template.buttons] if template else []
        return quick_reply_payload(request, labels.index(label)) if label in labels else None

    def inbound(self, content: Json, at: float) -> Update:
        wamid = new_wamid()
        item = self._identity("from", "from_user_id") | {"id": wamid, "timestamp": str(int(at))} | content

        def open_window() -> None:
            self.number.inbound_wamids.add(wamid)
            self.number.chats.setdefault(self.person.key, []).append(item)
            if "referral" in content:
                self.number.meter.came_from_ad_at[self.person.key] = at
            if content["type"] not in ("edit", "revoke") and "group_id" not in content:
                self.number.last_heard[self.person.key] = max(at, self.number.last_heard.get(self.person.key, at))

        return self._update(at, "messages", "messages", item, open_window)

    def _identity(self, phone_key: str, user_id_key: str) -> Json:
        return {phone_key: self.wa_id, user_id_key: self.user_id} if self.wa_id else {user_id_key: self.user_id}

    def _update(self, at: float, field: str, key: str, item: Json, on_leaving: Callable[[], None]) -> Update:
        profile = {"name": self.person.name}
        if not self.wa_id:
            profile["username"] = f"{self.person.name.lower()}_{self.user_id[-4:]}"
        value = {
            "messaging_product": "whatsapp",
            "metadata": {"display_phone_number": self.number.digits, "phone_number_id": self.number.phone_number_id},
            "contacts": [{"profile": profile} | self._identity("wa_id", "user_id")],
            key: [item],
        }
        route = self.number.message_route if field == "messages" else self.number.account_route
        return Update(at, self.number.waba_id, field, value, route, on_leaving)
