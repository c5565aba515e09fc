"""The inbox's one screen, and the poll that keeps it fresh."""

import hashlib
from datetime import datetime, timedelta
from typing import Any, cast
from urllib.parse import urlencode

from django.db.models.functions import Lower
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils import timezone

from contacts.grades import grade_at
from contacts.models import Contact
from contacts.views.person import shown_fields
from crm.errors import Refusal
from crm.text import storable
from crm.whatsapp.models import Channel
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Membership, Role, User
from deliveries.inbox import listing, presence, pretend_phone, reading, replying, saved_replies, threads
from deliveries.inbox.changes import pulse
from deliveries.inbox.models import SavedReply
from deliveries.models import Conversation
from deliveries.outcomes import latest_attempts

PAGE = 40
MOST_SHOWN = 1000
_COUNTED_FOLDERS = ("unread", "mine", "needs_person")
_CLOSING_SOON = timedelta(hours=2)
_FIELDS_SHOWN, _ORDERS_SHOWN = 6, 3


@workspace_view(get=Role.VIEWER)
def screen(request: WorkspaceRequest, pk: int | None = None) -> HttpResponse:
    conversation = None if pk is None else find(pk)
    context = _list(request, conversation)
    if conversation:
        context |= _thread(request, conversation, timezone.now())
        agent = cast(User, request.user)
        context["saved_replies"] = [
            (each.title, saved_replies.filled(each, conversation.contact, agent))
            for each in SavedReply.objects.order_by(Lower("title"))
        ]
    context["has_pretend_phone"] = pretend_phone.sandbox_numbers().exists()
    return render(request, "deliveries/inbox/screen.html", context)


@workspace_view(post=Role.VIEWER)
def live(request: WorkspaceRequest, pk: int | None = None) -> HttpResponse:
    """204 while the posted `stamp` still holds, and otherwise every part of the screen that can change."""
    now, others = timezone.now(), []
    conversation = None if pk is None else find(pk)
    # Times left, consent and orders move no pulse, so everything is drawn again once a minute.
    signs: list[object] = [int(now.timestamp()) // 60]
    if conversation:
        others = _attend(request, conversation, now)
        ours = latest_attempts().filter(**threads.pair(conversation)).order_by("-pk")
        signs += [others, list(ours.values_list("pk", "status", "error_code", "not_before")[:PAGE])]
    stamp = hashlib.sha256(repr([pulse(), signs]).encode()).hexdigest()[:16]
    if request.POST.get("stamp") == stamp:
        return HttpResponse(status=204)
    context, parts = _list(request, conversation), ["folders", "rows"]
    if conversation:
        # Read after the pulse, so that a change between the two is drawn now or at the next poll.
        context |= _thread(request, find(conversation.pk), now) | {"others": others}
        parts += ["head", "entries", "state", "person"]
    drawn = {part: render_to_string(f"deliveries/inbox/{part}.html", context, request) for part in parts}
    return JsonResponse({"stamp": stamp, "parts": drawn, "unread": context["unread"], "since": context.get("since")})


def find(pk: int) -> Conversation:
    return get_object_or_404(listing.with_people(Conversation.objects.all()), pk=pk)


def _attend(request: WorkspaceRequest, conversation: Conversation, now: datetime) -> list[str]:
    """A viewer, or a tab in the background, reads nothing for the team."""
    doing = request.POST.get("doing") if request.membership.can[Role.AGENT] else None
    try:
        if doing and "at_end" in request.POST:
            reading.mark_read(conversation)
        return presence.look_in(conversation, request.membership, now, is_typing=doing == "typing" if doing else None)
    except Refusal:
        raise Http404 from None


def _list(request: WorkspaceRequest, conversation: Conversation | None) -> dict[str, Any]:
    asked, member = request.GET, request.membership
    folder = asked["show"] if asked.get("show") in listing.FOLDERS else "open"
    text, size = storable(asked.get("q", "")).strip()[:200], _size(asked.get("rows", ""))
    everyone = listing.listed()
    chosen = listing.search(everyone, text) if text else everyone.filter(listing.in_folder(folder, member))
    found = list(chosen[: size + 1])
    counts = {name: listing.count_of(everyone.filter(listing.in_folder(name, member))) for name in _COUNTED_FOLDERS}
    kept = {"show": folder if folder != "open" else "", "q": text, "rows": size if size > PAGE else ""}
    query = urlencode({name: value for name, value in kept.items() if value})
    return {
        "conversation": conversation,
        "folder": folder,
        "folders": [(name, label, counts.get(name)) for name, label in listing.FOLDERS.items()],
        "unread": counts["unread"],
        "search": text,
        "query": query and f"?{query}",
        "rows": listing.rows_of(found[:size]),
        "has_more_rows": len(found) > size,
        "more_rows": size + PAGE if size < MOST_SHOWN else 0,
        "channels": list(Channel.objects.order_by("pk")),
    }


def _size(text: str) -> int:
    return min(max(int(text[:5]), PAGE), MOST_SHOWN) if text.isascii() and text.isdecimal() else PAGE


def _thread(request: WorkspaceRequest, conversation: Conversation, now: datetime) -> dict[str, Any]:
    """`since` keeps the top of the thread where it is as messages come, and `earlier` moves it back."""
    since = threads.Position.parse(request.POST.get("since", ""))
    positions = threads.positions_in(conversation, (MOST_SHOWN if since else PAGE) + 1)
    size = sum(position >= since for position in positions) if since else 0
    size = min(max(size + PAGE * ("earlier" in request.POST), PAGE), MOST_SHOWN)
    people = Contact.objects.select_related("standing").annotate(grade=grade_at(now))
    contact = get_object_or_404(people, pk=conversation.contact_id)
    closes_at = replying.window_closes_at(conversation)
    members = Membership.objects.exclude(role=Role.VIEWER).select_related("user")
    return {
        "conversation": conversation,
        "entries": threads.entries_at(conversation, positions[:size])[::-1],
        "since": str(positions[:size][-1]) if positions else "",
        "has_earlier": len(positions) > size,
        "is_full": size == MOST_SHOWN,
        "contact": contact,
        "fields": shown_fields(contact)[:_FIELDS_SHOWN],
        "orders": contact.orders.prefetch_related("lines").order_by("-placed_at")[:_ORDERS_SHOWN],
        "closes_at": closes_at,
        "window_is_open": replying.window_is_open(conversation, now),
        "is_closing_soon": closes_at and closes_at - now < _CLOSING_SOON,
        "members": members.order_by("user__name", "user__email"),
    }
