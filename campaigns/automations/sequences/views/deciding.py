"""Turning a sequence on and off, and choosing who is in it."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.automations.sequences import enrolling, exits, running, watching
from campaigns.automations.sequences.forms import PhonesForm, SegmentChoiceForm
from campaigns.automations.sequences.models import Enrolment, Sequence
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.text import counted
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.audit import Actor
from crm.workspaces.models import Role


@workspace_view(post=Role.MARKETER)
def turn_on(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _switch(request, pk, running.turn_on, "It is live.")


@workspace_view(post=Role.MARKETER)
def pause(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _switch(request, pk, running.pause, "It is paused. Everybody keeps their place.")


@workspace_view(post=Role.MARKETER)
def stop(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _switch(request, pk, running.stop, "It is stopped. Its figures stay here.")


@workspace_view(post=Role.ADMIN)
def lift_rules(request: WorkspaceRequest, pk: int) -> HttpResponse:
    lifted = request.POST.getlist("exemptions")
    return _switch(request, pk, lambda sequence, actor: running.lift_rules(sequence, lifted, actor), "Saved.")


@workspace_view(post=Role.MARKETER)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    sequence = get_object_or_404(Sequence, pk=pk)
    with refusal_as_message(request):
        running.delete_draft(sequence, request.actor)
        messages.success(request, "The draft is deleted.")
        return redirect("sequences:list", request.workspace.slug)
    return redirect(sequence.link)


@workspace_view(post=Role.MARKETER)
def confirm(request: WorkspaceRequest, pk: int) -> HttpResponse:
    sequence, start = get_object_or_404(Sequence, pk=pk), "start" in request.POST
    with refusal_as_message(request):
        joined = watching.confirm(sequence, _count(request), request.actor, start=start)
        messages.success(request, _joined(joined) if start else "They are passed over. Only newcomers will join.")
    return redirect(sequence.link)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def add_people(request: WorkspaceRequest, pk: int) -> HttpResponse:
    sequence = get_object_or_404(Sequence, pk=pk)
    phones = PhonesForm(request.POST if "phones" in request.POST else None)
    choice = SegmentChoiceForm(request.GET if "segment" in request.GET else None)
    context: dict[str, Any] = {"sequence": sequence, "phones": phones, "choice": choice}
    if phones.is_valid():
        with refusal_on_form(phones):
            joined = enrolling.enrol_phones(sequence, phones.cleaned_data["phones"], "hand", request.actor)
            again = joined < len(phones.cleaned_data["phones"])
            messages.success(request, _joined(joined) + (" The rest had joined before." if again else ""))
            return redirect(sequence.link)
    if choice.is_valid():
        segment = choice.cleaned_data["segment"]
        with refusal_on_form(choice):
            context |= {"segment": segment, "count": enrolling.who_would_join(sequence, segment).count()}
            if "count" in request.POST:
                joined = enrolling.enrol_segment(sequence, segment, _count(request), "hand", request.actor)
                messages.success(request, _joined(joined))
                return redirect(sequence.link)
    return render(request, "campaigns/sequences/add_people.html", context)


@workspace_view(post=Role.AGENT)
def remove(request: WorkspaceRequest, pk: int) -> HttpResponse:
    enrolment = get_object_or_404(Enrolment, pk=pk)
    with refusal_as_message(request):
        exits.remove(enrolment, request.actor)
        messages.success(request, "They have left the sequence.")
    return redirect("sequences:people", request.workspace.slug, enrolment.sequence_id)


def _switch(request: WorkspaceRequest, pk: int, switch: Callable[[Sequence, Actor], None], news: str) -> HttpResponse:
    sequence = get_object_or_404(Sequence, pk=pk)
    with refusal_as_message(request):
        switch(sequence, request.actor)
        messages.success(request, news)
    return redirect(sequence.link)


def _count(request: WorkspaceRequest) -> int:
    typed = request.POST.get("count", "")
    return int(typed) if typed.isdecimal() and len(typed) < 12 else 0


def _joined(people: int) -> str:
    verb = "are joining" if people > enrolling.MOST_WHILE_WAITING else "joined"
    return f"{counted(people, 'person', 'people')} {verb}."
