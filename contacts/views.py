from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from contacts import consent
from contacts.erasing import erase_contacts
from contacts.filters import ContactFilter
from contacts.forms import DetailsForm, NewContactForm, OptInForm
from contacts.models import ConsentAction, Contact, Route, Source
from contacts.saving import OptIn, correct_contact, save_contact
from crm.pages.paging import paginate
from crm.pages.refusals import refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@workspace_view(get=Role.VIEWER)
def contact_list(request: WorkspaceRequest) -> HttpResponse:
    chosen = ContactFilter(request.GET, Contact.objects.select_related("standing"))
    lists = Source.objects.order_by("name").values_list("pk", "name")
    chosen.form.fields["source"].widget = forms.Select(choices=[("", "Any"), *lists])
    context = {
        "form": chosen.form,
        "page": paginate(request, chosen.qs),
        "total": chosen.qs.count(),
        "is_narrowed": chosen.form.has_changed(),
    }
    return render(request, "contacts/list.html", context)


@workspace_view(get=Role.VIEWER)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact.objects.select_related("standing"), pk=pk)
    ledger = list(consent.ledger(contact)[:50])
    context = {
        "contact": contact,
        "standing": contact.known_standing,
        "members": contact.source_members.select_related("source").order_by("pk"),
        "fields": sorted(contact.fields.items()),
        "ledger": ledger,
        "doubt": next((record for record in ledger if record.action == ConsentAction.DOUBTED), None),
        "opt_in_form": OptInForm(),
    }
    return render(request, "contacts/detail.html", context)


@workspace_view(get=Role.AGENT, post=Role.AGENT)
def new(request: WorkspaceRequest) -> HttpResponse:
    form = NewContactForm(request.POST or None)
    if form.is_valid():
        with refusal_on_form(form):
            where = form.cleaned_data.pop("opt_in_source")
            contact, created = save_contact(
                **form.cleaned_data, opt_in=OptIn(where) if where else None, route=Route.STAFF, actor=request.actor
            )
            messages.success(request, "Added." if created else "They were already a contact, and are now updated.")
            return _back_to(request, contact)
    return render(request, "contacts/form.html", {"form": form})


@workspace_view(get=Role.AGENT, post=Role.AGENT)
def edit(request: WorkspaceRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    initial = {"phone": contact.address, "name": contact.name, "tags": ", ".join(contact.tags)}
    form = DetailsForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusal_on_form(form):
            # A tag with a comma in it, made through the API, survives as long as the tags are left alone.
            kept = {} if "tags" in form.changed_data else {"tags": contact.tags}
            correct_contact(contact, **form.cleaned_data | kept, actor=request.actor)
            return _back_to(request, contact)
    return render(request, "contacts/form.html", {"form": form, "contact": contact})


@workspace_view(post=Role.AGENT)
def opt_in(request: WorkspaceRequest, pk: int) -> HttpResponse:
    contact, form = get_object_or_404(Contact, pk=pk), OptInForm(request.POST)
    if form.is_valid():
        consent.record_opt_in(contact, form.cleaned_data["source"], route=Route.STAFF, actor=request.actor)
    else:
        messages.error(request, "Say where they agreed, in up to 500 characters.")
    return _back_to(request, contact)


@workspace_view(post=Role.AGENT)
def opt_out(request: WorkspaceRequest, pk: int) -> HttpResponse:
    consent.staff_opt_out(contact := get_object_or_404(Contact, pk=pk), request.actor)
    return _back_to(request, contact)


@workspace_view(post=Role.AGENT)
def clear_doubt(request: WorkspaceRequest, pk: int) -> HttpResponse:
    consent.clear_doubt(contact := get_object_or_404(Contact, pk=pk), request.actor)
    return _back_to(request, contact)


@workspace_view(post=Role.AGENT)
def block(request: WorkspaceRequest, pk: int) -> HttpResponse:
    consent.set_blocked(contact := get_object_or_404(Contact, pk=pk), request.actor, blocked=True)
    return _back_to(request, contact)


@workspace_view(post=Role.ADMIN)
def unblock(request: WorkspaceRequest, pk: int) -> HttpResponse:
    consent.set_blocked(contact := get_object_or_404(Contact, pk=pk), request.actor, blocked=False)
    return _back_to(request, contact)


@workspace_view(post=Role.ADMIN)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    erase_contacts(Contact.objects.filter(pk=get_object_or_404(Contact, pk=pk).pk), request.actor)
    messages.success(request, "The contact is deleted. If they had opted out, that still holds.")
    return redirect("contacts:list", request.workspace.slug)


def _back_to(request: WorkspaceRequest, contact: Contact) -> HttpResponse:
    return redirect("contacts:detail", request.workspace.slug, contact.pk)
