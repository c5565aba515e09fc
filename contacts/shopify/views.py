from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header

from contacts.importing.limits import MAX_FILE_BYTES
from contacts.shopify import connecting, overview, privacy
from contacts.shopify.forms import ConnectForm, ExportForm, StoreForm
from contacts.shopify.history.loading import upload_export
from contacts.shopify.models import DataRequest, Export, Store
from crm.bodies import takes_files
from crm.pages.forms import posted
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

_SHOWN = 8


@workspace_view(get=Role.VIEWER, post=Role.ADMIN)
def home(request: WorkspaceRequest) -> HttpResponse:
    store = Store.objects.first()
    form = StoreForm(posted(request), store) if store else ConnectForm(posted(request))
    if form.is_valid():
        with refusal_on_form(form):
            connecting.save_store(Store.objects.first() or Store(), request.actor, **form.cleaned_data)
            messages.success(request, "Saved." if store else "Now tell Shopify where to send its events.")
            return _home(request)
    requests = DataRequest.objects.order_by("-downloaded_at", "-pk")[:50]
    context: dict[str, Any] = {"store": store, "form": form, "data_requests": requests}
    if store:
        context |= _activity(store) | {
            "webhook_url": connecting.webhook_url(store, request),
            "subscriptions": overview.subscriptions(store),
            "export_form": ExportForm(),
        }
    return render(request, "contacts/shopify/home.html", context)


@takes_files(MAX_FILE_BYTES)
@workspace_view(get=Role.VIEWER, post=Role.MARKETER)
def exports(request: WorkspaceRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "contacts/shopify/exports.html", _exports())
    form = ExportForm(request.POST, request.FILES)
    if not form.is_valid():
        messages.error(request, "Choose a file first.")
        return _home(request)
    with refusal_as_message(request):
        file = form.cleaned_data["file"]
        upload_export(file, file.name, request.actor)
        messages.success(request, "The file is being loaded. You can upload the next, or leave this page.")
    return _home(request)


@workspace_view(post=Role.ADMIN)
def disconnect(request: WorkspaceRequest) -> HttpResponse:
    with refusal_as_message(request):
        connecting.disconnect(connecting.connected_store(), request.actor)
        messages.success(request, "Disconnected. Delete its webhooks in Shopify too.")
    return _home(request)


@workspace_view(get=Role.ADMIN)
def download(request: WorkspaceRequest, pk: int) -> HttpResponse:
    asked = get_object_or_404(DataRequest, pk=pk)
    response = JsonResponse(
        privacy.answer_data_request(asked, request.actor), json_dumps_params={"indent": 2, "ensure_ascii": False}
    )
    response["Content-Disposition"] = content_disposition_header(True, f"data-request-{asked.shopify_id}.json") or ""
    return response


def _activity(store: Store) -> dict[str, Any]:
    webhooks = list(overview.newest_webhooks(store)[:_SHOWN])
    return {"webhooks": webhooks, "last": webhooks[0] if webhooks else None, **_exports()}


def _exports() -> dict[str, Any]:
    newest = list(Export.objects.order_by("-pk")[:_SHOWN])
    return {"exports": newest, "is_loading": any(each.is_busy for each in newest)}


def _home(request: WorkspaceRequest) -> HttpResponse:
    return redirect("shopify:home", request.workspace.slug)
