"""Merging two contacts: find the other, see the result, confirm."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from contacts.filters import search_contacts
from contacts.merging import merge_contacts, preview_merge
from contacts.models import Contact
from contacts.views.person import back_to, shown_fields
from crm.pages.refusals import refusal_as_message
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

_CANDIDATES = 10


class OtherForm(forms.Form):
    search = forms.CharField(label="The other contact's name or number", max_length=200, required=False)
    other = forms.IntegerField(min_value=1, max_value=2**62, required=False)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def merge(request: WorkspaceRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    form = OtherForm(request.GET or {"search": contact.name})
    asked = form.cleaned_data if form.is_valid() else {}
    if other_id := asked.get("other"):
        with refusal_as_message(request):
            if request.method == "POST":
                merge_contacts(pk, other_id, request.actor)
                messages.success(request, "Merged. Both histories are on this page now.")
                return back_to(request, contact)
            merged = preview_merge(pk, other_id)
            other = get_object_or_404(Contact, pk=other_id)
            context = {"kept": contact, "other": other, "merged": merged, "fields": shown_fields(merged.contact)}
            return render(request, "contacts/merge_preview.html", context)
    others = Contact.objects.exclude(pk=pk).select_related("standing").order_by("-pk")
    found = search_contacts(others, asked["search"])[:_CANDIDATES] if asked.get("search") else None
    return render(request, "contacts/merge.html", {"contact": contact, "form": form, "candidates": found})
