"""The staff's pages."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from contacts.models import MAX_NAME_LENGTH, Source
from contacts.sign_ups.editing import save_sign_up_form, standard_wording
from contacts.sign_ups.models import SignUpForm
from crm.links import absolute_url
from crm.pages.forms import posted
from crm.pages.paging import paginate
from crm.pages.qr_codes import qr_image
from crm.pages.refusals import refusal_on_form
from crm.whatsapp.models import Channel
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


class Editor(forms.Form):
    name = forms.CharField(max_length=100, help_text="For you alone, such as “Shop counter”.")
    wording = forms.CharField(
        label="What they agree to",
        max_length=1000,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="Name your business and say what you will send. It is kept as your proof of their consent.",
    )
    channel = forms.ModelChoiceField(Channel.unscoped.none(), label="Number that they write to", empty_label=None)
    list_name = forms.CharField(
        label="List to put them on (optional)",
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="Without one, the list is named after the form.",
    )
    tags = forms.CharField(label="Tags to give them (optional)", required=False, help_text="Separated by commas.")
    is_open = forms.BooleanField(label="Open to the public", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["channel"].queryset = Channel.objects.order_by("pk")  # type: ignore[attr-defined]

    def clean_tags(self) -> list[str]:
        return [tag.strip() for tag in self.cleaned_data["tags"].split(",") if tag.strip()]


@workspace_view(get=Role.VIEWER)
def form_list(request: WorkspaceRequest) -> HttpResponse:
    return render(request, "contacts/sign_ups/list.html", {"page": paginate(request, SignUpForm.objects.all())})


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def new(request: WorkspaceRequest) -> HttpResponse:
    blank = SignUpForm(wording=standard_wording(request.workspace))
    return _edit(request, blank, {"has_number": Channel.objects.exists()})


@workspace_view(get=Role.VIEWER, post=Role.MARKETER)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    sign_up = get_object_or_404(SignUpForm, pk=pk)
    address = absolute_url(reverse("sign_up", args=[sign_up.token]), request)
    source = Source.objects.filter(name=sign_up.list_name).first()
    return _edit(request, sign_up, {"has_number": True, "address": address, "qr": qr_image(address), "source": source})


def _edit(request: WorkspaceRequest, sign_up: SignUpForm, context: dict[str, Any]) -> HttpResponse:
    initial = vars(sign_up) | {"channel": sign_up.channel_id, "tags": ", ".join(sign_up.tags)}
    form = Editor(posted(request), initial=initial)
    if form.is_valid():
        with refusal_on_form(form):
            for field, value in form.cleaned_data.items():
                setattr(sign_up, field, value)
            save_sign_up_form(sign_up, request.actor)
            messages.success(request, "Saved.")
            return redirect("sign_ups:detail", request.workspace.slug, sign_up.pk)
    return render(request, "contacts/sign_ups/detail.html", context | {"form": form, "sign_up": sign_up})
