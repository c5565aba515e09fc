from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from campaigns.segments import builder, saving
from campaigns.segments.models import MAX_NAME_LENGTH, Segment
from campaigns.segments.queries import CONSENT
from campaigns.segments.tree import Definition, read_definition
from contacts.bulk.views import bulk_page
from contacts.exporting import export_contacts
from contacts.models import Contact
from crm.counting import room_to_count
from crm.errors import Refusal
from crm.pages.forms import posted
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

SAMPLE_SIZE = 6


class NameForm(forms.Form):
    name = forms.CharField(label="Segment name", max_length=MAX_NAME_LENGTH)


@workspace_view(get=Role.VIEWER)
def segment_list(request: WorkspaceRequest) -> HttpResponse:
    page = paginate(request, saving.all_segments().order_by("-ready_made", Lower("name"), "pk"), size=25)
    rows = [_described(segment) for segment in page]
    return render(request, "campaigns/segments/list.html", {"page": page, "rows": rows})


@workspace_view(get=Role.VIEWER)
def size(request: WorkspaceRequest, pk: int) -> HttpResponse:
    """One cell of the list, which loads apart so that a slow count holds nothing up."""
    segment = get_object_or_404(Segment, pk=pk)
    context = _described(segment)
    if "tree" in context:
        context |= _size(segment)
    return render(request, "campaigns/segments/size.html", context)


@workspace_view(get=Role.VIEWER)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    segment = get_object_or_404(Segment, pk=pk)
    context = _described(segment)
    context["only_opted_in"] = "opted_in" in request.GET
    if tree := context.get("tree"):
        people = saving.people_in(tree, timezone.now())
        shown = people.filter(CONSENT["opted_in"][1]) if context["only_opted_in"] else people
        context |= _size(segment) | {"page": paginate(request, shown.select_related("standing"))}
    return render(request, "campaigns/segments/detail.html", context)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def new(request: WorkspaceRequest) -> HttpResponse:
    return _builder(request, None, "", builder.blank_group())


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def copy(request: WorkspaceRequest, pk: int) -> HttpResponse:
    original = get_object_or_404(Segment, pk=pk)
    return _builder(request, None, f"Copy of {original}"[:MAX_NAME_LENGTH], saving.definition_of(original))


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def edit(request: WorkspaceRequest, pk: int) -> HttpResponse:
    segment = get_object_or_404(Segment, pk=pk)
    if segment.ready_made:
        return redirect("segments:copy", request.workspace.slug, pk)
    return _builder(request, segment, segment.name, segment.definition)


@workspace_view(post=Role.MARKETER)
def redraw(request: WorkspaceRequest) -> HttpResponse:
    definition = builder.definition_in(request.POST)
    focus = builder.rearrange(definition, request.POST.get("action", ""), request.POST.get("node", ""))
    return render(request, "campaigns/segments/conditions.html", {"builder": builder.Builder(definition, focus)})


@workspace_view(post=Role.MARKETER)
def preview(request: WorkspaceRequest) -> HttpResponse:
    context: dict[str, Any]
    try:
        people = saving.people_in(read_definition(builder.definition_in(request.POST)), timezone.now())
    except Refusal as refusal:
        context = {"problem": refusal.message}
    else:
        with room_to_count():
            found = saving.size_of(people)
        sample = people.select_related("standing").order_by("-pk")[:SAMPLE_SIZE] if found.people else []
        context = {"size": found, "sample": sample}
    return render(request, "campaigns/segments/preview.html", context)


@workspace_view(post=Role.MARKETER)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    segment = get_object_or_404(Segment, pk=pk)
    with refusal_as_message(request):
        saving.delete_segment(segment, request.actor)
        messages.success(request, "The segment is deleted. Its people are still your contacts.")
        return redirect("segments:list", request.workspace.slug)
    return redirect(_address(request, segment))


@workspace_view(get=Role.MARKETER)
def export(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    segment = get_object_or_404(Segment, pk=pk)
    with refusal_as_message(request):
        return export_contacts(_people(segment), segment.name, request.actor)
    return redirect(_address(request, segment))


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def bulk(request: WorkspaceRequest, pk: int) -> HttpResponse:
    segment = get_object_or_404(Segment, pk=pk)
    back = _address(request, segment)
    with refusal_as_message(request):
        return bulk_page(request, _people(segment), description=f"Segment “{segment}”", back_url=back)
    return redirect(back)


def _builder(request: WorkspaceRequest, segment: Segment | None, name: str, definition: Definition) -> HttpResponse:
    form = NameForm(posted(request), initial={"name": name})
    if form.is_bound:
        definition = builder.definition_in(request.POST)
    if form.is_valid():
        with refusal_on_form(form):
            if segment:
                saving.change_segment(segment, request.actor, name=form.cleaned_data["name"], definition=definition)
            else:
                segment = saving.create_segment(request.actor, name=form.cleaned_data["name"], definition=definition)
            return redirect(_address(request, segment))
    context = {
        "form": form,
        "segment": segment,
        "builder": builder.Builder(definition),
        "used_by": [each for each in saving.unfinished_campaigns_for(segment) if not each.started_at]
        if segment
        else [],
    }
    return render(request, "campaigns/segments/builder.html", context)


def _described(segment: Segment) -> dict[str, Any]:
    try:
        return {"segment": segment, "tree": saving.tree_of(segment)}
    except Refusal as refusal:
        return {"segment": segment, "problem": refusal.message}


def _size(segment: Segment) -> dict[str, Any]:
    counted = saving.sizes.latest(saving.definition_of(segment))
    return {"counted": counted, "size": counted.value}


def _people(segment: Segment) -> QuerySet[Contact]:
    return saving.people_in(saving.tree_of(segment), timezone.now())


def _address(request: WorkspaceRequest, segment: Segment) -> str:
    return reverse("segments:detail", args=[request.workspace.slug, segment.pk])
