"""Meta's answer to a send: the checks on the request, then the message's acceptance."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import phonenumbers

from .cloud import Sandbox
from .conversation import Conversation
from .errors import GraphError, Json
from .fate import Journey
from .free_form import check_free_form, check_media
from .modelled_fate import ModelledJourney
from .number import Number
from .outbox import Update
from .recipients import BSUID, country_of, digits_of
from .record import Call, Message, new_wamid
from .template_checks import check_components, sendable_template
from .templates import Template
from .throughput import SENDS_PER_SECOND

MAX_CALLBACK_DATA = 512
LONGEST_NATIONAL_NUMBER = 10


@dataclass
class Acceptance:
    response: Json
    updates: list[Update]


def record_call(number: Number, endpoint: str, body: Json) -> Call:
    to = body.get("to") or body.get("recipient")
    call = Call(
        ordinal=len(number.calls) + 1,
        phone_number_id=number.phone_number_id,
        endpoint=endpoint,
        to=None if to is None else str(to),
        body=body,
        at=number.clock(),
    )
    number.calls.append(call)
    return call


def accept(sandbox: Sandbox, number: Number, call: Call) -> Acceptance:
    """Take the message, or raise the GraphError that refuses it."""
    body, now = call.body, sandbox.clock()
    number.follow_reputation()
    _check_number(number, call, now)
    check_messaging_product(body)
    if not call.to:
        raise GraphError(100, "The parameter to is required.")
    callback_data = body.get("biz_opaque_callback_data")
    if callback_data is not None:
        _check_string(callback_data, "biz_opaque_callback_data", MAX_CALLBACK_DATA)
    conversation = _conversation(number, call.to, by_user_id=not body.get("to"))
    template = _check_content(number, call)
    if (code := conversation.person.use_fault("refuse_with")) is not None:
        raise GraphError(code)

    name, country = template.name if template else None, conversation.person.country
    message = Message(new_wamid(), call.to, callback_data, name, body, now, country)
    number.messages_by_wamid[message.wamid] = message
    number.messages.append(message)
    number.chats.setdefault(conversation.person.key, []).append(message)
    identity = {"wa_id": conversation.wa_id or call.to} if body.get("to") else {"user_id": conversation.user_id}
    response = {
        "messaging_product": "whatsapp",
        "contacts": [{"input": call.to} | identity],
        "messages": [{"id": message.wamid} | ({"message_status": "accepted"} if template else {})],
    }
    # Meta has been seen to accept a BSUID in `to`, and never deliver it.
    if body.get("to") and BSUID.fullmatch(call.to):
        return Acceptance(response, [])
    route = sandbox, conversation, message, template, call.endpoint
    if number.reputation and not conversation.person.behaviour:
        return Acceptance(response, ModelledJourney(*route, number.reputation).updates())
    return Acceptance(response, Journey(*route).updates())


def mark_read(number: Number, body: Json) -> Json:
    check_messaging_product(body)
    wamid = body.get("message_id")
    if body["status"] != "read" or not isinstance(wamid, str):
        raise GraphError(100, "Param status must be read, and message_id is required.")
    if wamid not in number.inbound_wamids:
        raise GraphError(131009, f"Invalid message id: {wamid}")
    if number.refuse_receipts_with is not None:
        raise GraphError(number.refuse_receipts_with)
    number.marked_read.append(wamid)
    return {"success": True}


def check_messaging_product(body: Json) -> None:
    if body.get("messaging_product") != "whatsapp":
        raise GraphError(100, "The parameter messaging_product is required, and must be whatsapp.")


def _check_number(number: Number, call: Call, now: float) -> None:
    for code, first, last in number.refusals:
        if first <= call.ordinal and (last is None or call.ordinal <= last):
            raise GraphError(code)
    if not number.registered:
        raise GraphError(133010)
    if not number.throttle.admits(number.sends_per_second or SENDS_PER_SECOND.get(number.throughput, math.inf), now):
        raise GraphError(130429)
    if number.restricted_by == "response":
        raise GraphError(131048)


def _check_string(value: Any, name: str, longest: int) -> None:
    if not isinstance(value, str) or len(value) > longest:
        raise GraphError(100, f"Param {name} must be a string at most {longest} characters long.")


def _conversation(number: Number, address: str, by_user_id: bool) -> Conversation:
    is_user_id = BSUID.fullmatch(address)
    if by_user_id and (not is_user_id or number.directory.is_foreign(address, number.portfolio_id)):
        raise GraphError(131009, "recipient is not a business-scoped user ID of this business portfolio")
    if not is_user_id and not address.startswith("+") and 7 <= len(digits_of(address)) <= LONGEST_NATIONAL_NUMBER:
        address = f"+{phonenumbers.country_code_for_region(country_of(number.digits))}{address}"
    try:
        person = number.directory.find(address)
    except ValueError:
        raise GraphError(131009, "The phone number in the parameter to is malformed") from None
    if person.key == number.digits:
        raise GraphError(131021)
    return Conversation(number, person, user_id_only=by_user_id)


def _check_content(number: Number, call: Call) -> Template | None:
    body = call.body
    kind = body.get("type", "text")
    marketing_api = call.endpoint == "marketing_messages"
    if body.get("recipient_type", "individual") != "individual":
        raise GraphError(100, "Param recipient_type must be individual.")
    if kind != "template":
        if marketing_api:
            raise GraphError(131055)
        check_free_form(number, body)
        return None
    template = sendable_template(number.account, body.get("template"))
    marketing = template.category == "MARKETING"
    if marketing_api and not marketing:
        raise GraphError(134100)
    if marketing and not marketing_api and number.account.disable_marketing_messages_on_cloud_api:
        raise GraphError(131063)
    if template.category == "AUTHENTICATION" and not body.get("to"):
        raise GraphError(131062)
    check_components(template, body["template"], partial(check_media, number))
    return template
