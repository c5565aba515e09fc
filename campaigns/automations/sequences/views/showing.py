from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaigns.automations.sequences import enrolling, figures, watching
from campaigns.automations.sequences.forms import LiftForm
from campaigns.automations.sequences.models import Action, Enrolment, Exit, Result, Sequence, SequenceStatus, State
from campaigns.automations.sequences.ready_made import RECIPES
from campaigns.segments.tree import read_definition
from crm.errors import Refusal
from crm.pages.components import Segment
from crm.pages.paging import paginate
from crm.text import counted
from crm.whatsapp.models import Template
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.outcomes import TONES, Outcome
from deliveries.slow_counts import shows_slow_counts


@workspace_view(get=Role.VIEWER)
@shows_slow_counts(can_wait=False)
def sequence_list(request: WorkspaceRequest) -> HttpResponse:
    page = paginate(request, Sequence.objects.select_related("segment", "workspace"), size=25)
    people = figures.people_of(page.rows)
    context = {"page": page, "rows": [(each, people[each.pk]) for each in page], "recipes": RECIPES}
    return render(request, "campaigns/sequences/list.html", context)


@workspace_view(get=Role.VIEWER)
@shows_slow_counts(can_wait=False)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    sequence = get_object_or_404(Sequence, pk=pk)
    people, steps = figures.people_of([sequence])[pk], figures.step_figures(sequence)
    cautions = figures.cautions(sequence, [each.step for each in steps])
    context = {
        "sequence": sequence,
        "people": people,
        "exits": [(reason, Exit(reason).label, count) for reason, count in people.exits.items()],
        "cards": [_card(request, each) | {"caution": cautions.get(each.step.pk)} for each in steps],
        "problem": watching.problem_with(sequence),
        "awaiting": watching.awaiting(sequence).count(),
        "still_to_take": enrolling.still_to_take(sequence),
        "actions": Action.choices,
        "is_open": sequence.status != SequenceStatus.STOPPED,
        "lift_form": LiftForm(initial={"exemptions": sequence.exemptions}),
    }
    return render(request, "campaigns/sequences/detail.html", context)


@workspace_view(get=Role.VIEWER)
def people(request: WorkspaceRequest, pk: int) -> HttpResponse:
    sequence = get_object_or_404(Sequence, pk=pk)
    narrowed = figures.EnrolmentFilter(request.GET, Enrolment.objects.filter(sequence=sequence))
    page = paginate(request, narrowed.qs.select_related("contact", "step"))
    numbers = {step.pk: number for number, step in enumerate(sequence.current_steps(), 1)}
    asked = narrowed.form.cleaned_data
    narrowed_to = [
        asked.get("step") in numbers and f"Step {numbers[asked['step']]}",
        asked.get("result") and Result(asked["result"]).label,
        asked.get("exit") and Exit(asked["exit"]).label,
    ]
    context = {
        "sequence": sequence,
        "page": page,
        "rows": [(each, numbers.get(each.step_id or 0)) for each in page],
        "form": narrowed.form,
        "narrowed_to": list(filter(None, narrowed_to)),
    }
    return render(request, "campaigns/sequences/people.html", context)


def _card(request: WorkspaceRequest, shown: figures.StepFigures) -> dict[str, Any]:
    step, rows = shown.step, reverse("deliveries:list", args=[request.workspace.slug])
    counts = [(f"state={state}", State(state).label, people) for state, people in shown.here.items()]
    counts += [
        (f"result={result}", Result(result).label, people)
        for result, people in shown.results.items()
        if not (step.sends and result == Result.TAKEN)
    ]
    card = {
        "step": step,
        "number": shown.number,
        "wait": step.wait and figures.in_words(step.wait),
        "patience": figures.in_words(step.patience),
        "words": _body_of(step.template) if step.template else step.text,
        "at_it": counted(sum(shown.here.values()), "person", "people"),
        "counts": [each for each in counts if each[2]],
        "messages": shown.messages,
        "bar": [
            Segment(Outcome(name).label, count, TONES[Outcome(name)], f"{rows}?batch={step.batch_id}&outcome={name}")
            for name, count in shown.messages.outcomes.items()
        ],
    }
    try:
        return card | {"tree": step.condition and read_definition(step.condition)}
    except Refusal as refusal:
        return card | {"problem": refusal.message}


def _body_of(template: Template) -> str:
    return next((part.get("text", "") for part in template.components if part.get("type", "").upper() == "BODY"), "")
