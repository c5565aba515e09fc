"""Making, changing and deleting chat links. An ad can only be changed."""

from typing import Any

from django.db.models import QuerySet

from contacts.consent_settings.models import settings_of
from contacts.replies import Reading, read_reply
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace
from deliveries.chat_links.models import MAX_QUESTION_LENGTH, ChatLink
from deliveries.chat_links.recognising import codes_in, new_code, plain


def all_links() -> QuerySet[ChatLink]:
    return ChatLink.objects.filter(is_deleted=False).select_related("channel", "workspace")


def usual_question() -> str:
    """Meta wants an opt-in to name the business and say what they will get."""
    return f"Would you like offers and news from {current_workspace().name} on WhatsApp? Reply STOP at any time."


def create_link(actor: audit.Actor, *, with_code: bool = True, **values: Any) -> ChatLink:
    with lock_workspace():
        link = ChatLink(**{"asks_opt_in": True} | values)
        if not link.channel.display_phone_number:
            raise Refusal("Meta has not told us this number's digits yet. Sync the number first.", field="channel")
        if with_code:
            link.code = new_code(link.channel)
        else:
            link.plain_text = plain(link.text)
            if twin := all_links().filter(channel=link.channel, plain_text=link.plain_text, code="").first():
                raise Refusal(f"“{twin}” has the same text. Change the words, or add a code.", field="text")
        _save(link)
        audit.record(actor, "chat_link.created", f"Made {link.described}")
    return link


def change_link(link: ChatLink, actor: audit.Actor, **values: Any) -> None:
    with lock_workspace():
        link.refresh_from_db()
        if link.is_ad and values.get("text"):
            raise Refusal("An ad's text is set in Meta's Ads Manager.", field="text")
        if link.plain_text and plain(values.get("text", link.text)) != link.plain_text:
            raise Refusal(
                "This link has no code, so its text is how its chats are known. Make a new one.", field="text"
            )
        for name, value in values.items():
            setattr(link, name, value)
        _save(link)
        audit.record(actor, "chat_link.changed", f"Changed {link.described}")


def delete_link(link: ChatLink, actor: audit.Actor) -> None:
    """Printed copies still open a chat, which is no longer counted."""
    with lock_workspace():
        link.is_deleted = True
        link.save(update_fields=["is_deleted"])
        audit.record(actor, "chat_link.deleted", f"Deleted {link.described}")


def _save(link: ChatLink) -> None:
    link.question = (link.question or usual_question())[:MAX_QUESTION_LENGTH]
    if codes_in(link.text):
        raise Refusal("This holds a link's code. Take it out: each link gets its own.", field="text")
    if not link.is_ad and any(
        _reading(text) in (Reading.OPT_OUT, Reading.REVIEW) for text in (link.text, link.prefilled)
    ):
        raise Refusal("This reads like a request to stop messages. Use other words.", field="text")
    if _reading(link.yes_label) is Reading.OPT_OUT or plain(link.yes_label) == "no":
        raise Refusal("This reads like a refusal, and a tap on it opts them in. Use other words.", field="yes_label")
    if plain(link.no_label) in ("yes", plain(link.yes_label)):
        raise Refusal("The two buttons must say different things.", field="no_label")
    link.save()


def _reading(text: str) -> Reading:
    own = settings_of(current_workspace())
    return read_reply(text, opt_out_keywords=own.opt_out_keywords, opt_in_keywords=own.opt_in_keywords)
