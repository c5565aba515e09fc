"""From a filled-in form to an opt-in. Only the person's own message, with the code in it, makes one."""

import re
import secrets
from datetime import datetime, timedelta
from urllib.parse import quote

from django.db import transaction
from django.db.models import F

from contacts import consent
from contacts.events import announce_tags
from contacts.identity import digest_of
from contacts.models import Contact, Route, Source, SourceMember
from contacts.sign_ups.models import SignUpEntry, SignUpForm
from contacts.tags import MAX_TAGS
from crm.errors import Refusal
from crm.whatsapp.models import Channel
from crm.whatsapp.payloads import Inbound
from crm.workspaces.audit import PRODUCT

LIFETIME = timedelta(hours=24)
# Unconfirmed entries in an hour. A shop's customers may all share its Wi-Fi.
MOST_PER_CLIENT, MOST_PER_FORM = 20, 1000
_RATE_PERIOD = timedelta(hours=1)
# A message sent in time may reach us late.
_KEPT = 2 * LIFETIME
# No vowels, so that a code is never a word, and nothing that looks like another character.
_ALPHABET = "BCDFGHJKMNPQRTVWXZ2346789"
_CODE = re.compile(rf"\bJOIN-([{_ALPHABET}]{{8}})\b", re.IGNORECASE | re.ASCII)


@transaction.atomic
def start_sign_up(form: SignUpForm, name: str, client: str, now: datetime) -> SignUpEntry:
    forms = SignUpForm.objects.filter(pk=form.pk)
    # The update comes first for its row lock, so that posts which arrive together are counted in turn.
    forms.update(started=F("started") + 1)
    client_digest = digest_of(f"client:{client}")
    recent = SignUpEntry.objects.filter(confirmed_at=None, created_at__gt=now - _RATE_PERIOD)
    if (
        recent.filter(client=client_digest).count() >= MOST_PER_CLIENT
        or recent.filter(form=form).count() >= MOST_PER_FORM
    ):
        raise Refusal("There have been too many sign-ups just now. Please try again in an hour.", code="rate_limited")
    code = "".join(secrets.choice(_ALPHABET) for _ in range(8))
    return SignUpEntry.objects.create(
        form=form, code=code, name=name, wording=form.wording, client=client_digest, created_at=now
    )


def message_for(entry: SignUpEntry) -> str:
    """It says no yes by itself, so it does nothing once its code has expired."""
    return f"My sign-up code is JOIN-{entry.code}"


def whatsapp_link(entry: SignUpEntry) -> str:
    number = re.sub(r"\D", "", entry.form.channel.display_phone_number)
    return f"https://wa.me/{number}?text={quote(message_for(entry))}"


def holds_a_code(text: str) -> bool:
    return bool(_CODE.search(text))


def confirm_sign_up(channel: Channel, contact: Contact, message: Inbound) -> bool:
    """Opts the sender in if their message holds a live code for this number. Call under lock_workspace()."""
    codes = [code.upper() for code in _CODE.findall(message.text)]
    if not codes or message.is_forwarded:
        return False
    live = SignUpEntry.objects.filter(form__channel=channel, confirmed_at=None, created_at__gte=message.at - LIFETIME)
    entry = live.filter(code__in=codes).select_related("form").first()
    if entry is None:
        return False
    form = entry.form
    # What they typed is better than their WhatsApp profile's name, but does not replace the business's own record.
    if entry.name and contact.name in ("", message.name.strip()):
        contact.name = entry.name
    earlier_tags, contact.tags = contact.tags, list(dict.fromkeys([*contact.tags, *form.tags]))[:MAX_TAGS]
    contact.save(update_fields=["name", "tags", "updated_at"])
    announce_tags(contact.pk, earlier_tags, contact.tags)
    source, _ = Source.objects.get_or_create(name=form.list_name)
    SourceMember.objects.get_or_create(contact=contact, source=source)

    evidence = (
        f"Agreed to “{entry.wording}” at {entry.created_at.isoformat(timespec='seconds')}, "
        f"then sent JOIN-{entry.code} from their WhatsApp"
    )
    about = f"Sign-up form {form.pk}, confirmed to {channel}"
    consent.resume(contact.digest, route=Route.FORM, at=message.at, evidence=evidence, about=about)
    where = f"The sign-up form “{form.name}”"
    consent.record_opt_in(
        contact, where, route=Route.FORM, actor=PRODUCT, at=message.at, evidence=evidence, about=about
    )
    SignUpEntry.objects.filter(pk=entry.pk).update(confirmed_at=message.at, name="", client=None)
    SignUpForm.objects.filter(pk=form.pk).update(confirmed=F("confirmed") + 1)
    return True


def drop_old_entries(now: datetime) -> None:
    SignUpEntry.unscoped.filter(created_at__lt=now - _KEPT).delete()
