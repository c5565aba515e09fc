from crm.workspaces.models import Membership, Role
from deliveries.inbox import handling
from deliveries.inbox.saved_replies import save_reply
from deliveries.models import Conversation
from tests.access.rules import AGENT, KEY, VIEWER, Rule
from tests.shop import phone

PAGES = {
    "inbox:list": Rule(VIEWER),
    "inbox:list_live": Rule(post=VIEWER),
    "inbox:start": Rule(post=AGENT, of="contact"),
    "inbox:conversation": Rule(VIEWER, of="conversation"),
    "inbox:live": Rule(post=VIEWER, of="conversation"),
    **{f"inbox:{action}": Rule(post=AGENT, of="conversation") for action in ("reply", "note", "change")},
    "inbox:template": Rule(AGENT, AGENT, of="conversation"),
    "inbox:phone": Rule(AGENT, AGENT),
    "inbox:phone_chat": Rule(post=AGENT),
    "inbox:saved_replies": Rule(AGENT, AGENT),
    "inbox:saved_reply": Rule(AGENT, AGENT, of="saved_reply"),
    "inbox:delete_saved_reply": Rule(post=AGENT, of="saved_reply"),
}
API = {
    "api:conversations-list": Rule(KEY, KEY),
    "api:conversations-detail": Rule(KEY, patch=KEY, of="conversation"),
    "api:conversations-thread": Rule(KEY, of="conversation"),
    **{f"api:conversations-{each}": Rule(post=KEY, of="conversation") for each in ("reply", "notes", "fetch-files")},
    "api:saved-replies-list": Rule(KEY, KEY),
    "api:saved-replies-detail": Rule(KEY, patch=KEY, delete=KEY, of="saved_reply"),
}


def samples(tenant):
    marker, conversation = tenant.marker, Conversation.objects.get(contact__phone=phone(1))
    handling.assign(conversation, Membership.objects.get(role=Role.AGENT), tenant.actor)
    handling.add_note(conversation, marker, tenant.actor)
    handling.offer_draft(conversation, marker)
    return {"conversation": conversation, "saved_reply": save_reply(marker, marker)}
