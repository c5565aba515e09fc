from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.content_check import advice_for, promotion_in
from crm.whatsapp.models import Category, Channel, Template
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@workspace_view(get=Role.VIEWER)
def template_check(request: WorkspaceRequest, pk: int) -> HttpResponse:
    """A fragment for the template's card."""
    template = get_object_or_404(Template.objects.all(), pk=pk)
    channel = Channel.objects.filter(account=template.account_id).order_by("pk").first()
    # Meta writes the words of an authentication template.
    checks = advice_for(template, channel) if channel and template.category != Category.AUTHENTICATION else []
    context = {"promotion": promotion_in(template), "checks": checks, "faults": sum(not one.passed for one in checks)}
    return render(request, "campaigns/content_check/card.html", context)
