from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from crm.text import counted
from crm.whatsapp.models import Channel, Template
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.health import allowances, pausing
from deliveries.health.history import for_charts, history_of
from deliveries.slow_counts import shows_slow_counts

_PERIODS = {"30": 30, "90": 90, "365": 365}


@workspace_view(get=Role.VIEWER)
@shows_slow_counts()
def number_health(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel, now = get_object_or_404(Channel.objects.select_related("account__portfolio"), pk=pk), timezone.now()
    history = history_of(channel, now, _PERIODS.get(request.GET.get("days", ""), 30))
    context = {
        "channel": channel,
        "periods": _PERIODS.values(),
        "history": history,
        "today": history[-1],
        "has_sent": any(day.tried for day in history),
        "has_campaigns": any(day.mark for day in history),
        "chart_data": for_charts(history),
        "limit": channel.account.portfolio.messaging_limit,
        "limit_used": allowances.portfolio_use(channel, now),
        "next_tier": allowances.next_tier(channel, now),
        "warm_up": allowances.warm_up_today(channel, now),
    }
    return render(request, "deliveries/health/number.html", context)


@workspace_view(get=Role.VIEWER, post=Role.MARKETER)
def pause_number(request: WorkspaceRequest, pk: int) -> HttpResponse:
    channel = get_object_or_404(Channel, pk=pk)
    return _offer_to_pause(request, channel, {"channel": channel, "quality": channel.quality_rating})


@workspace_view(get=Role.VIEWER, post=Role.MARKETER)
def pause_template(request: WorkspaceRequest, pk: int) -> HttpResponse:
    template = get_object_or_404(Template, pk=pk)
    return _offer_to_pause(request, template, {"quality": template.quality})


def _offer_to_pause(request: WorkspaceRequest, subject: Channel | Template, context: dict[str, object]) -> HttpResponse:
    if request.method == "POST":
        paused = pausing.pause_all(subject, request.actor)
        messages.success(request, f"Paused {counted(paused, 'campaign')}. Resume each one on its own page.")
        return redirect(request.path)
    running = pausing.running_batches(subject).order_by("pk")
    return render(request, "deliveries/health/pause.html", context | {"subject": subject, "running": running})
