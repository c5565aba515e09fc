"""The pages of a bulk action: choose, confirm, then progress and the result."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from contacts.bulk import jobs
from contacts.bulk.actions import EFFECTS, order_of, report_of
from contacts.bulk.models import BulkAction, BulkJob
from contacts.models import Contact
from crm.counting import room_to_count
from crm.errors import Refusal
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

SAMPLE_SIZE = 10


class ChoiceForm(forms.Form):
    """Its names have a prefix, because they share the address with whatever filter chose the contacts."""

    bulk_action = forms.ChoiceField(label="What should happen to them?", widget=forms.RadioSelect)
    bulk_tag = forms.CharField(label="Tag", required=False, help_text="Only for adding or removing a tag.")


def bulk_page(
    request: WorkspaceRequest,
    contacts: QuerySet[Contact],
    *,
    description: str,
    back_url: str,
    actions: Sequence[BulkAction] = tuple(BulkAction),
) -> HttpResponse:
    """The whole of a view that takes GET and POST, and finds the same contacts, each once, for both."""
    role, asked = Role(request.membership.role), request.GET.get("bulk_action", "")
    if asked in actions and not role.includes(EFFECTS[asked].role):
        raise PermissionDenied(f"This needs the {EFFECTS[asked].role} role or higher. Ask an admin of this workspace.")
    form = ChoiceForm(request.GET if "bulk_action" in request.GET else None)
    offered = [action for action in actions if role.includes(EFFECTS[action].role)]
    form.fields["bulk_action"].choices = [(action.value, action.label) for action in offered]  # type: ignore[attr-defined]
    if len(offered) == 1:
        form.initial["bulk_action"] = offered[0].value
    tag = ""
    if form.is_valid():
        with refusal_on_form(form):
            tag = jobs.checked_tag(asked, form.cleaned_data["bulk_tag"])
    if form.is_valid() and request.method == "POST":
        with refusal_as_message(request):
            shown = count_shown(request.POST.get("shown", ""))
            job = jobs.apply_in_bulk(
                contacts, BulkAction(asked), request.actor, description=description, tag=tag, shown=shown
            )
            return redirect("bulk:job", request.workspace.slug, job.pk)

    kept = [(name, value) for name, values in request.GET.lists() if name not in form.fields for value in values]
    with room_to_count():
        count = contacts.count()
    context = {
        "description": description,
        "back_url": back_url,
        "count": count,
        "sample": contacts.select_related("standing").order_by("-pk")[:SAMPLE_SIZE] if count else [],
        "form": form,
        "kept": kept,
        "choose_url": f"?{urlencode(kept)}",
        "takes_a_tag": any(action in jobs.TAG_ACTIONS for action in offered),
    }
    if form.is_valid():
        context |= {"effect": EFFECTS[asked], "order": order_of(asked, count, tag)}
    return render(request, "contacts/bulk/confirm.html", context)


def count_shown(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 12):
        raise Refusal("Nothing was changed. Check the count, then confirm.")
    return int(text)


def job_url(job: BulkJob) -> str:
    return reverse("bulk:job", args=[job.workspace.slug, job.pk])


@workspace_view(get=Role.VIEWER)
def job_page(request: WorkspaceRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(BulkJob, pk=pk)
    context = {
        "job": job,
        "effect": EFFECTS[job.action],
        "order": order_of(job.action, job.total, job.tag),
        "report": report_of(job.action, job.changed, job.tag),
    }
    return render(request, "contacts/bulk/job.html", context)


@workspace_view(post=Role.MARKETER)
def undo(request: WorkspaceRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(BulkJob, pk=pk)
    with refusal_as_message(request):
        jobs.undo(job, request.actor)
    return redirect(job_url(job))
