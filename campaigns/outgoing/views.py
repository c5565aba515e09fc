import json
from datetime import datetime

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from campaigns.outgoing import endpoints, log
from campaigns.outgoing.forms import EndpointForm, LogFilterForm
from campaigns.outgoing.models import SUBSCRIBABLE, Call, Endpoint
from crm.pages.forms import posted
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.text import counted
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@workspace_view(get=Role.ADMIN)
def endpoint_list(request: WorkspaceRequest) -> HttpResponse:
    return render(request, "campaigns/outgoing/list.html", {"endpoints": Endpoint.objects.order_by("pk")})


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
def new(request: WorkspaceRequest) -> HttpResponse:
    form = EndpointForm(posted(request), initial={"events": SUBSCRIBABLE})
    del form.fields["is_on"]
    if form.is_valid():
        with refusal_on_form(form):
            endpoint = endpoints.create_endpoint(request.actor, **form.cleaned_data)
            messages.success(request, "It is added. Give the other system its secret, then send a test.")
            return redirect(endpoint.link)
    return render(request, "campaigns/outgoing/form.html", {"form": form})


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
def edit(request: WorkspaceRequest, pk: int) -> HttpResponse:
    endpoint = _endpoint(pk)
    form = EndpointForm(posted(request), initial=vars(endpoint))
    if form.is_valid():
        with refusal_on_form(form):
            endpoints.change_endpoint(endpoint, request.actor, **form.cleaned_data)
            return redirect(endpoint.link)
    return render(request, "campaigns/outgoing/form.html", {"form": form, "endpoint": endpoint})


@workspace_view(get=Role.ADMIN)
@never_cache
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    endpoint, filters = _endpoint(pk), LogFilterForm(request.GET)
    page = paginate(request, endpoint.calls.filter(**filters.chosen()).defer("body"), size=25)
    context = {"endpoint": endpoint, "filters": filters, "page": page, "failed": log.replayable(endpoint).count()}
    return render(request, "campaigns/outgoing/detail.html", context)


@workspace_view(post=Role.ADMIN)
def test(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return redirect("outgoing:call", request.workspace.slug, log.send_test(_endpoint(pk)).pk)


@workspace_view(post=Role.ADMIN)
def rotate(request: WorkspaceRequest, pk: int) -> HttpResponse:
    endpoints.rotate_secret(endpoint := _endpoint(pk), request.actor, keep_old="keep_old" in request.POST)
    messages.success(request, "It has a new secret. Give it to the other system.")
    return redirect(endpoint.link)


@workspace_view(post=Role.ADMIN)
def resume(request: WorkspaceRequest, pk: int) -> HttpResponse:
    endpoint = _endpoint(pk)
    with refusal_as_message(request):
        endpoints.resume(endpoint, request.actor)
        messages.success(request, "Whatever was waiting is being sent.")
    return redirect(endpoint.link)


@workspace_view(post=Role.ADMIN)
def replay_failed(request: WorkspaceRequest, pk: int) -> HttpResponse:
    replayed = log.replay_failed(endpoint := _endpoint(pk), request.actor)
    messages.success(request, f"{counted(replayed, 'call')} will be sent again.")
    return redirect(endpoint.link)


@workspace_view(post=Role.ADMIN)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    endpoints.delete_endpoint(_endpoint(pk), request.actor)
    messages.success(request, "It is deleted, with its log.")
    return redirect("outgoing:list", request.workspace.slug)


@workspace_view(get=Role.ADMIN)
def call_detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    call = _call(pk)
    attempts = [each | {"at": datetime.fromisoformat(each["at"])} for each in call.attempts]
    body = json.dumps(json.loads(call.body), indent=2, ensure_ascii=False)
    return render(request, "campaigns/outgoing/call.html", {"call": call, "attempts": attempts, "body": body})


@workspace_view(post=Role.ADMIN)
def replay(request: WorkspaceRequest, pk: int) -> HttpResponse:
    log.replay(_call(pk), request.actor)
    return redirect("outgoing:call", request.workspace.slug, pk)


def _endpoint(pk: int) -> Endpoint:
    return get_object_or_404(Endpoint.objects.all(), pk=pk)


def _call(pk: int) -> Call:
    return get_object_or_404(Call.objects.select_related("endpoint"), pk=pk)
