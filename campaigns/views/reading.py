from collections.abc import Iterable
from datetime import timedelta
from zlib import crc32

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from campaigns import audience, previews
from campaigns.cautions import too_many_capped
from campaigns.models import Campaign
from campaigns.progress import CampaignStatus, Progress, deliveries_of, progress_of, progress_of_each
from campaigns.report import Report
from campaigns.views.checking import forecast_page
from campaigns.views.versions import versions_context
from crm.pages.paging import paginate
from crm.whatsapp.models import Sending
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.batches import planned_retries
from deliveries.budgets import budgets_for
from deliveries.exporting import export_deliveries
from deliveries.intent import Intent
from deliveries.slow_counts import shows_slow_counts
from deliveries.trials.showing import trial_reports
from deliveries.verdict_words import words_for

# Most receipts and replies come soon after sending, so the report keeps itself fresh for this long.
_LIVE_FOR = timedelta(hours=1)


@workspace_view(get=Role.VIEWER)
def campaign_list(request: WorkspaceRequest) -> HttpResponse:
    page = paginate(request, Campaign.objects.select_related("batch", "template"), size=20)
    return render(request, "campaigns/list.html", {"page": page, "rows": _with_reports(page)})


def _with_reports(campaigns: Iterable[Campaign]) -> list[tuple[Progress, Report]]:
    return [(progress, Report(progress)) for progress in progress_of_each(campaigns)]


@workspace_view(get=Role.VIEWER)
@shows_slow_counts(can_wait=False)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign, now = get_object_or_404(Campaign, pk=pk), timezone.now()
    if campaign.batch is None:
        return forecast_page(request, campaign)
    progress = progress_of(campaign)
    is_running = progress.status in (CampaignStatus.SCHEDULED, CampaignStatus.SENDING, CampaignStatus.PAUSED)
    halt = Intent.of(campaign.batch).halt if is_running else None
    is_live = is_running or bool(campaign.started_at and now - campaign.started_at < _LIVE_FOR)
    trials = trial_reports(campaign.batch)
    waits_for_room = is_running and not halt and progress.totals.counts["queued"]
    spent = (
        [each.verdict for each in budgets_for(Intent.of(campaign.batch), now) if not each.room]
        if waits_for_room
        else []
    )
    figures = [
        sorted(map(str, progress.totals.groups)),
        spent,
        [(each, each.trial.state, each.trial.next_wave_at) for each in trials],
    ]
    fingerprint = f"{crc32(repr([figures, progress.status, halt, campaign.channel.sending, is_live]).encode()):x}"
    # A redraw would take away the keyboard's place on the page, so there is none unless something has changed.
    if "HX-Request" in request.headers and request.GET.get("seen") == fingerprint:
        return HttpResponse(status=204)
    is_number_held = bool(halt and halt["code"] == "channel_held")
    context = {
        "campaign": campaign,
        "progress": progress,
        "totals": progress.totals,
        "handled": progress.totals.total - progress.totals.unfinished,
        "report": Report(progress),
        "audience": audience.describe(campaign.audience),
        "halt": halt and words_for(halt, now),
        "is_number_held": is_number_held,
        "could_be_restart": is_number_held and campaign.channel.sending == Sending.RECOVERING,
        "trials": trials,
        "planned_retries": planned_retries(campaign.batch).count() if campaign.retries_capped else 0,
        "can_switch_template": bool(halt and halt["code"] == "template_paused" and campaign.is_fully_queued),
        "spent_budgets": [words_for(verdict, now) for verdict in spent],
        "capped_caution": too_many_capped(campaign, progress.totals),
        "is_running": is_running,
        "is_live": is_live,
        "fingerprint": fingerprint,
        "controls_state": f"{progress.status}{'-with-failures' if progress.totals.counts['failed'] else ''}",
    }
    if "HX-Request" in request.headers:
        return render(request, "campaigns/report_update.html", context)
    context["sample"] = previews.sample(campaign.template, campaign.variables, audience.members(campaign.audience))
    return render(request, "campaigns/report.html", context | versions_context(campaign))


@workspace_view(get=Role.MARKETER)
def export(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    campaign = get_object_or_404(Campaign, pk=pk)
    return export_deliveries(deliveries_of(campaign), campaign.name, request.actor)
