"""Decisions that only a person can take: lifting a rule, and what to do with a held list or with those not reached."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaigns import launching
from campaigns.forms.launch import ExemptionsForm
from campaigns.models import Campaign
from campaigns.not_reached import not_reached
from campaigns.switching import send_with_stand_in, set_the_rest_aside
from campaigns.versions import Plan
from contacts.bulk.models import BulkAction
from contacts.bulk.views import bulk_page
from contacts.exporting import export_contacts
from crm.errors import Refusal
from crm.pages.refusals import refusal_as_message
from crm.text import counted
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.models import Trial
from deliveries.trials import deciding


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
def lift_rules(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    form = ExemptionsForm(request.POST if request.method == "POST" else None, initial={"lifted": campaign.exemptions})
    if form.is_valid():
        launching.lift_rules(campaign, form.cleaned_data["lifted"], request.actor)
        return redirect("campaigns:detail", request.workspace.slug, pk)
    return render(request, "campaigns/lift_rules.html", {"campaign": campaign, "form": form})


@workspace_view(post=Role.MARKETER)
def release_list(request: WorkspaceRequest, pk: int) -> HttpResponse:
    trial = get_object_or_404(Trial, pk=pk)
    with refusal_as_message(request):
        deciding.release(trial, request.actor)
        messages.success(request, f"The rest of “{trial.name}” will now be sent to.")
    return redirect(trial.batch.link)


@workspace_view(post=Role.MARKETER)
def drop_list(request: WorkspaceRequest, pk: int) -> HttpResponse:
    trial = get_object_or_404(Trial, pk=pk)
    with refusal_as_message(request):
        deciding.drop(trial, request.actor)
        messages.success(request, f"The rest of “{trial.name}” will not be sent to. The contacts are still there.")
    return redirect(trial.batch.link)


@workspace_view(get=Role.MARKETER)
def export_not_reached(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    campaign = get_object_or_404(Campaign, pk=pk)
    return export_contacts(not_reached(campaign), f"Not reached by {campaign.name}", request.actor)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def tag_not_reached(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    return bulk_page(
        request,
        not_reached(campaign),
        description=f"Not reached by “{campaign.name}”",
        back_url=reverse("campaigns:detail", args=[request.workspace.slug, pk]),
        actions=[BulkAction.ADD_TAG],
    )


@workspace_view(post=Role.MARKETER)
def switch_template(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    with refusal_as_message(request):
        rest = set_the_rest_aside(campaign, request.actor)
        editor = reverse("campaigns:new", args=[request.workspace.slug])
        return redirect(f"{editor}?segment={rest.pk}&number={campaign.channel_id}")
    return redirect("campaigns:detail", request.workspace.slug, pk)


@workspace_view(post=Role.MARKETER)
def use_stand_in(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    own = {str(template.pk): template for template in Plan.of(campaign).templates}
    paused, stand_in = (own.get(request.POST.get(name, "")) for name in ("template", "stand_in"))
    with refusal_as_message(request):
        if paused is None or stand_in is None:
            raise Refusal("Choose one of this campaign's templates.")
        moved = send_with_stand_in(campaign, paused, stand_in, request.actor)
        messages.success(request, f"{counted(moved, 'message')} will go with {stand_in}.")
    return redirect("campaigns:detail", request.workspace.slug, pk)
