"""The second step: the message, its previews and a test."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import audience, drafts, previews, rehearsing
from campaigns.forms.message import MessageForm
from campaigns.models import Campaign
from campaigns.versions import Plan
from campaigns.views.editing import whole_number
from contacts.models import Contact
from crm.errors import Refusal
from crm.pages.forms import posted
from crm.pages.refusals import refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def message(request: WorkspaceRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    if campaign.batch_id:
        return redirect("campaigns:detail", request.workspace.slug, pk)
    form = MessageForm(campaign, posted(request), redrawing="HX-Request" in request.headers)
    if form.is_valid():
        with refusal_on_form(form):
            drafts.change_draft(campaign, **form.values())
            return redirect("campaigns:detail", request.workspace.slug, pk)
    plan = form.plan()
    context = {
        "campaign": campaign,
        "audience": audience.describe(campaign.audience),
        "form": form,
        "plan": plan,
        "showing": plan.messages and _showing(request, campaign, plan),
        "test_numbers": Contact.objects.filter(is_test_number=True).order_by("pk"),
    }
    return render(request, "campaigns/message.html", context)


@workspace_view(post=Role.MARKETER)
def send_test(request: WorkspaceRequest, pk: int) -> HttpResponse:
    """What the phone shows, saved or not."""
    campaign = get_object_or_404(Campaign, pk=pk)
    plan, added = MessageForm(campaign, request.POST, redrawing=True).plan(), request.POST.get("new_number", "").strip()
    try:
        if not plan.messages:
            raise Refusal("Choose a template first.")
        if added and request.membership.can[Role.ADMIN]:
            rehearsing.add_test_number(added, request.actor)
        showing, to = _showing(request, campaign, plan), added or request.POST.get("to", "")
        sent = rehearsing.send_test(campaign.channel, showing.message, to, showing.contact_id, request.actor)
    except Refusal as refusal:
        return render(request, "campaigns/test_refused.html", {"problem": refusal.message})
    return redirect("deliveries:progress", request.workspace.slug, sent.pk)


def _showing(request: WorkspaceRequest, campaign: Campaign, plan: Plan) -> previews.Showing:
    position, only = (whole_number(request.POST.get(name, "")) for name in ("position", "only"))
    return previews.step_to(plan, audience.members(campaign.audience), position, only)
