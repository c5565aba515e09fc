import io
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from contacts.importing.forms import UploadForm
from contacts.importing.layout import Layout, Use
from contacts.importing.limits import MAX_FILE_BYTES
from contacts.opt_out_lists import lists
from contacts.opt_out_lists.models import OptOutList
from crm.bodies import takes_files
from crm.pages.forms import posted
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

_REJECTIONS_SHOWN = 20


class OptOutUploadForm(UploadForm):
    """The importer's file, paste and country, without its questions about the list."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields: dict[str, forms.Field] = {name: self.fields[name] for name in ("file", "pasted", "country")}
        self.fields["file"].help_text = "CSV, Excel, OpenDocument or vCard, holding only the people who opted out."


@takes_files(MAX_FILE_BYTES)
@workspace_view(get=Role.VIEWER, post=Role.MARKETER)
def opt_out_lists(request: WorkspaceRequest) -> HttpResponse:
    form = OptOutUploadForm(posted(request), request.FILES or None, initial={"country": request.workspace.country})
    if form.is_valid():
        with refusal_on_form(form):
            upload = form.cleaned_data["file"]
            file = upload or io.BytesIO(form.cleaned_data["pasted"].encode())
            name = upload.name if upload else "Pasted text"
            return _to_page_of(lists.upload_list(file, name, form.cleaned_data["country"], request.actor))
    page = paginate(request, OptOutList.objects.defer("layout"))
    return render(request, "contacts/opt_out_lists/list.html", {"form": form, "page": page})


@workspace_view(get=Role.VIEWER)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(OptOutList, pk=pk)
    if "HX-Request" in request.headers:
        if not job.is_busy:
            return HttpResponse(status=204, headers={"HX-Refresh": "true"})
        return render(request, "contacts/opt_out_lists/progress.html", {"job": job})
    columns = Layout.from_json(job.layout).columns if job.layout else []
    context = {
        "job": job,
        "rejections": job.rejections.all()[:_REJECTIONS_SHOWN],
        "phone_columns": [column.heading for column in columns if column.use == Use.PHONE],
    }
    return render(request, "contacts/opt_out_lists/detail.html", context)


@workspace_view(post=Role.MARKETER)
def confirm(request: WorkspaceRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(OptOutList, pk=pk)
    with refusal_as_message(request):
        lists.confirm_list(job, request.actor)
    return _to_page_of(job)


@workspace_view(post=Role.MARKETER)
def discard(request: WorkspaceRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(OptOutList, pk=pk)
    with refusal_as_message(request):
        lists.discard_list(job)
        messages.success(request, "The file was discarded. Nobody was opted out.")
    return redirect("opt_out_lists:list", request.workspace.slug)


@workspace_view(get=Role.MARKETER)
def download_rejected(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    return lists.rejected_rows_file(get_object_or_404(OptOutList, pk=pk))


def _to_page_of(job: OptOutList) -> HttpResponse:
    return redirect("opt_out_lists:detail", job.workspace.slug, job.pk)
