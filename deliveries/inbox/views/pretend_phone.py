import base64

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render

from contacts import identity
from crm.bodies import takes_files
from crm.errors import Refusal
from crm.media.limits import LARGEST, MB
from crm.text import storable
from crm.whatsapp.models import Channel
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.inbox import pretend_phone
from deliveries.models import Conversation
from deliveries.singles import MAX_TEXT_LENGTH

_LARGEST_FILE = 5 * MB


@workspace_view(get=Role.AGENT, post=Role.AGENT)
def phone(request: WorkspaceRequest) -> HttpResponse:
    """`?text=` fills the box as a chat link would, and `?channel=` picks the number. A post changes the customer."""
    if request.method == "POST":
        request.session.pop("pretend_phone", None)
        return redirect(request.get_full_path())
    context = {"channel": _channel(request), "channels": pretend_phone.sandbox_numbers(), "phone": _phone(request)}
    return render(request, "deliveries/inbox/phone.html", context | {"text": request.GET.get("text", "")})


@takes_files(LARGEST)
@workspace_view(post=Role.AGENT)
def chat(request: WorkspaceRequest) -> HttpResponse:
    """Does what is posted, if anything is, and answers with the phone's screen."""
    channel, number = _channel(request), _phone(request)
    try:
        if channel is None:
            raise Refusal("The pretend phone works only in the demo.")
        _send(request, channel, number)
        bubbles = pretend_phone.screen_of(channel, number)
    except Refusal as refusal:
        return HttpResponseBadRequest(refusal.message, content_type="text/plain; charset=utf-8")
    conversation = Conversation.objects.filter(channel=channel, contact=identity.find(number)).first()
    return render(request, "deliveries/inbox/phone_chat.html", {"bubbles": bubbles, "conversation": conversation})


def _send(request: WorkspaceRequest, channel: Channel, number: str) -> None:
    text, given = storable(request.POST.get("text", "")).strip()[:MAX_TEXT_LENGTH], request.FILES.get("file")
    if given:
        if (given.size or 0) > _LARGEST_FILE:
            raise Refusal("The pretend phone sends files of up to 5 MB. Choose a smaller one.")
        kind = given.content_type or "application/octet-stream"
        name = "" if kind in ("image/jpeg", "image/png", "video/mp4", "audio/mpeg", "audio/ogg") else given.name
        content = base64.b64encode(given.read()).decode()
        pretend_phone.act(channel, number, "file", content=content, mime_type=kind, filename=name)
    elif wamid := request.POST.get("tapped"):
        pretend_phone.act(channel, number, "choose", wamid=wamid, title=text)
    elif text:
        pretend_phone.act(channel, number, "text", text=text)


def _channel(request: WorkspaceRequest) -> Channel | None:
    channels = {str(each.pk): each for each in pretend_phone.sandbox_numbers()}
    return channels.get(request.GET.get("channel", ""), next(iter(channels.values()), None))


def _phone(request: WorkspaceRequest) -> str:
    return request.session.setdefault("pretend_phone", pretend_phone.new_phone())
