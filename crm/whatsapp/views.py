"""The pages for numbers."""

from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from crm.pages.forms import posted
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.whatsapp import connecting, disconnecting, holds, subscription, syncing, volume
from crm.whatsapp.forms import ConnectForm, CredentialsForm, PinForm, VolumeForm
from crm.whatsapp.models import Channel, Sending, Template
from crm.whatsapp.template_sync import GONE
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

# Meta's statuses for a number that registering can bring into service.
_UNREGISTERED = ("PENDING", "DISCONNECTED", "MIGRATED", "UNVERIFIED")


@workspace_view(get=Role.VIEWER)
def number_list(request: WorkspaceRequest) -> HttpResponse:
    return render(request, "whatsapp/list.html", {"channels": _channels().order_by("pk")})


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
@sensitive_post_parameters()
def connect(request: WorkspaceRequest) -> HttpResponse:
    known = {name: request.GET.get(name, "") for name in ("phone_number_id", "waba_id", "app_id")}
    form = ConnectForm(posted(request), initial=known)
    if form.is_valid():
        with refusal_on_form(form):
            channel = connecting.connect_channel(request.actor, **form.cleaned_data)
            messages.success(request, f"{channel} is connected. Go through the checklist before your first campaign.")
            return _to_page(request, channel)
    return render(request, "whatsapp/connect.html", {"form": form})


@workspace_view(get=Role.VIEWER)
@never_cache
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel = _channel(pk)
    if channel.disconnected_at:
        return render(request, "whatsapp/disconnected.html", {"channel": channel})
    templates = Template.objects.filter(account=channel.account).exclude(status__in=GONE)
    context = {
        "channel": channel,
        "template_counts": templates.aggregate(all=Count("pk"), approved=Count("pk", filter=Q(status="APPROVED"))),
        "needs_registering": channel.meta_status in _UNREGISTERED or channel.hold_code in connecting.NOT_REGISTERED,
        "needs_token": channel.hold_code in connecting.TOKEN_CODES,
        "pin_form": PinForm(),
        "volume_form": VolumeForm(initial={"usual_daily_volume": channel.usual_daily_volume or None}),
        "reachable": subscription.can_be_reached(channel),
        "not_public": subscription.NOT_PUBLIC,
        "webhook_url": subscription.webhook_url(channel),
        "webhook_fields": subscription.WEBHOOK_FIELDS,
    }
    return render(request, "whatsapp/detail.html", context)


@workspace_view(get=Role.VIEWER)
def webhook_arrival(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return render(request, "whatsapp/webhook_arrival.html", {"channel": _channel(pk)})


@workspace_view(post=Role.ADMIN)
def sync(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel = _channel(pk)
    with refusal_as_message(request):
        syncing.sync_channel(channel, request.actor)
        messages.success(request, f"{channel} and its templates are up to date.")
    if request.POST.get("then") == "templates":
        return redirect("whatsapp:templates", request.workspace.slug)
    return _to_page(request, channel)


@workspace_view(post=Role.ADMIN)
def subscribe(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel = _channel(pk)
    subscription.subscribe_channel(channel, request.actor)
    if problem := channel.warnings.get("subscription") or channel.warnings.get("webhook"):
        messages.error(request, problem)
    else:
        messages.success(request, "Your app is subscribed, and Meta has taken the webhook address.")
    return _to_page(request, channel)


@workspace_view(post=Role.ADMIN)
@sensitive_post_parameters()
def register(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel = _channel(pk)
    with refusal_as_message(request):
        connecting.register_channel(channel, request.POST.get("pin", "").strip(), request.actor)
        messages.success(request, "The number is registered.")
    return _to_page(request, channel)


@workspace_view(get=Role.ADMIN, post=Role.ADMIN)
@sensitive_post_parameters()
def credentials(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel = _channel(pk)
    form = CredentialsForm(posted(request))
    if form.is_valid():
        with refusal_on_form(form):
            connecting.replace_credentials(channel, request.actor, **form.cleaned_data)
            messages.success(request, "Saved. Meta accepts this number's token.")
            return _to_page(request, channel)
    return render(request, "whatsapp/credentials.html", {"channel": channel, "form": form})


@workspace_view(post=Role.ADMIN)
def resume(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel = _channel(pk)
    with refusal_as_message(request):
        holds.resume_channel(channel, request.actor)
        recovering = channel.sending == Sending.RECOVERING
        messages.success(request, "The number is recovering. Start small." if recovering else "The number is sending.")
    return _to_page(request, channel)


@workspace_view(post=Role.ADMIN)
def disconnect(request: WorkspaceRequest, pk: int) -> HttpResponse:
    disconnecting.disconnect_channel(channel := _channel(pk), request.actor)
    return _to_page(request, channel)


@workspace_view(post=Role.ADMIN)
def usual_volume(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel, form = _channel(pk), VolumeForm(request.POST)
    if form.is_valid():
        volume.state_usual_volume(channel, form.cleaned_data["usual_daily_volume"], request.actor)
        messages.success(request, "Saved.")
    else:
        messages.error(request, f"The usual volume was not saved. {form.errors['usual_daily_volume'][0]}")
    return _to_page(request, channel)


def _channels() -> QuerySet[Channel]:
    return Channel.objects.select_related("account__portfolio")


def _channel(pk: int) -> Channel:
    return get_object_or_404(_channels(), pk=pk)


def _to_page(request: WorkspaceRequest, channel: Channel) -> HttpResponse:
    return redirect("whatsapp:detail", request.workspace.slug, channel.pk)
