"""The first step, for a new campaign, a duplicate, a follow-up or a draft."""

from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import audience, drafts
from campaigns.automations.message_fields import sendable_templates
from campaigns.forms.audience import AudienceForm
from campaigns.models import Campaign
from campaigns.scheduling import in_our_zone
from contacts.models import Source
from crm.api.fields import FIRST_YEAR, LAST_YEAR
from crm.errors import Refusal
from crm.pages.forms import posted
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.whatsapp.models import Channel, Template
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

# Suggested for a campaign begun from a day of the calendar.
_USUAL_START = time(10)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def new(request: WorkspaceRequest) -> HttpResponse:
    return _editor(request, None, _starting_point(request))


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def edit(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    if campaign.batch_id:
        return redirect("campaigns:detail", request.workspace.slug, pk)
    so_far = {name: getattr(campaign, name) for name in ("name", "channel", "template", "audience")}
    return _editor(request, campaign, so_far)


@workspace_view(post=Role.MARKETER)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        drafts.delete_draft(get_object_or_404(Campaign, pk=pk), request.actor)
        messages.success(request, "The draft is deleted.")
    return redirect("campaigns:list", request.workspace.slug)


def whole_number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 19 else 0


def _starting_point(request: WorkspaceRequest) -> dict[str, Any]:
    def asked(name: str) -> int:
        return whole_number(request.GET.get(name, ""))

    if original := Campaign.objects.filter(pk=asked("copy")).first():
        return drafts.copy_of(original)
    if original := Campaign.objects.exclude(started_at=None).filter(pk=asked("follow_up")).first():
        return drafts.follow_up_to(original, "not_read")
    values: dict[str, Any] = {"awaits_message": True, "channel": Channel.objects.filter(pk=asked("number")).first()}
    if source := Source.objects.filter(pk=asked("source")).first():
        values["audience"] = {"sources": [source.name]}
    elif asked("segment"):
        values["audience"] = {"segment": str(asked("segment"))}
    with suppress(ValueError, Refusal):
        if FIRST_YEAR <= (day := date.fromisoformat(request.GET.get("day", ""))).year <= LAST_YEAR:
            values["start_at"] = in_our_zone(datetime.combine(day, _USUAL_START))
    return values | {"template": Template.objects.filter(pk=asked("template"), status="APPROVED").first()}


def _editor(request: WorkspaceRequest, campaign: Campaign | None, so_far: dict[str, Any]) -> HttpResponse:
    form = AudienceForm(posted(request), so_far)
    if "HX-Request" in request.headers:
        return render(request, "campaigns/reach.html", {"reach": audience.members(form.audience()).count()})
    if form.is_valid():
        with refusal_on_form(form):
            values = {"name": form.cleaned_data["name"], "audience": form.audience()}
            values |= _sending_from(form.cleaned_data["channel"], so_far)
            if campaign:
                drafts.change_draft(campaign, **values)
            else:
                campaign = drafts.create_draft(request.actor, key=form.cleaned_data["key"], **so_far | values)
            return redirect("campaigns:message", request.workspace.slug, campaign.pk)
    context = {"form": form, "campaign": campaign, "reach": audience.members(form.audience()).count()}
    return render(request, "campaigns/editor.html", context)


def _sending_from(channel: Channel, so_far: dict[str, Any]) -> dict[str, Any]:
    """A template belongs to one account, so a number of another starts the message again."""
    if so_far["template"] and so_far["template"].account_id == channel.account_id:
        return {} if channel == so_far["channel"] else {"channel": channel}
    suggested = next(iter(sendable_templates(channel).values()), None)
    if suggested is None:
        raise Refusal(f"{channel} has no approved template yet. Write one under Templates, then come back.")
    return {"channel": channel, "template": suggested, "variables": {}, "versions": [], "awaits_message": True}
