"""A template's own page, and what can be done from it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from campaigns.studio import drafting, replacing, submitting
from campaigns.studio.copying import copy_template, destinations_for
from campaigns.studio.edit_limits import edit_allowance
from campaigns.studio.languages import LANGUAGES, language_name
from campaigns.studio.models import Draft
from campaigns.studio.reading import link_targets
from campaigns.studio.rejections import rejection_of
from campaigns.studio.review import category_warning, channel_of, review_of_template, was_recategorised
from campaigns.studio.uses import uses_of
from campaigns.studio.views.showing import example_preview, one_number_for_each_account
from crm.errors import Refusal
from crm.pages.refusals import refusal_as_message
from crm.whatsapp import content
from crm.whatsapp.models import Template
from crm.whatsapp.shapes import as_integer
from crm.whatsapp.template_news import POOR_QUALITY, QUALITY_ADVICE
from crm.whatsapp.template_sync import GONE
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

# htmx stops polling on this status.
_STOP_POLLING = 286


@workspace_view(get=Role.VIEWER)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    template, channels = _template(pk), one_number_for_each_account()
    channel = next((one for one in channels if one.account_id == template.account_id), None)
    namesakes = Template.objects.filter(account=template.account_id, name=template.name).exclude(status__in=GONE)
    siblings = [(one, language_name(one.language)) for one in namesakes.order_by("language")]
    submissions = list(template.submissions.select_related("replaces").order_by("-pk")[:10])
    context = {
        "template": template,
        "language": language_name(template.language),
        "is_gone": template.status in GONE,
        "channel": channel,
        "destinations": [one for one in destinations_for(request.membership.user) if one != channel],
        "preview": example_preview(template),
        "variables": content.variables_of(template),
        "link_targets": link_targets(template).values(),
        "unsupported": content.unsupported_reason(template),
        "rejection": rejection_of(template),
        "quality_advice": QUALITY_ADVICE if template.quality in POOR_QUALITY else "",
        "recategorised": was_recategorised(template),
        "category_warning": category_warning(template),
        "review": review_of_template(template, channel),
        "allowance": edit_allowance(template, timezone.now()),
        "has_edit": Draft.objects.filter(edits=template).exists(),
        "uses": uses_of(template),
        "waiting": submitting.waiting_messages(template),
        "replacements": [
            (one, replacing.obstacle_to_repointing(template, one)) for one in replacing.replacements_of(template)
        ],
        "replaces": next((one.replaces for one in submissions if one.replaces), None),
        "siblings": siblings,
        "other_languages": [pair for pair in LANGUAGES.items() if all(one.language != pair[0] for one, _ in siblings)],
        "submissions": submissions,
    }
    return render(request, "campaigns/studio/detail.html", context)


@workspace_view(get=Role.VIEWER)
def verdict(request: WorkspaceRequest, pk: int) -> HttpResponse:
    """Polled while Meta reviews it."""
    if _template(pk).status == "PENDING":
        return HttpResponse(status=204)
    return HttpResponse(status=_STOP_POLLING, headers={"HX-Refresh": "true"})


@workspace_view(post=Role.MARKETER)
def start_from(request: WorkspaceRequest, pk: int) -> HttpResponse:
    template = _template(pk)
    ways: dict[str, Callable[[], Draft]] = {
        "edit": lambda: drafting.start_edit(template),
        "language": lambda: drafting.start_translation(template, request.POST.get("language", "")),
        "copy": lambda: _copy(request, template),
        "without-promotion": lambda: replacing.start_copy_without_promotion(template),
    }
    with refusal_as_message(request):
        if way := ways.get(request.POST.get("as", "")):
            draft = way()
            return redirect("studio:draft", draft.workspace.slug, draft.pk)
    return redirect("studio:detail", request.workspace.slug, pk)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    template = _template(pk)
    if request.method == "POST":
        with refusal_as_message(request):
            submitting.delete_template(template, request.actor, even_if_used="even_if_used" in request.POST)
            messages.success(request, f"{template} is deleted.")
            return redirect("whatsapp:templates", request.workspace.slug)
    context = {
        "template": template,
        "language": language_name(template.language),
        "uses": uses_of(template),
        "waiting": submitting.waiting_messages(template),
    }
    return render(request, "campaigns/studio/delete.html", context)


@workspace_view(post=Role.MARKETER)
def unpause(request: WorkspaceRequest, pk: int) -> HttpResponse:
    template = _template(pk)
    with refusal_as_message(request):
        submitting.unpause(template, request.actor)
        messages.success(request, "Meta has lifted the pause, and its waiting messages go now.")
    return redirect("studio:detail", request.workspace.slug, pk)


@workspace_view(post=Role.MARKETER)
def repoint(request: WorkspaceRequest, pk: int) -> HttpResponse:
    old = _template(pk)
    with refusal_as_message(request):
        new = Template.objects.filter(pk=as_integer(request.POST.get("to"), 2**63 - 1) or 0).first()
        if new is None:
            raise Refusal("Choose the template to move to.")
        result = replacing.repoint(old, new, request.actor)
        for use in result.moved:
            messages.success(request, f"{use.label} is moved to {new.name}. {use.note}")
        for use, reason in result.left:
            messages.error(request, f"{use.label} was not moved. {reason}")
        if not result.left:
            return redirect("studio:detail", request.workspace.slug, new.pk)
    return redirect("studio:detail", request.workspace.slug, pk)


def _template(pk: int) -> Template:
    return get_object_or_404(Template.objects.select_related("account", "workspace"), pk=pk)


def _copy(request: WorkspaceRequest, template: Template) -> Draft:
    channels = {str(channel.pk): channel for channel in destinations_for(request.membership.user)}
    wanted = request.POST.get("number", "")
    if wanted and wanted not in channels:
        raise Refusal("You cannot write templates for that number. Choose one from the list.")
    return copy_template(template, channels[wanted] if wanted else channel_of(template.account_id), request.actor)
