"""The buttons that stop and restart a launched campaign."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import launching
from campaigns.models import Campaign
from campaigns.progress import totals_of
from crm.pages.refusals import refusal_as_message
from crm.text import counted
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.audit import Actor
from crm.workspaces.models import Role
from deliveries import retrying
from deliveries.slow_counts import shows_slow_counts


@workspace_view(post=Role.MARKETER)
def pause(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _do(request, pk, launching.pause)


@workspace_view(post=Role.MARKETER)
def resume(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _do(request, pk, launching.resume)


@workspace_view(post=Role.MARKETER)
def cancel(request: WorkspaceRequest, pk: int) -> HttpResponse:
    return _do(request, pk, launching.cancel)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
@shows_slow_counts()
def retry(request: WorkspaceRequest, pk: int) -> HttpResponse:
    if request.method == "POST":

        def retry_and_say_so(campaign: Campaign, actor: Actor) -> None:
            messages.info(request, f"Trying {counted(launching.retry_failed(campaign, actor), 'message')} again.")

        return _do(request, pk, retry_and_say_so)
    campaign = get_object_or_404(Campaign, pk=pk)
    groups = retrying.recent_plan(campaign.batch) if campaign.batch else []
    context = {
        "campaign": campaign,
        "will": [group for group in groups if not group.why_not],
        "will_not": [group for group in groups if group.why_not],
        "to_retry": sum(group.people for group in groups if not group.why_not),
        "counts": totals_of(campaign).counts,
    }
    return render(request, "campaigns/retry.html", context)


def _do(request: WorkspaceRequest, pk: int, use_case: Callable[[Campaign, Actor], None]) -> HttpResponse:
    with refusal_as_message(request):
        use_case(get_object_or_404(Campaign, pk=pk), request.actor)
    return redirect("campaigns:detail", request.workspace.slug, pk)
