from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Lower
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from campaigns.automations.rules import confirming, log, running, saving
from campaigns.automations.rules.dry_run import dry_run
from campaigns.automations.rules.editor import BLANK, Editor
from campaigns.automations.rules.models import Firing, Repeat, Result, Rule
from campaigns.automations.rules.ready_made import RECIPES
from campaigns.automations.rules.triggers import TRIGGERS
from campaigns.automations.sequences import ready_made as sequences
from contacts import identity
from crm.errors import Refusal
from crm.pages.forms import posted
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_as_message
from crm.text import counted
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.audit import Actor
from crm.workspaces.models import Role
from deliveries.slow_counts import shows_slow_counts

_TEMPLATES = "campaigns/rules"


class LogForm(forms.Form):
    phone = forms.CharField(label="Phone number", required=False, max_length=200)
    result = forms.ChoiceField(required=False, choices=[("", "Any"), *log.FILTERS.items()])


class CountForm(forms.Form):
    count = forms.IntegerField(min_value=1)


@workspace_view(get=Role.VIEWER)
def rule_list(request: WorkspaceRequest) -> HttpResponse:
    firings = Firing.objects.filter(rule=OuterRef("pk")).order_by("-pk")
    rules = Rule.objects.annotate(
        last_fired=Subquery(firings.filter(result=Result.FIRED).values("decided_at")[:1]),
        unconfirmed=Subquery(confirming.with_contact(firings).filter(result=Result.UNCONFIRMED).values("pk")[:1]),
    )
    page = paginate(request, rules.order_by(Lower("name"), "pk"), size=25)
    context = {
        "page": page,
        "rows": [(rule, *log.sentence_of(rule, in_short=True)) for rule in page],
        "recipes": RECIPES,
        "sequence_recipes": sequences.RECIPES,
    }
    return render(request, f"{_TEMPLATES}/list.html", context)


@workspace_view(get=Role.VIEWER)
@shows_slow_counts(can_wait=False)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    rule, form = get_object_or_404(Rule, pk=pk), LogForm(request.GET)
    asked = form.cleaned_data if form.is_valid() else {}
    page = paginate(request, log.search(rule, **asked), size=25)
    person = identity.find_typed(asked["phone"]) if asked.get("phone") else None
    when, then = log.sentence_of(rule)
    counts, without_opt_in = log.counts_of(rule)
    context: dict[str, Any] = {
        "rule": rule,
        "when": when,
        "then": then,
        "trigger": TRIGGERS[rule.when["type"]],
        "counts": counts,
        "without_opt_in": without_opt_in,
        "batches": rule.batches().select_related("channel").order_by("pk"),
        "form": form,
        "page": page,
        "lines": log.lines_of(page, timezone.now()),
        "passed_over": log.messages_passed_over(rule, person) if person else [],
    }
    try:
        context["conditions"] = running.conditions_of(rule)
    except Refusal as refusal:
        context["problem"] = refusal.message
    return render(request, f"{_TEMPLATES}/detail.html", context)


@workspace_view(get=Role.VIEWER)
def try_out(request: WorkspaceRequest, pk: int) -> HttpResponse:
    rule = get_object_or_404(Rule, pk=pk)
    return render(request, f"{_TEMPLATES}/dry_run_page.html", {"rule": rule, **_tried(lambda: rule)})


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def new(request: WorkspaceRequest) -> HttpResponse:
    key = request.GET.get("from", "")
    if key and key not in RECIPES:
        raise Http404
    return _editor(request, None, RECIPES[key].details() if key else BLANK)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def edit(request: WorkspaceRequest, pk: int) -> HttpResponse:
    rule = get_object_or_404(Rule, pk=pk)
    return _editor(request, rule, vars(rule))


@workspace_view(post=Role.MARKETER)
def switch(request: WorkspaceRequest, pk: int) -> HttpResponse:
    rule = get_object_or_404(Rule, pk=pk)
    with refusal_as_message(request):
        saving.change_rule(rule, request.actor, is_on=request.POST.get("to") == "on")
    return redirect(rule.link)


@workspace_view(post=Role.MARKETER)
def confirm(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _settle(request, pk, confirming.confirm, "The rule is working through {}.")


@workspace_view(post=Role.MARKETER)
def dismiss(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _settle(request, pk, confirming.dismiss, "Dismissed {}.")


@workspace_view(post=Role.MARKETER)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    rule = get_object_or_404(Rule, pk=pk)
    with refusal_as_message(request):
        saving.delete_rule(rule, request.actor)
        messages.success(request, "The rule is deleted.")
    return redirect("rules:list", request.workspace.slug)


def _settle(request: WorkspaceRequest, pk: int, settle: Callable[[Rule, int, Actor], None], news: str) -> HttpResponse:
    rule, form = get_object_or_404(Rule, pk=pk), CountForm(request.POST)
    count = form.cleaned_data["count"] if form.is_valid() else 0
    with refusal_as_message(request):
        settle(rule, count, request.actor)
        messages.success(request, news.format(counted(count, "event")))
    return redirect(rule.link)


def _editor(request: WorkspaceRequest, rule: Rule | None, stored: dict[str, Any]) -> HttpResponse:
    """htmx posts here to redraw a part, or for a dry run. Only a plain post saves."""
    is_redrawing = "HX-Request" in request.headers
    is_admin = Role(request.membership.role).includes(Role.ADMIN)
    editor = Editor(stored, posted(request), judging=not is_redrawing, is_admin=is_admin)
    context: dict[str, Any] = {"rule": rule, "editor": editor, "builder": editor.builder, "is_redrawing": is_redrawing}
    if is_redrawing and "try" in request.POST:
        repeat = request.POST.get("repeat", Repeat.ALWAYS)
        lifts = "skips_frequency_cap" in request.POST if is_admin else bool(rule and rule.skips_frequency_cap)
        context |= _tried(lambda: saving.draft_rule(repeat=repeat, skips_frequency_cap=lifts, **editor.parts()))
    elif editor.details.is_valid():
        details = editor.details.cleaned_data | editor.parts()
        try:
            if rule:
                saving.change_rule(rule, request.actor, **details)
            else:
                rule = saving.create_rule(request.actor, is_on="paused" not in request.POST, **details)
        except Refusal as refusal:
            editor.show(refusal)
        else:
            return redirect(rule.link)
    return render(request, f"{_TEMPLATES}/editor.html", context)


def _tried(rule: Callable[[], Rule]) -> dict[str, Any]:
    try:
        return {"tried": dry_run(rule(), timezone.now())}
    except Refusal as refusal:
        setting = (refusal.field or "").rpartition(".")[2].replace("_", " ")
        return {"cannot_try": f"{setting.capitalize()}: {refusal}" if refusal.code == "invalid" else refusal.message}
