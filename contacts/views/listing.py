"""The list of contacts, and what can be done with everyone who matches its filter."""

from django import forms
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode

from contacts.bulk.views import bulk_page
from contacts.exporting import export_contacts
from contacts.figures import Figures
from contacts.filters import ContactFilter
from contacts.grades import grade_at
from contacts.models import Contact, Source
from crm.pages.paging import paginate
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@Figures
def count_matching(asked: dict[str, str]) -> int:
    return ContactFilter(asked, Contact.objects.all()).qs.count()


@workspace_view(get=Role.VIEWER)
def contact_list(request: WorkspaceRequest) -> HttpResponse:
    chosen, contacts = _matching(request)
    lists = Source.objects.order_by("name").values_list("pk", "name")
    chosen.form.fields["source"].widget = forms.Select(choices=[("", "Any"), *lists])
    page = paginate(request, contacts.select_related("standing").annotate(grade=grade_at(timezone.now())))
    context = {"form": chosen.form, "page": page, "total": len(page), "query": _query(request)}
    # A search is seldom made twice, and may name somebody.
    if not page.is_whole and request.GET.get("search"):
        context["total"] = contacts.count()
    elif not page.is_whole:
        counted = count_matching.latest(_asked(request))
        context |= {"counted": counted, "total": counted.value}
    return render(request, "contacts/list.html", context)


@workspace_view(get=Role.MARKETER)
def export(request: WorkspaceRequest) -> HttpResponseBase:
    return export_contacts(_matching(request)[1], "contacts", request.actor)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def change_many(request: WorkspaceRequest) -> HttpResponse:
    query = _query(request)
    back_url = f"{reverse('contacts:list', args=[request.workspace.slug])}?{query}"
    description = "Contacts that match a search" if query else "All contacts"
    return bulk_page(request, _matching(request)[1], description=description, back_url=back_url)


def _matching(request: WorkspaceRequest) -> tuple[ContactFilter, QuerySet[Contact]]:
    """A filter that cannot be read matches nobody: left out, it would match everyone."""
    chosen = ContactFilter(request.GET, Contact.objects.all())
    return chosen, chosen.qs if chosen.is_valid() else Contact.objects.none()


def _asked(request: WorkspaceRequest) -> dict[str, str]:
    return {name: request.GET[name] for name in ContactFilter.base_filters if request.GET.get(name)}


def _query(request: WorkspaceRequest) -> str:
    return urlencode(_asked(request))
