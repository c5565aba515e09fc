from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.overviews import attention
from campaigns.overviews.trends import PERIODS, USUAL_PERIOD, trends
from campaigns.progress import progress_of_each
from campaigns.report import Report
from contacts.models import Contact
from crm.whatsapp.models import connected_channels
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

_LATEST_CAMPAIGNS = 5


@workspace_view(get=Role.VIEWER)
def home(request: WorkspaceRequest) -> HttpResponse:
    now, campaigns = timezone.now(), Campaign.objects.select_related("batch", "template").order_by("-pk")
    running = list(attention.running_campaigns())
    finished = [each for each in campaigns.exclude(batch=None)[:_LATEST_CAMPAIGNS] if each not in running]
    rows = [(progress, Report(progress)) for progress in progress_of_each([*running, *finished])]
    context = {
        "channels": list(connected_channels().select_related("account__portfolio")),
        "has_contacts": Contact.objects.exists(),
        "has_launched": bool(rows),
        "draft": campaigns.filter(batch=None).first(),
        "needs": attention.needs(now),
        "running": rows[: len(running)],
        "finished": rows[len(running) :],
        "automations": attention.busy_automations(now),
    }
    return render(request, "campaigns/overviews/home.html", context)


@workspace_view(get=Role.VIEWER)
def trend_charts(request: WorkspaceRequest) -> HttpResponse:
    length = next((days for days in PERIODS if str(days) == request.GET.get("days")), USUAL_PERIOD)
    context = {"trends": trends(timezone.localdate(), length), "length": length, "periods": PERIODS}
    return render(request, "campaigns/overviews/trends.html", context)
