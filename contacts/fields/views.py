"""The pages on which fields are added, renamed, retyped and deleted."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from contacts.fields import changing, custom_fields
from contacts.models import MAX_NAME_LENGTH, FieldDefinition, FieldType
from crm.pages.forms import posted
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


class NameForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH)


class TypeForm(forms.Form):
    type = forms.TypedChoiceField(label="What it holds", choices=FieldType.choices, coerce=FieldType)


class NewFieldForm(TypeForm, NameForm):
    pass


class RetypeForm(TypeForm):
    may_lose = forms.IntegerField(min_value=0)


@workspace_view(get=Role.VIEWER, post=Role.MARKETER)
def field_list(request: WorkspaceRequest) -> HttpResponse:
    form = NewFieldForm(posted(request))
    if form.is_valid():
        with refusal_on_form(form):
            field = changing.add_field(form.cleaned_data["name"], form.cleaned_data["type"], request.actor)
            messages.success(request, f"Added “{field}”. Fill it in by editing a contact, or by importing a list.")
            return _back_to_the_list(request)
    return render(request, "contacts/fields/list.html", {"fields": custom_fields(), "form": form})


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def field_page(request: WorkspaceRequest, pk: int) -> HttpResponse:
    field = _field(pk)
    form = NameForm(posted(request), initial={"name": str(field)})
    if form.is_valid():
        with refusal_on_form(form):
            changing.rename_field(field, form.cleaned_data["name"], request.actor)
            return _back_to_the_list(request)
    type_form = TypeForm(request.GET if "type" in request.GET else None, initial={"type": field.type})
    holders = changing.count_holders.recent(field.key).value
    context = {"field": field, "form": form, "type_form": type_form, "holders": holders}
    if type_form.is_valid() and (wanted := type_form.cleaned_data["type"]) != field.type:
        context |= {"wanted": wanted, "retyping": changing.preview_retyping(field, wanted)}
    return render(request, "contacts/fields/change.html", context)


@workspace_view(post=Role.ADMIN)
def retype(request: WorkspaceRequest, pk: int) -> HttpResponse:
    field, form = _field(pk), RetypeForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            given = form.cleaned_data
            changing.retype_field(field, given["type"], request.actor, may_lose=given["may_lose"])
            messages.success(request, f"“{field}” is now a {given['type'].label.lower()} field.")
            return _back_to_the_list(request)
    return redirect("contacts:field", request.workspace.slug, pk)


@workspace_view(post=Role.ADMIN)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    field = _field(pk)
    with refusal_as_message(request):
        changing.delete_field(field, request.actor)
        messages.success(request, f"Deleted “{field}”.")
    return _back_to_the_list(request)


def _field(pk: int) -> FieldDefinition:
    return get_object_or_404(FieldDefinition, pk=pk, is_deleted=False)


def _back_to_the_list(request: WorkspaceRequest) -> HttpResponse:
    return redirect("contacts:fields", request.workspace.slug)
