from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from crm.errors import Refusal
from crm.pages.forms import posted
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.assistant import activity, editing, guards
from deliveries.assistant.acting import outcome_of
from deliveries.assistant.forms import AnswerForm, SettingsForm
from deliveries.assistant.models import Answer, Turn


@workspace_view(get=Role.VIEWER)
def home(request: WorkspaceRequest) -> HttpResponse:
    return _page(request, "home", answers=Answer.objects.order_by("pk"))


@workspace_view(post=Role.AGENT)
def try_question(request: WorkspaceRequest) -> HttpResponse:
    text = request.POST.get("text", "")
    try:
        found = editing.try_question(text)
    except Refusal as refusal:
        return render(request, "deliveries/assistant/tried.html", {"problem": refusal.message})
    context = {"text": text, "found": found, "outcome": outcome_of(found, editing.current_assistant().mode)}
    return render(request, "deliveries/assistant/tried.html", context)


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
def change_settings(request: WorkspaceRequest) -> HttpResponse:
    form = SettingsForm(posted(request), initial=vars(editing.current_assistant()))
    if form.is_valid():
        with refusal_on_form(form):
            editing.change_assistant(request.actor, **form.cleaned_data)
            messages.success(request, "Saved the assistant's settings.")
            return redirect("assistant:home", request.workspace.slug)
    model = {"has_model": bool(settings.ASSISTANT_API_URL), "is_trusted": settings.ASSISTANT_TRUST_MODEL}
    return _page(request, "settings", form=form, most_answers=guards.MOST_ANSWERS_A_DAY, **model)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def edit_answer(request: WorkspaceRequest, pk: int | None = None) -> HttpResponse:
    answer = Answer() if pk is None else get_object_or_404(Answer, pk=pk)
    turn = _turn_being_taught(request)
    added = " ".join((turn.question if turn else request.GET.get("wording", "")).split())
    wordings = filter(None, [*(answer.questions or []), added])
    form = AnswerForm(posted(request), initial={"questions": "\n".join(wordings), "text": answer.text})
    if form.is_valid():
        with refusal_on_form(form):
            editing.save_answer(answer, request.actor, **form.cleaned_data)
            if turn:
                editing.dismiss(turn)
            messages.success(request, f"Saved the answer to “{answer}”.")
            return redirect("assistant:unanswered" if turn else "assistant:home", request.workspace.slug)
    others = Answer.objects.order_by("pk") if turn else []
    context = {"form": form, "answer": answer, "turn": turn, "others": others}
    return render(request, "deliveries/assistant/answer.html", context)


@workspace_view(post=Role.MARKETER)
def delete_answer(request: WorkspaceRequest, pk: int) -> HttpResponse:
    answer = get_object_or_404(Answer, pk=pk)
    editing.delete_answer(answer, request.actor)
    messages.success(request, f"Deleted the answer to “{answer}”.")
    return redirect("assistant:home", request.workspace.slug)


@workspace_view(get=Role.VIEWER)
def unanswered(request: WorkspaceRequest) -> HttpResponse:
    rows = editing.unanswered().select_related("answer", "inbound__contact")
    return _page(request, "unanswered", page=paginate(request, rows))


@workspace_view(post=Role.AGENT)
def dismiss(request: WorkspaceRequest, pk: int) -> HttpResponse:
    editing.dismiss(get_object_or_404(Turn, pk=pk))
    return redirect("assistant:unanswered", request.workspace.slug)


@workspace_view(get=Role.VIEWER)
def show_activity(request: WorkspaceRequest) -> HttpResponse:
    now, outcome = timezone.now(), request.GET.get("outcome")
    rows = activity.recent_turns(now).select_related("answer", "inbound__contact")
    chosen = next((each for each in activity.OUTCOMES if each == outcome), None)
    page = paginate(request, rows.filter(outcome=chosen) if chosen else rows)
    counts = activity.count_outcomes(now)
    return _page(request, "activity", page=page, counts=counts, chosen=chosen, days=activity.DAYS_SHOWN)


def _turn_being_taught(request: WorkspaceRequest) -> Turn | None:
    asked = request.GET.get("turn", "")
    is_an_id = asked.isascii() and asked.isdecimal() and len(asked) < 19
    return Turn.objects.filter(pk=asked).first() if is_an_id else None


def _page(request: WorkspaceRequest, tab: str, **context: Any) -> HttpResponse:
    shared = {"tab": tab, "assistant": editing.current_assistant(), "unanswered": editing.unanswered().count()}
    return render(request, f"deliveries/assistant/{tab}.html", shared | context)
