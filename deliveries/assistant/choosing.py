"""Putting the text search and the optional language model together."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from django.conf import settings

from contacts.consent_settings.models import settings_of
from contacts.replies import Reading, read_reply
from contacts.sign_ups.entries import holds_a_code
from crm.workspaces.tenancy import current_workspace
from deliveries.assistant import endpoint
from deliveries.assistant.models import Answer, Assistant, Mode, Reason
from deliveries.assistant.search import Finding, Search

logger = logging.getLogger(__name__)


def find_answer(assistant: Assistant, message: str, earlier: Sequence[endpoint.Line] = ()) -> Finding:
    """May call the model, so hold no lock. Opt-outs, complaints and calls for a person never reach it."""
    if is_about_consent(message):
        return Finding(Reason.CONSENT)
    found = Search(Answer.objects.order_by("pk"), assistant.language).find(message)
    if not settings.ASSISTANT_API_URL or not found.ranked:
        return found
    try:
        chosen = endpoint.choose(found.ranked, earlier, message)
    except endpoint.EndpointFailure as failure:
        logger.warning("The reply assistant's endpoint (ASSISTANT_API_URL) failed. %s", failure)
        return replace(found, reason=Reason.MODEL_FAILED)
    # A person reads every draft.
    return _weigh(found, chosen, is_trusted=settings.ASSISTANT_TRUST_MODEL or assistant.mode == Mode.DRAFT)


def is_about_consent(message: str) -> bool:
    own = settings_of(current_workspace())
    reading = read_reply(message, opt_out_keywords=own.opt_out_keywords, opt_in_keywords=own.opt_in_keywords)
    return reading is not Reading.NONE or holds_a_code(message)


def _weigh(found: Finding, chosen: Answer | None, *, is_trusted: bool) -> Finding:
    """Until the operator trusts it, a model can stop an answer or suggest one, but cannot cause one to be sent."""
    if found.is_sure:
        return found if chosen == found.answer else replace(found, reason=Reason.UNCONFIRMED)
    if chosen is None:
        return found
    return Finding(Reason.MODEL_CHOSE if is_trusted else Reason.UNCONFIRMED, chosen)
