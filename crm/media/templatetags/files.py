from typing import Any

from django import template
from django.urls import reverse

from crm.media.models import File, Kind
from crm.whatsapp.content import Preview, file_id
from crm.workspaces.tenancy import current_workspace

register = template.Library()
_ICONS: dict[str, str] = {Kind.VIDEO: "video", Kind.AUDIO: "microphone", Kind.DOCUMENT: "file-text"}


@register.inclusion_tag("media/in_bubble.html", takes_context=True)
def bubble_media(context: template.Context, preview: Preview) -> dict[str, Any]:
    pk = file_id(preview.file)
    shown: dict[str, Any] = {"kind": preview.media, "symbol": _ICONS.get(preview.media, "photo")}
    if pk is None:
        # A page asks nothing of other servers, so a link is named and not fetched.
        return shown | {"link": preview.file if "/" in preview.file else ""}
    if preview.media == Kind.DOCUMENT:
        # A page of messages that share a document looks it up once.
        known = vars(context.get("request") or context).setdefault("_documents", {})
        if pk not in known:
            known[pk] = File.objects.filter(pk=pk).first()
        shown["document"] = known[pk]
    return shown | {"url": reverse("media:file", args=[current_workspace().slug, pk])}
