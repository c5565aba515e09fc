from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaigns.overviews import agency
from campaigns.overviews.copying import SETTINGS, Access, copy_across
from campaigns.segments.models import Segment
from crm.pages.forms import posted
from crm.pages.refusals import refusal_on_form
from crm.whatsapp.models import Template
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


class CopyForm(forms.Form):
    def __init__(self, data: Any, destinations: dict[str, Access]) -> None:
        super().__init__(data)
        ticks: dict[str, Any] = {"widget": forms.CheckboxSelectMultiple, "required": False}
        templates = Template.objects.exclude(status="DELETED").order_by("name", "language")
        segments = Segment.objects.filter(ready_made="").order_by("name")
        self.fields = {
            "templates": forms.ModelMultipleChoiceField(
                templates, help_text="Each arrives as a draft, to adapt and submit to Meta there.", **ticks
            ),
            "segments": forms.ModelMultipleChoiceField(
                segments, help_text="The conditions and any fields that they need. No contacts are copied.", **ticks
            ),
            "settings": forms.MultipleChoiceField(
                choices=SETTINGS,
                help_text="For admins of both. Sending rules replace the ones there. Words and rates are added.",
                **ticks,
            ),
            "to": forms.MultipleChoiceField(
                label="Copy to",
                choices={slug: each.workspace.name for slug, each in destinations.items()},
                help_text="The workspaces in which you are a marketer or higher.",
                **ticks,
            ),
        }


@workspace_view(get=Role.VIEWER)
def all_workspaces(request: WorkspaceRequest) -> HttpResponse:
    workspaces = [each.workspace for each in agency.memberships_of(request.membership.user)]
    return render(
        request, "campaigns/overviews/workspaces.html", {"rows": agency.health_of(workspaces, timezone.now())}
    )


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def copy(request: WorkspaceRequest) -> HttpResponse:
    destinations = {
        each.workspace.slug: Access(each.workspace, Role(each.role), request.actor)
        for each in agency.memberships_of(request.membership.user)
        if each.workspace != request.workspace and each.can["marketer"]
    }
    form, results = CopyForm(posted(request), destinations), []
    if form.is_valid():
        with refusal_on_form(form):
            chosen = [destinations[slug] for slug in dict.fromkeys(form.cleaned_data.pop("to"))]
            results = copy_across(Role(request.membership.role), chosen, **form.cleaned_data)
    context = {"form": form, "destinations": destinations, "results": results}
    return render(request, "campaigns/overviews/copy.html", context)
