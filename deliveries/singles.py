"""Sending one message: a reply, an order update, a test."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.utils import timezone

from contacts import identity
from contacts.models import Contact
from crm.errors import Refusal
from crm.media.models import File
from crm.media.naming import file_message, keep_for_one_person, sendable
from crm.whatsapp.content import variables_of
from crm.whatsapp.models import Channel, Template
from crm.whatsapp.outgoing import files_in
from crm.workspaces.tenancy import current_workspace, lock_workspace
from deliveries import filling
from deliveries.events import announce_suppressed
from deliveries.facts import obey
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.models import Batch, Delivery
from deliveries.wakeups import wake_sender
from deliveries.webhooks.applying import catch_up

MAX_TEXT_LENGTH = 4096


def send_message(
    channel: Channel,
    to: str | Contact,
    *,
    template: Template | None = None,
    variables: Mapping[str, filling.Filling] | None = None,
    text: str = "",
    content: dict[str, Any] | None = None,
    file: File | None = None,
    sent_by: str = "",
    batch: Batch | None = None,
    deadline: datetime | None = None,
    idempotency_key: str = "",
) -> Delivery:
    """Queue a template or a free-form message, or record why it is suppressed. An unknown number becomes a contact.

    `content` is Meta's message object, for more than a text. `text` then holds its words, if it has any.
    A `file` goes as an image, video, audio or document, with `text` as its caption, and `content` can add a `context`.
    A repeat with the same key returns the first delivery.
    """
    address = to.address if isinstance(to, Contact) else identity.read_address(to, "to")
    if batch and batch.channel_id != channel.pk:
        raise ValueError("A batch sends from one number.")
    if file:
        content = (content or {}) | file_message(file, text)
    files = sorted(files_in(content))
    for reference in files:
        sendable(reference, "file")
    if template:
        filling.check(channel, template, variables or {}, complete=False, keep_files=False)
    elif not (content or text.strip()) or len(text) > MAX_TEXT_LENGTH:
        raise Refusal(f"A text needs 1 to {MAX_TEXT_LENGTH:,} characters.", field="text")
    values = filling.expressions(template, variables or {}) if template else {}
    key = f"single:{hashlib.sha256(idempotency_key.encode()).hexdigest() if idempotency_key else uuid4().hex}"
    request = _fingerprint(
        channel.pk, address, template and template.pk, sorted((variables or {}).items()), text, *files
    )

    with lock_workspace():
        if earlier := Delivery.objects.filter(key=key, superseded=False).first():
            # A key of our own may meet a changed number or text. It is the same occasion all the same.
            return earlier if isinstance(to, Contact) else _same_request(earlier, request)
        now = timezone.now()
        # They may have written a moment ago, to open the window or to say STOP.
        catch_up(now)
        channel.refresh_from_db()
        contact = _as_they_are_now(to) if isinstance(to, Contact) else identity.find_or_create(address)[0]
        them = Contact.objects.filter(pk=contact.pk)
        intent = replace(Intent.of(batch), channel=channel, template=template) if batch else Intent(channel, template)
        expires_at = deadline or now + lifetime()
        gate = Gate.for_contacts(intent, them, now, deadline=expires_at, values=values)
        verdict, filled = them.values_list(gate.verdict(), filling.as_json(values)).get()
        delivery = Delivery(
            key=key,
            request_digest=request,
            channel=channel,
            batch=batch,
            contact=contact,
            digest=contact.digest,
            address=contact.address,
            country=contact.country,
            template=template,
            variables=filled,
            text="" if template else text,
            content=None if template else content,
            sent_by=sent_by,
            created_at=now,
            not_before=now,
            expires_at=expires_at,
        )
        if verdict:
            obey(delivery, verdict)
        if batch:
            batch.admit(template)
        delivery.save()
        headers = [filled[each.key] for each in variables_of(template) if each.is_media] if template else []
        keep_for_one_person([*files, *headers], contact.digest)
        announce_suppressed([delivery])
        wake_sender(channel.pk)
    return delivery


def lifetime() -> timedelta:
    return timedelta(hours=current_workspace().message_lifetime_hours)


def find_template(channel: Channel, name: str, language: str = "") -> Template:
    named = Template.objects.filter(account=channel.account_id, name=name)
    languages = sorted(named.values_list("language", flat=True))
    if not languages:
        raise Refusal(
            f"This number has no template named “{name}”. Check the name, or sync the number.", field="template"
        )
    wanted = language.replace("-", "_") or (languages[0] if len(languages) == 1 else "")
    if template := named.filter(language__iexact=wanted).first():
        return template
    raise Refusal(f"Give one of the languages that “{name}” comes in: {', '.join(languages)}.", field="language")


def _as_they_are_now(contact: Contact) -> Contact:
    """Catching up on their news may have merged them into another contact."""
    found = Contact.objects.filter(pk=contact.pk).first() or identity.find(contact.address)
    if found is None:
        raise Refusal("This contact has just been deleted.")
    return found


def _fingerprint(*parts: object) -> UUID:
    # Keyed, so that it gives nothing away once the person has been erased.
    return identity.digest_of(json.dumps(parts, sort_keys=True))


def _same_request(earlier: Delivery, request: UUID) -> Delivery:
    if earlier.request_digest != request:
        raise Refusal(
            "This Idempotency-Key was used for a different message. Use a new key for each message.",
            field="Idempotency-Key",
            code="idempotency_key_reused",
        )
    return earlier
