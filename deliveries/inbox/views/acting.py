"""What the screen's buttons do. Its script posts to these, and shows the words of a 400."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from contacts.models import Contact
from crm.bodies import takes_files
from crm.errors import Refusal
from crm.media import storing
from crm.media.limits import LARGEST
from crm.whatsapp.models import Channel
from crm.whatsapp.shapes import as_integer
from crm.workspaces.access import View, WorkspaceRequest, workspace_view
from crm.workspaces.models import Membership, Role
from deliveries.inbox import attachments, handling, reading, replying
from deliveries.inbox.threads import pair
from deliveries.inbox.views.screen import find
from deliveries.models import Conversation, InboundMessage

_LARGEST_ID = 2**62


def action(act: Callable[[WorkspaceRequest, Conversation], None]) -> View:
    @wraps(act)
    def view(request: WorkspaceRequest, pk: int) -> HttpResponse:
        try:
            act(request, find(pk))
        except Refusal as refusal:
            return HttpResponseBadRequest(refusal.message, content_type="text/plain; charset=utf-8")
        return HttpResponse(status=204)

    return workspace_view(post=Role.AGENT)(view)


@takes_files(LARGEST)
@action
def reply(request: WorkspaceRequest, conversation: Conversation) -> None:
    text, quote, key = (request.POST.get(name, "") for name in ("text", "quote", "key"))
    given = request.FILES.get("file")
    file = storing.store(given, given.name) if given else None
    try:
        replying.reply(conversation, request.actor, text, file, quote, key, owns_file=True)
    except Refusal:
        if file:
            file.delete()
        raise


@action
def note(request: WorkspaceRequest, conversation: Conversation) -> None:
    handling.add_note(conversation, request.POST.get("text", ""), request.actor, request.POST.get("key", ""))


@action
def change(request: WorkspaceRequest, conversation: Conversation) -> None:
    what, _, which = request.POST.get("do", "").partition(":")
    pk = as_integer(which, _LARGEST_ID)
    match what:
        case "close":
            handling.close(conversation, request.actor)
        case "reopen":
            handling.reopen(conversation, request.actor)
        case "unread":
            reading.mark_unread(conversation)
        case "discard_draft":
            handling.discard_draft(conversation)
        case "unassign":
            handling.assign(conversation, None, request.actor)
        case "assign" if member := Membership.objects.filter(pk=pk or 0).first():
            handling.assign(conversation, member, request.actor)
        case "fetch" if message := InboundMessage.objects.filter(pk=pk or 0, **pair(conversation)).first():
            attachments.fetch_again(message, timezone.now())
        case _:
            raise Refusal("That can no longer be done here. Reload the page, and try again.")


@workspace_view(post=Role.AGENT)
def start(request: WorkspaceRequest, pk: int) -> HttpResponse:
    """Open a contact's thread on the number asked for, else on the one that they last wrote to."""
    contact = get_object_or_404(Contact, pk=pk)
    latest = contact.conversations.order_by(F("last_inbound_at").desc(nulls_last=True), "pk").first()
    asked = Channel.objects.filter(pk=as_integer(request.POST.get("channel"), _LARGEST_ID) or 0).first()
    channel = asked or (latest.channel if latest else Channel.objects.order_by("pk").first())
    if channel is None:
        messages.error(request, "Connect a WhatsApp number first.")
        return redirect("whatsapp:list", request.workspace.slug)
    return redirect("inbox:conversation", request.workspace.slug, handling.conversation_with(contact, channel).pk)
