"""Bulk actions in Django's admin, each behind a page that shows the count."""

from collections.abc import Callable

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from contacts.bulk.actions import EFFECTS, order_of, report_of
from contacts.bulk.jobs import apply_in_bulk, each_once
from contacts.bulk.models import BulkAction
from contacts.bulk.views import SAMPLE_SIZE, count_shown
from contacts.models import Contact
from crm.admin.tenant import TenantAdmin, administered_workspaces
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import current_workspace

AdminAction = Callable[[TenantAdmin, HttpRequest, QuerySet[Contact]], HttpResponse | None]


def confirmed_action(action: BulkAction) -> AdminAction:
    @admin.action(description=action.label)
    def run(model_admin: TenantAdmin, request: HttpRequest, contacts: QuerySet[Contact]) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            return _confirmation(model_admin, request, contacts, action)

        def apply(share: QuerySet[Contact], actor: Actor) -> str:
            shown = count_shown(request.POST.get(f"shown_{current_workspace().pk}", ""))
            job = apply_in_bulk(share, action, actor, description="Chosen in the admin", shown=shown)
            outcome = "This has begun" if job.is_working else report_of(action, job.changed)
            return f"{outcome}. Wellsent's Cleaning page has the result{', and Undo' * job.can_be_undone}."

        model_admin.run_per_workspace(request, contacts, apply)
        return None

    return run


def _confirmation(
    model_admin: TenantAdmin, request: HttpRequest, contacts: QuerySet[Contact], action: BulkAction
) -> HttpResponse:
    shares = []
    for workspace in administered_workspaces(request):
        share = each_once(contacts).filter(workspace=workspace)
        if count := share.count():
            shares.append((workspace, count, share.order_by("-pk")[:SAMPLE_SIZE]))
    order = order_of(action, sum(count for _, count, _ in shares))
    selection = [
        (name, value) for name in (ACTION_CHECKBOX_NAME, "select_across") for value in request.POST.getlist(name)
    ]
    context = {
        "title": f"{order}?",
        "order": order,
        "effect": EFFECTS[action],
        "shares": shares,
        "selection": [("action", action.value), *selection],
    }
    return render(request, "admin/contacts/confirm_bulk.html", model_admin.admin_site.each_context(request) | context)
