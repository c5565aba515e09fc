"""The editor. Every request saves the whole form first, so that nothing typed is lost whatever follows."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from campaigns.studio import drafting, submitting
from campaigns.studio.components import as_template
from campaigns.studio.definition import LONGEST_TEXT, ButtonKind, Definition, Header
from campaigns.studio.edit_limits import edit_allowance
from campaigns.studio.editor_form import read_form, rearrange
from campaigns.studio.languages import LANGUAGES, language_name
from campaigns.studio.models import Draft
from campaigns.studio.problems import Problem
from campaigns.studio.rejections import rejection_of
from campaigns.studio.review import review_of, shown_channel
from campaigns.studio.starters import COMMON_VARIABLES
from campaigns.studio.uses import uses_of
from campaigns.studio.views.showing import example_preview
from crm.bodies import takes_files
from crm.errors import Refusal
from crm.media import storing
from crm.media.limits import LARGEST
from crm.pages.refusals import refusal_as_message
from crm.whatsapp.models import Category
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

_SECTIONS = ("name", "language", "category", "header", "body", "examples", "footer", "buttons", "cards", "code")
_CATEGORIES = {
    Category.MARKETING: "Offers, news and reminders to buy",
    Category.UTILITY: "An update on their own order or account",
    Category.AUTHENTICATION: "A one-time code",
}


@takes_files(LARGEST)
@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def editor(request: WorkspaceRequest, pk: int) -> HttpResponse:
    draft, slug = _draft(pk), request.workspace.slug
    if request.method != "POST":
        return render(request, "campaigns/studio/editor.html", _context(draft) | _about_the_edit(draft))
    action = request.POST.get("action", "")
    with refusal_as_message(request):
        _, upload_problems = _save(request, draft)
        for problem in upload_problems:
            raise Refusal(problem.message)
        if action == "discard":
            drafting.discard_draft(draft, request.actor)
            messages.success(request, "The draft is discarded.")
            return redirect("whatsapp:templates", slug)
        if action == "as-new":
            drafting.make_new_template(draft)
            messages.success(request, "This is now a new template. The old one goes on sending meanwhile.")
        elif action == "submit":
            return _submit(request, draft)
        else:
            messages.success(request, "The draft is saved.")
    return redirect("studio:draft", slug, pk)


@takes_files(LARGEST)
@workspace_view(post=Role.MARKETER)
def live(request: WorkspaceRequest, pk: int) -> HttpResponse:
    """The preview and the checks. After an upload or a button, the fields too."""
    draft = _draft(pk)
    try:
        focus, upload_problems = _save(request, draft)
    except Refusal:
        return HttpResponse(status=404)
    context = _context(draft, upload_problems)
    shown = [key.removeprefix("example.") for key in request.POST if key.startswith("example.")]
    context |= {
        "live": True,
        "focus": focus,
        "redraws_fields": "action" in request.POST,
        # Drawn again only when they change, as one of them may be being typed in.
        "redraws_examples": sorted(shown) != sorted(blank.key for blank in draft.definition.blanks),
    }
    return render(request, "campaigns/studio/live.html", context)


def _draft(pk: int) -> Draft:
    return get_object_or_404(Draft.objects.select_related("edits", "replaces", "account"), pk=pk)


def _save(request: WorkspaceRequest, draft: Draft) -> tuple[str, list[Problem]]:
    definition = read_form(request.POST.dict(), draft.definition)
    problems = _take_uploads(request, definition)
    focus = rearrange(definition, request.POST.get("action", ""))
    drafting.save_draft(draft, definition)
    return focus, problems


def _take_uploads(request: WorkspaceRequest, definition: Definition) -> list[Problem]:
    problems = []
    for key, (kind, _) in definition.files.items():
        if upload := request.FILES.get(f"upload.{key}"):
            try:
                definition.set_file(key, str(storing.store(upload, upload.name, kinds=[kind]).pk))
            except Refusal as refusal:
                problems.append(Problem("header" if key == "header.1" else "cards", refusal.message))
    return problems


def _submit(request: WorkspaceRequest, draft: Draft) -> HttpResponse:
    try:
        template = submitting.submit(draft, request.actor)
    except Refusal as refusal:
        # The editor shows Meta's refusal for as long as the draft lasts.
        if refusal.code != "refused_by_meta":
            messages.error(request, f"Not submitted. {refusal.message}")
        return redirect("studio:draft", request.workspace.slug, draft.pk)
    messages.success(request, f"Meta has {template.name}.")
    return redirect("studio:detail", request.workspace.slug, template.pk)


def _context(draft: Draft, upload_problems: list[Problem] | None = None) -> dict[str, Any]:
    definition, review = draft.definition, review_of(draft)
    files = {str(file.pk): file for file in draft.files.all()}
    # What is only missing is listed beside the preview, and not held against a field that nobody has reached yet.
    faults = [problem for problem in [*(upload_problems or []), *review.problems] if problem.kind != "missing"]
    template = as_template(replace(definition, body=definition.body or "_Your message shows here._"))
    template.workspace = draft.workspace
    return {
        "draft": draft,
        "definition": definition,
        "review": review,
        "faults": {section: [one for one in faults if one.field == section] for section in _SECTIONS},
        "preview": example_preview(template),
        "channel": shown_channel(draft.account_id),
        "examples": [(blank, definition.examples.get(blank.key, "")) for blank in definition.blanks],
        "header_file": files.get(definition.header_file),
        "cards": [(card, files.get(card.file)) for card in definition.cards],
        "languages": LANGUAGES | {definition.language: language_name(definition.language)},
        "language": language_name(definition.language),
        "categories": [(category.value, category.label, hint) for category, hint in _CATEGORIES.items()],
        "headers": Header.choices,
        "button_kinds": ButtonKind.choices,
        "common_variables": COMMON_VARIABLES,
        "longest": LONGEST_TEXT,
    }


def _about_the_edit(draft: Draft) -> dict[str, Any]:
    if draft.edits is None:
        return {}
    return {
        "allowance": edit_allowance(draft.edits, timezone.now()),
        "uses": uses_of(draft.edits),
        "waiting": submitting.waiting_messages(draft.edits),
        "rejection": rejection_of(draft.edits),
    }
