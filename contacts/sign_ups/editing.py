"""Making and changing a sign-up form."""

from contacts.models import MAX_TAG_LENGTH
from contacts.sign_ups.models import SignUpForm
from contacts.tags import MAX_TAGS
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.models import Workspace

_EDITABLE = ["name", "wording", "channel", "list_name", "tags", "is_open"]


def standard_wording(workspace: Workspace) -> str:
    return f"I agree to get offers and news from {workspace.name} on WhatsApp. I can reply STOP at any time."


def save_sign_up_form(form: SignUpForm, actor: audit.Actor) -> None:
    if not form.channel.display_phone_number:
        raise Refusal("Meta has not told us this phone number yet. Sync it on its page first.", field="channel")
    if len(form.tags) > MAX_TAGS or any(len(tag) > MAX_TAG_LENGTH for tag in form.tags):
        raise Refusal(f"Give up to {MAX_TAGS} tags, each of up to {MAX_TAG_LENGTH} characters.", field="tags")
    form.list_name = form.list_name or form.name
    form.tags = list(dict.fromkeys(form.tags))
    form.save(update_fields=_EDITABLE if form.pk else None)
    state = "open" if form.is_open else "closed"
    audit.record(actor, "sign_up_form.saved", f"Saved sign-up form {form.pk}, {state}, worded “{form.wording}”")
