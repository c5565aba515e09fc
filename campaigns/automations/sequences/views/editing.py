from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.automations.message_fields import MessageFields
from campaigns.automations.sequences import running, steps
from campaigns.automations.sequences.forms import SettingsForm, StepForm
from campaigns.automations.sequences.models import Action, Sequence, Step
from campaigns.automations.sequences.ready_made import RECIPES, make_ready_made
from campaigns.segments import builder
from crm.pages.forms import posted
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.whatsapp.models import Channel, connected_channels
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def new(request: WorkspaceRequest) -> HttpResponse:
    form = SettingsForm(posted(request), Sequence())
    if form.is_valid():
        with refusal_on_form(form):
            return redirect(running.create_sequence(request.actor, **form.cleaned_data).link)
    return render(request, "campaigns/sequences/settings.html", {"form": form, "has_number": Channel.objects.exists()})


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def settings(request: WorkspaceRequest, pk: int) -> HttpResponse:
    sequence = get_object_or_404(Sequence, pk=pk)
    form = SettingsForm(posted(request), sequence)
    if form.is_valid():
        with refusal_on_form(form):
            running.change_sequence(sequence, request.actor, **form.cleaned_data)
            return redirect(sequence.link)
    context = {"form": form, "sequence": sequence, "has_number": True}
    return render(request, "campaigns/sequences/settings.html", context)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def ready_made(request: WorkspaceRequest, key: str) -> HttpResponse:
    if key not in RECIPES:
        raise Http404
    numbers = list(connected_channels())
    channel = next((each for each in numbers if str(each.pk) == request.GET.get("channel")), next(iter(numbers), None))
    fields = MessageFields(channel, posted(request), redrawing=_is_redraw(request)) if channel else None
    if channel and fields and fields.is_valid() and fields.chosen_template:
        with refusal_as_message(request):
            sequence = make_ready_made(key, channel, fields.chosen_template, fields.fillings(), request.actor)
            messages.success(request, "Here is your draft. Change whatever you like, then turn it on.")
            return redirect(sequence.link)
    context = {"recipe": RECIPES[key], "fields": fields, "numbers": numbers}
    return render(request, "campaigns/sequences/ready_made.html", context)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def new_step(request: WorkspaceRequest, pk: int) -> HttpResponse:
    sequence, action = get_object_or_404(Sequence, pk=pk), request.GET.get("action", "")
    wait = timedelta(days=1 if sequence.current_steps() else 0)
    return _step_editor(
        request, sequence, Step(action=action if action in Action.values else Action.TEMPLATE, wait=wait)
    )


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def edit_step(request: WorkspaceRequest, pk: int) -> HttpResponse:
    step = get_object_or_404(Step, pk=pk, is_deleted=False)
    return _step_editor(request, step.sequence, step)


@workspace_view(post=Role.MARKETER)
def move_step(request: WorkspaceRequest, pk: int) -> HttpResponse:
    step = get_object_or_404(Step, pk=pk, is_deleted=False)
    number = step.sequence.current_steps().index(step) + 1
    with refusal_as_message(request):
        steps.move_step(step, number + (-1 if "up" in request.POST else 1), request.actor)
    return redirect(f"{step.sequence.link}#step-{pk}")


@workspace_view(post=Role.MARKETER)
def delete_step(request: WorkspaceRequest, pk: int) -> HttpResponse:
    step = get_object_or_404(Step, pk=pk, is_deleted=False)
    with refusal_as_message(request):
        steps.delete_step(step, request.actor)
        messages.success(request, "The step is deleted.")
    return redirect(step.sequence.link)


def _step_editor(request: WorkspaceRequest, sequence: Sequence, step: Step) -> HttpResponse:
    data, is_redraw = posted(request), _is_redraw(request)
    form, fields = StepForm(None if is_redraw else data, step), None
    if step.action == Action.TEMPLATE:
        fields = MessageFields(
            sequence.channel, data, template=step.template, variables=step.variables, redrawing=is_redraw
        )
    condition = builder.definition_in(data) if data else step.condition or builder.blank_group()
    if form.is_valid() and (fields is None or fields.is_valid()):
        values = dict(form.cleaned_data)
        values["condition"] = condition if values.pop("has_condition") else None
        if fields:
            values |= {"template": fields.chosen_template, "variables": fields.fillings()}
        with refusal_on_form(form):
            if step.pk:
                steps.change_step(step, request.actor, **values)
            else:
                step = steps.add_step(sequence, request.actor, action=step.action, **values)
            return redirect(f"{sequence.link}#step-{step.pk}")
    context = {"sequence": sequence, "step": step, "form": form, "fields": fields}
    return render(request, "campaigns/sequences/step.html", context | {"builder": builder.Builder(condition)})


def _is_redraw(request: WorkspaceRequest) -> bool:
    return "HX-Request" in request.headers
