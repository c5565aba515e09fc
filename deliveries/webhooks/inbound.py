"""What people send us: messages, taps, and the marketing switch inside WhatsApp."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from contacts import consent, engagement, identity
from contacts.consent_settings.models import settings_of
from contacts.models import Contact, Route
from contacts.replies import Reading, read_reply
from contacts.sign_ups.entries import confirm_sign_up
from crm.events.outbox import publish
from crm.whatsapp.models import Channel
from crm.whatsapp.payloads import Inbound, Preference
from crm.workspaces.audit import PRODUCT
from deliveries.chat_links.arriving import note_chat
from deliveries.chat_links.asking import take_answer
from deliveries.confirmations import confirm_opt_out, withdraw_confirmation
from deliveries.inbox.arriving import note_arrival
from deliveries.models import GONE_OUT, Conversation, Delivery, InboundMessage, Status
from deliveries.own_buttons import read_answer
from deliveries.wakeups import wake_sender

# A message that quotes nothing is taken to answer the last one that we sent within this time.
REPLY_WINDOW = timedelta(days=3)
_EVIDENCE_LENGTH = 500


def apply_message(channel: Channel, message: Inbound, now: datetime) -> None:
    if not message.wamid:
        raise ValueError("The message has no id.")
    if InboundMessage.objects.filter(channel=channel, wamid=message.wamid).exists():
        return
    _learn_user_id(channel, message)
    contact = _changed_identity(message) if message.kind == "system" else _sender(message)
    answers = None if message.kind == "system" else _answered(channel, contact, message)
    stored = InboundMessage.objects.create(
        channel=channel,
        contact=contact,
        answers=answers,
        wamid=message.wamid,
        kind=message.kind,
        text=message.text,
        content=message.content,
        at=message.at,
    )
    if message.kind == "system":
        return
    if message.is_amendment:
        _apply_amendment(stored, message, now)
        return
    engagement.note_reply(contact, message.at, is_tap=message.is_tap)
    reading = _act_on_consent(stored, message, now)
    if reading is Reading.OPT_OUT:
        _note_what_they_left_over(contact, answers, message.at)
    elif answers:
        Delivery.objects.filter(pk=answers.pk, replied_at=None).update(replied_at=message.at)
        if message.is_tap:
            Delivery.objects.filter(pk=answers.pk, tapped_at=None).update(tapped_at=message.at)
    # Meta does not say whether a reaction opens the window, so we assume that it does not.
    if message.kind != "reaction":
        _open_window(channel, contact, message.at, now)
    note_arrival(stored, now)
    note_chat(stored, message, reading, now)
    publish("message.received", inbound_id=stored.pk, reading=reading.value)


def apply_preference(preference: Preference) -> None:
    if preference.category != "marketing_messages" or preference.value not in ("stop", "resume", "signup"):
        return
    contact = identity.recognise(_addresses(preference.wa_id, preference.user_id))
    at, evidence = preference.at, preference.detail[:_EVIDENCE_LENGTH]
    about = preference.timestamp and f"Meta's notice with the timestamp {preference.timestamp}"
    if preference.value == "stop":
        consent.opt_out(contact.digest, route=Route.PREFERENCES, at=at, evidence=evidence, about=about)
        _note_what_they_left_over(contact, None, at)
        return
    consent.resume(contact.digest, route=Route.PREFERENCES, at=at, evidence=evidence, about=about)
    withdraw_confirmation(contact)
    if preference.value == "signup":
        source = "Signed up inside WhatsApp"
        consent.record_opt_in(contact, source, route=Route.PREFERENCES, actor=PRODUCT, at=at, evidence=evidence)


def _apply_amendment(stored: InboundMessage, message: Inbound, now: datetime) -> None:
    """It is no new message, so it opens no window and gets no automatic answer. But new words may ask us to stop."""
    if message.text and _act_on_consent(stored, message, now) is Reading.OPT_OUT:
        _note_what_they_left_over(stored.contact, stored.answers, message.at)
    note_arrival(stored, now)


def _note_what_they_left_over(contact: Contact, answers: Delivery | None, at: datetime) -> None:
    """An opt-out counts against the offer or campaign before it, even if a reply or an order update came between."""
    if answers is None or not (answers.is_marketing or (answers.batch and answers.batch.is_campaign)):
        offers = Delivery.objects.filter(Q(is_marketing=True) | Q(batch__is_campaign=True), contact=contact)
        answers = _latest_before(offers, at)
    if answers:
        Delivery.objects.filter(pk=answers.pk, opted_out_at=None).update(opted_out_at=at)


def _learn_user_id(channel: Channel, message: Inbound) -> None:
    """Only its recipient can answer a message, so one who hides their number is known by what they quote."""
    if message.quoted_wamid and not message.wa_id and identity.is_user_id(message.user_id):
        quoted = Delivery.objects.filter(channel=channel, wamid=message.quoted_wamid)
        identity.link_recipients((digest, message.user_id) for digest in quoted.values_list("digest", flat=True))


def _addresses(wa_id: str, user_id: str) -> list[str]:
    addresses = identity.addresses_from_meta(wa_id, user_id)
    if not addresses:
        raise ValueError("It names neither a phone number nor a user id.")
    return addresses


def _sender(message: Inbound) -> Contact:
    return identity.recognise(_addresses(message.wa_id, message.user_id), message.name)


def _changed_identity(message: Inbound) -> Contact:
    """Somebody has a new number or user id. Their consent and history follow them."""
    new = identity.addresses_from_meta(message.system_value("wa_id"), message.system_value("user_id"))
    old = identity.addresses_from_meta(message.wa_id, message.system_value("previous_user_id") or message.user_id)
    contact = identity.recognise(old or _addresses(*map(message.system_value, ["wa_id", "user_id"])), message.name)
    if new and message.system_value("type") in (
        "user_changed_number",
        "user_changed_user_id",
        "customer_changed_number",
    ):
        if not (contact.phone and identity.is_user_id(new[0])):
            identity.readdress(contact, new[0])
        identity.link((contact.pk, address) for address in new)
    return contact


def _answered(channel: Channel, contact: Contact, message: Inbound) -> Delivery | None:
    theirs = Delivery.objects.filter(contact=contact, channel=channel)
    quoted = theirs.filter(wamid=message.quoted_wamid).first() if message.quoted_wamid else None
    return quoted or _latest_before(theirs, message.at)


def _latest_before(deliveries: QuerySet[Delivery], at: datetime) -> Delivery | None:
    # Meta's times are whole seconds, so a quick reply can seem to come before what it answers.
    recent = deliveries.filter(status__in=GONE_OUT, attempted_at__range=(at - REPLY_WINDOW, at + timedelta(seconds=1)))
    return recent.order_by("-attempted_at").first()


def _act_on_consent(stored: InboundMessage, message: Inbound, now: datetime) -> Reading:
    contact, at = stored.contact, message.at
    if message.kind == "reaction":
        return Reading.NONE
    own = settings_of(stored.channel.workspace)
    reading = read_reply(message.text, opt_out_keywords=own.opt_out_keywords, opt_in_keywords=own.opt_in_keywords)
    if stored.answers and (message.is_tap or message.quoted_wamid):
        reading = read_answer(stored.answers, message.text, reading)
    if (answer := take_answer(stored, message, reading, now)) is not None:
        return answer
    route, evidence = Route.BUTTON if message.is_tap else Route.REPLY, message.text[:_EVIDENCE_LENGTH]
    if reading is Reading.OPT_OUT:
        if consent.opt_out(contact.digest, route=route, at=at, evidence=evidence, about=_about(stored, message)):
            confirm_opt_out(stored, now)
    elif reading is Reading.REVIEW:
        consent.doubt(contact.digest, at=at, evidence=evidence, about=_about(stored, message))
    elif confirm_sign_up(stored.channel, contact, message):
        withdraw_confirmation(contact)
    elif reading is Reading.OPT_IN and not message.is_forwarded:
        about = _about(stored, message)
        consent.resume(contact.digest, route=route, at=at, evidence=evidence, about=about)
        source = "Asked on WhatsApp"
        consent.record_opt_in(contact, source, route=route, actor=PRODUCT, at=at, evidence=evidence, about=about)
        withdraw_confirmation(contact)
    return reading


def _about(stored: InboundMessage, message: Inbound) -> str:
    about = f"Inbound message {stored.pk} to {stored.channel}"
    if not stored.answers:
        return about
    is_certain = bool(message.quoted_wamid) and stored.answers.wamid == message.quoted_wamid
    return f"{about}. {'It answers' if is_certain else 'It follows'}: {stored.answers.reference}"


def _open_window(channel: Channel, contact: Contact, at: datetime, now: datetime) -> None:
    conversation, _ = Conversation.objects.get_or_create(
        channel=channel, contact=contact, defaults={"last_inbound_at": at}
    )
    if conversation.last_inbound_at is None or at > conversation.last_inbound_at:
        conversation.last_inbound_at = at
        conversation.save(update_fields=["last_inbound_at"])
    # The window lifts some waits, and an opt-out ends them, so the gate looks again.
    waiting = Delivery.objects.filter(contact=contact, status=Status.QUEUED, not_before__gt=now, verdict__isnull=False)
    if waiting.update(not_before=now):
        wake_sender(channel.pk)
