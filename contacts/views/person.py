"""One contact's page, and what can be done there."""

from datetime import datetime

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.dateformat import format as format_date

from contacts import consent
from contacts.erasing import erase_contacts
from contacts.fields import custom_fields
from contacts.fields.values import as_text, convert
from contacts.forms import EditContactForm, NewContactForm, NoteForm, OptInForm
from contacts.grades import grade_at, reason_for
from contacts.models import Alias, ConsentAction, Contact, FieldType, Route
from contacts.notes.models import Note
from contacts.notes.writing import add_note, delete_note
from contacts.renumbering import forget_number
from contacts.saving import MAX_TEST_NUMBERS, OptIn, edit_contact, save_contact, set_retired, set_test_number
from crm.pages.forms import posted
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


@workspace_view(get=Role.VIEWER)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    now = timezone.now()
    contact = get_object_or_404(Contact.objects.select_related("standing").annotate(grade=grade_at(now)), pk=pk)
    ledger = list(consent.ledger(contact)[:50])
    context = {
        "contact": contact,
        "standing": contact.known_standing,
        "members": contact.source_members.select_related("source").order_by("pk"),
        "fields": shown_fields(contact),
        "other_numbers": contact.aliases.filter(address__startswith="+").order_by("pk"),
        "grade_reason": reason_for(contact, vars(contact)["grade"], now),
        "note_form": NoteForm(),
        "max_test_numbers": MAX_TEST_NUMBERS,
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
            return back_to(request, contact)
    return render(request, "contacts/form.html", {"form": form})


@workspace_view(get=Role.AGENT, post=Role.AGENT)
def edit(request: WorkspaceRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    form = EditContactForm(contact, posted(request))
    if form.is_valid():
        with refusal_on_form(form):
            given = form.cleaned_data
            edit_contact(
                contact,
                phone=given["phone"],
                name=given["name"],
                tags=given["tags"],
                fields=form.changed_values(),
                actor=request.actor,
                was_mistyped=given.get("why") != "moved",
            )
            return back_to(request, contact)
        contact.refresh_from_db()
    return render(request, "contacts/form.html", {"form": form, "contact": contact})


@workspace_view(post=Role.AGENT)
def opt_in(request: WorkspaceRequest, pk: int) -> HttpResponse:
    contact, form = get_object_or_404(Contact, pk=pk), OptInForm(request.POST)
    if form.is_valid():
        consent.record_opt_in(contact, form.cleaned_data["source"], route=Route.STAFF, actor=request.actor)
    else:
        messages.error(request, "Say where they agreed, in up to 500 characters.")
    return back_to(request, contact)


@workspace_view(post=Role.AGENT)
def opt_out(request: WorkspaceRequest, pk: int) -> HttpResponse:
    consent.staff_opt_out(contact := get_object_or_404(Contact, pk=pk), request.actor)
    return back_to(request, contact)


@workspace_view(post=Role.AGENT)
def clear_doubt(request: WorkspaceRequest, pk: int) -> HttpResponse:
    consent.clear_doubt(contact := get_object_or_404(Contact, pk=pk), request.actor)
    return back_to(request, contact)


@workspace_view(post=Role.AGENT)
def block(request: WorkspaceRequest, pk: int) -> HttpResponse:
    consent.set_blocked(contact := get_object_or_404(Contact, pk=pk), request.actor, blocked=True)
    return back_to(request, contact)


@workspace_view(post=Role.ADMIN)
def unblock(request: WorkspaceRequest, pk: int) -> HttpResponse:
    consent.set_blocked(contact := get_object_or_404(Contact, pk=pk), request.actor, blocked=False)
    return back_to(request, contact)


@workspace_view(post=Role.ADMIN)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    erase_contacts(Contact.objects.filter(pk=get_object_or_404(Contact, pk=pk).pk), request.actor)
    messages.success(request, "The contact is deleted. If they had opted out, that still holds.")
    return redirect("contacts:list", request.workspace.slug)


@workspace_view(post=Role.MARKETER)
def retire(request: WorkspaceRequest, pk: int) -> HttpResponse:
    set_retired(contact := get_object_or_404(Contact, pk=pk), request.actor, retired=True)
    return back_to(request, contact)


@workspace_view(post=Role.MARKETER)
def bring_back(request: WorkspaceRequest, pk: int) -> HttpResponse:
    set_retired(contact := get_object_or_404(Contact, pk=pk), request.actor, retired=False)
    return back_to(request, contact)


@workspace_view(post=Role.ADMIN)
def test_number(request: WorkspaceRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    with refusal_as_message(request):
        set_test_number(contact, request.actor, is_test_number=request.POST.get("is_test_number") == "yes")
    return back_to(request, contact)


@workspace_view(post=Role.AGENT)
def write_note(request: WorkspaceRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    with refusal_as_message(request):
        add_note(contact, request.POST.get("text", ""), request.actor)
    return back_to(request, contact)


@workspace_view(post=Role.AGENT)
def remove_note(request: WorkspaceRequest, pk: int) -> HttpResponse:
    note = get_object_or_404(Note, pk=pk)
    with refusal_as_message(request):
        delete_note(note, request.actor, is_admin=Role(request.membership.role).includes(Role.ADMIN))
    return back_to(request, note.contact)


@workspace_view(post=Role.MARKETER)
def forget(request: WorkspaceRequest, pk: int) -> HttpResponse:
    forget_number(alias := get_object_or_404(Alias, pk=pk, address__startswith="+"), request.actor)
    return back_to(request, alias.contact)


def shown_fields(contact: Contact) -> list[tuple[str, str]]:
    """The names of the fields that they have, and their values as people write them."""
    shown = []
    for field in custom_fields():
        if (value := contact.fields.get(field.key)) is not None:
            text = as_text(value)
            if field.type == FieldType.DATE and convert(value, field.type):
                text = format_date(datetime.fromisoformat(text), "j M Y, H:i" if "T" in text else "j M Y")
            shown.append((str(field), text))
    return shown


def back_to(request: WorkspaceRequest, contact: Contact) -> HttpResponse:
    return redirect("contacts:detail", request.workspace.slug, contact.pk)
