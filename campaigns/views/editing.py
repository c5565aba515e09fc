from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import audience, drafts, previews
from campaigns.forms import CampaignForm, initial_from
from campaigns.models import Campaign
from contacts.models import Source
from crm.errors import Refusal
from crm.pages.refusals import refusal_as_message
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries import filling


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def new(request: WorkspaceRequest) -> HttpResponse:
    initial: dict[str, Any] = {}
    if source := Source.objects.filter(pk=_id(request, "source")).first():
        initial = {"sources": [source.name]}
    elif segment := _id(request, "segment"):
        initial = {"segment": str(segment)}
    elif original := Campaign.objects.filter(pk=_id(request, "copy")).first():
        initial = initial_from(original) | {"name": f"Copy of {original.name}"[:200]}
    if number := _id(request, "number"):
        initial["channel"] = number
    return _editor(request, None, initial)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def edit(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    if campaign.batch_id:
        return redirect("campaigns:detail", request.workspace.slug, pk)
    return _editor(request, campaign, initial_from(campaign))


@workspace_view(post=Role.MARKETER)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        drafts.delete_draft(get_object_or_404(Campaign, pk=pk), request.actor)
        messages.success(request, "The draft is deleted.")
    return redirect("campaigns:list", request.workspace.slug)


def _editor(request: WorkspaceRequest, campaign: Campaign | None, initial: dict[str, Any]) -> HttpResponse:
    if request.method == "POST" and "HX-Request" in request.headers:
        # Only redrawing as they type, so what they have entered is shown back without being judged.
        entered = {name: values if name in ("sources", "tags") else values[-1] for name, values in request.POST.lists()}
        form = CampaignForm(initial=initial | {"sources": [], "tags": []} | entered)
    else:
        form = CampaignForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            filling.check(form.chosen_channel, form.chosen_template, form.fillings(), complete=True)
            if campaign:
                drafts.change_draft(campaign, **form.values())
            else:
                campaign = drafts.create_draft(request.actor, **form.values())
            return redirect("campaigns:detail", request.workspace.slug, campaign.pk)
        except Refusal as refusal:
            field = form.field_for(refusal.field)
            form.add_error(field if field in form.fields else None, refusal.message)
    # Until an audience is chosen, any contact will do for the preview.
    people = audience.members({part: given for part, given in form.audience().items() if given})
    sample = form.chosen_template and previews.sample(form.chosen_template, form.fillings(), people)
    return render(request, "campaigns/editor.html", {"form": form, "campaign": campaign, "sample": sample})


def _id(request: WorkspaceRequest, name: str) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 19 else 0
