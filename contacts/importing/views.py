import io
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from contacts.importing import chunks, imports, reports
from contacts.importing.forms import PreviewForm, UploadForm
from contacts.importing.limits import MAX_FILE_BYTES
from contacts.importing.models import Import, Stage
from crm.bodies import takes_files
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

_PROBLEMS_SHOWN = 20
_PEOPLE_SHOWN = 5


@workspace_view(get=Role.VIEWER)
def import_list(request: WorkspaceRequest) -> HttpResponse:
    return render(request, "contacts/importing/list.html", {"page": paginate(request, Import.objects.defer("layout"))})


@takes_files(MAX_FILE_BYTES)
@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def new_import(request: WorkspaceRequest) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None, initial={"country": request.workspace.country})
    if form.is_valid():
        with refusal_on_form(form):
            upload = form.cleaned_data["file"]
            file = upload or io.BytesIO(form.cleaned_data["pasted"].encode())
            name = upload.name if upload else "Pasted text"
            job = imports.create_import(file, name, form.details(form.default_name), request.actor, preview=True)
            return _to_page_of(job)
    return render(request, "contacts/importing/new.html", {"form": form})


@workspace_view(get=Role.VIEWER, post=Role.MARKETER)
def import_detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Import, pk=pk)
    if job.stage == Stage.PREVIEW:
        return _preview(request, job)
    if request.method == "POST":
        return _to_page_of(job)
    return render(request, f"contacts/importing/{'working' if job.is_working else 'result'}.html", _findings(job))


@workspace_view(get=Role.VIEWER)
def import_progress(request: WorkspaceRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Import, pk=pk)
    if not job.is_working:
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    return render(request, "contacts/importing/progress.html", {"job": job})


@workspace_view(post=Role.MARKETER)
def discard_import(request: WorkspaceRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Import, pk=pk)
    with refusal_as_message(request):
        imports.discard_preview(job)
        messages.success(request, "The file was discarded. Nothing was imported.")
    return redirect("imports:list", request.workspace.slug)


@workspace_view(post=Role.MARKETER)
def undo_import(request: WorkspaceRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Import, pk=pk)
    with refusal_as_message(request):
        imports.undo_import(job, request.actor)
    return _to_page_of(job)


@workspace_view(get=Role.MARKETER)
def download_rejected(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    return reports.rejected_rows_file(get_object_or_404(Import, pk=pk))


@workspace_view(get=Role.MARKETER)
def download_warnings(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    return reports.warnings_file(get_object_or_404(Import, pk=pk))


def _preview(request: WorkspaceRequest, job: Import) -> HttpResponse:
    form = PreviewForm(job, request.POST or None)
    if form.is_valid():
        with refusal_on_form(form):
            layout, details = form.layout(), form.details(job.list_name)
            as_counted = layout == form.stored and (details.country, details.opt_in_source) == (
                job.country,
                job.opt_in_source,
            )
            if "accept" in request.POST and as_counted:
                imports.accept_preview(job, details.name, request.actor)
            else:
                imports.revise_preview(job, layout, details)
                if "accept" in request.POST:
                    messages.info(request, "Nothing is imported yet. Check the counts after your changes, then import.")
            return _to_page_of(job)
    people = chunks.first_records(job, _PEOPLE_SHOWN) if form.stored.has_phone else []
    return render(request, "contacts/importing/preview.html", _findings(job) | {"form": form, "people": people})


def _findings(job: Import) -> dict[str, Any]:
    return {
        "job": job,
        "rejections": reports.rejections_of(job)[:_PROBLEMS_SHOWN],
        "warnings": reports.warnings_of(job)[:_PROBLEMS_SHOWN],
        "us_paused": settings.US_MARKETING_PAUSED,
    }


def _to_page_of(job: Import) -> HttpResponse:
    return redirect("imports:detail", job.workspace.slug, job.pk)
