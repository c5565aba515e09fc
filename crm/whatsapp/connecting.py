"""Connecting a number, registering it, and replacing its credentials."""

import re
from contextlib import suppress

from django.db import IntegrityError
from django.utils import timezone

from crm import keys
from crm.errors import Refusal
from crm.whatsapp.disconnecting import as_it_was
from crm.whatsapp.errors import PERMISSION_CODES
from crm.whatsapp.events import announce_health
from crm.whatsapp.graph import META_ID, TOKEN, Graph, GraphError
from crm.whatsapp.holds import check_connected, resume_channel
from crm.whatsapp.models import Account, Channel, Sending
from crm.whatsapp.shapes import as_text
from crm.whatsapp.subscription import subscribe
from crm.whatsapp.syncing import (
    TOKEN_EXPIRED,
    NumberReading,
    portfolio_of,
    read_account,
    read_number,
    set_warning,
    store_account,
    store_number,
    sync_number,
)
from crm.whatsapp.template_sync import Listing, read_templates, store_templates
from crm.whatsapp.volume import check_usual_volume, state_usual_volume
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace

LONGEST_SECRET = 2000
# The errors that a new token can cure.
TOKEN_CODES = frozenset({0, 3, 10, TOKEN_EXPIRED, 131005, *PERMISSION_CODES})
NOT_REGISTERED = (131045, 133010)
_UNKNOWN_OBJECT = (33, 100)
_NAMES = {
    "phone_number_id": "phone number ID",
    "waba_id": "WhatsApp Business Account ID",
    "app_id": "app ID",
    "access_token": "access token",
    "app_secret": "app secret",
}


def connect_channel(
    actor: audit.Actor,
    *,
    phone_number_id: str,
    waba_id: str,
    access_token: str,
    app_secret: str,
    app_id: str = "",
    usual_daily_volume: int = 0,
    is_sandbox: bool = False,
    set_webhook: bool = True,
) -> Channel:
    """Nothing is stored unless Meta shows the number and its templates. Other failures become `channel.warnings`.

    Call it outside any transaction, unless `set_webhook` is off: Meta tests the webhook address before it answers.
    """
    workspace = current_workspace()
    if workspace.is_sample and not is_sandbox:
        raise Refusal("A sample workspace holds invented people, so it cannot use a real number. Create a workspace.")
    check_usual_volume(usual_daily_volume)
    channel = Channel(
        workspace=workspace,
        phone_number_id=_id("phone_number_id", phone_number_id),
        is_sandbox=is_sandbox,
        app_id=_id("app_id", app_id) if app_id.strip() else "",
        encrypted_access_token=_encrypted("access_token", access_token),
        encrypted_app_secret=_encrypted("app_secret", app_secret),
        refresh_tried_at=timezone.now(),
    )
    waba_id = _id("waba_id", waba_id)
    graph = Graph.of(channel)
    # Meta is asked first, so that only somebody who holds a number's token can learn that it is connected.
    number, listing = _read(graph, channel.phone_number_id, waba_id)
    _check_ownership(graph, channel.phone_number_id, waba_id)
    owner = read_account(graph, waba_id)
    with lock_workspace():
        channel.account = Account.objects.filter(waba_id=waba_id).first() or Account.objects.create(
            waba_id=waba_id, portfolio=portfolio_of(channel, owner.portfolio_id or waba_id)
        )
        channel = as_it_was(channel)
        was_here_before = channel.pk is not None
        try:
            channel.save()
        except IntegrityError:
            message = "This number is already connected, and a number can be connected only once. Check the ID."
            raise Refusal(message, field="phone_number_id", code="already_connected") from None
        if was_here_before:
            announce_health(channel, "held" if channel.sending == Sending.HELD else "resumed", sending=Sending.HELD)
        store_account(channel, owner)
        store_number(channel, number)
        store_templates(channel.account, listing, by_person=False)
        audit.record(actor, "channel.connected", f"Connected {channel}")
        state_usual_volume(channel, usual_daily_volume or channel.usual_daily_volume, actor)
    subscribe(channel, set_webhook=set_webhook)
    return channel


def register_channel(channel: Channel, pin: str, actor: audit.Actor) -> None:
    """One call, and never a retry: after ten in 72 hours Meta blocks the number for 72 more."""
    if not re.fullmatch(r"[0-9]{6}", pin):
        raise Refusal("The PIN must be exactly six digits.", field="pin")
    try:
        Graph.of(channel).post(channel.phone_number_id, "register", messaging_product="whatsapp", pin=pin)
    except GraphError as error:
        audit.record(actor, "channel.registration_failed", f"Tried to register {channel}, without success")
        if error.status is None:
            message = f"{error.words} Sync first, to see whether the number was registered after all."
        else:
            message = f"The number was not registered. {error.explained}"
        raise Refusal(message, code="meta_error") from None
    audit.record(actor, "channel.registered", f"Registered {channel} with Meta")
    if channel.hold_code in NOT_REGISTERED:
        resume_channel(channel, actor)
    # A failure is kept as the channel's warning.
    with suppress(GraphError):
        sync_number(channel)


def replace_credentials(
    channel: Channel, actor: audit.Actor, *, access_token: str = "", app_secret: str = "", app_id: str = ""
) -> None:
    """What is left empty stays as it is. Nothing changes unless Meta accepts the token."""
    changes = {}
    if access_token.strip():
        changes["encrypted_access_token"] = _encrypted("access_token", access_token)
    if app_secret.strip():
        changes["encrypted_app_secret"] = _encrypted("app_secret", app_secret)
    if app_id.strip():
        changes["app_id"] = _id("app_id", app_id)
    if not changes:
        raise Refusal("Enter a new access token, a new app secret, or both.")
    graph = Graph(Graph.of(channel).url, access_token.strip() or channel.access_token)
    number, listing = _read(graph, channel.phone_number_id, channel.account.waba_id)
    with lock_workspace():
        check_connected(channel)
        Channel.objects.filter(pk=channel.pk).update(**changes)
        channel.refresh_from_db()
        store_number(channel, number)
        store_templates(channel.account, listing, by_person=False)
        set_warning(channel, "sync", "")
        replaced = " and ".join(_NAMES[name.removeprefix("encrypted_")] for name in changes)
        audit.record(actor, "channel.credentials_replaced", f"Replaced the {replaced} of {channel}")
        if access_token.strip() and channel.hold_code in TOKEN_CODES:
            resume_channel(channel, actor)
    # The token may be another app's.
    subscribe(channel)


def _id(field: str, value: str) -> str:
    if not META_ID.fullmatch(value := value.strip()):
        hint = " It is not the phone number itself." if field == "phone_number_id" else ""
        raise Refusal(f"The {_NAMES[field]} is a row of digits and nothing else.{hint} Copy it from Meta.", field=field)
    return value


def _encrypted(field: str, value: str) -> str:
    if not TOKEN.fullmatch(value := value.strip()) or len(value) > LONGEST_SECRET:
        raise Refusal(
            f"The {_NAMES[field]} is one unbroken row of at most {LONGEST_SECRET:,} plain characters. Copy it again.",
            field=field,
        )
    return keys.encrypt(value)


def _read(graph: Graph, phone_number_id: str, waba_id: str) -> tuple[NumberReading, Listing]:
    try:
        number = read_number(graph, phone_number_id)
    except GraphError as error:
        raise _refusal(error, "this number", "phone_number_id") from None
    try:
        return number, read_templates(graph, waba_id)
    except GraphError as error:
        raise _refusal(error, "the account's templates", "waba_id") from None


def _refusal(error: GraphError, subject: str, id_field: str) -> Refusal:
    opening = f"Wellsent could not read {subject}. {error.words}"
    if error.error.code in TOKEN_CODES:
        advice = (
            "Use a token that has not expired, with the permissions whatsapp_business_messaging and "
            "whatsapp_business_management, from a system user who has full control of this WhatsApp account."
        )
        return Refusal(f"{opening} {advice}", field="access_token", code="meta_error")
    if error.error.code in _UNKNOWN_OBJECT:
        advice = f"Check the {_NAMES[id_field]}, and that the token's system user has access to this WhatsApp account."
        return Refusal(f"{opening} {advice}", field=id_field, code="meta_error")
    return Refusal(f"Wellsent could not read {subject}. {error.explained}", code="meta_error")


def _check_ownership(graph: Graph, phone_number_id: str, waba_id: str) -> None:
    """Refuse only when Meta lists the account's numbers and this one is not among them."""
    with suppress(GraphError):
        listed = {as_text(number.get("id")) for number in graph.get_all(waba_id, "phone_numbers", fields="id")}
        if listed and all(listed) and phone_number_id not in listed:
            raise Refusal(
                "Meta does not list this number under that WhatsApp Business Account. "
                "Copy the account ID that is shown beside the phone number ID.",
                field="waba_id",
            )
