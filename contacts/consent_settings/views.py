import re

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from contacts.consent_settings.changing import change_consent_settings
from contacts.consent_settings.models import settings_of, standard_confirmation
from crm.pages.forms import posted
from crm.pages.refusals import refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role


class KeywordsField(forms.CharField):
    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(label=label, help_text=help_text, required=False, widget=forms.Textarea(attrs={"rows": 2}))

    def clean(self, value: object) -> list[str]:
        return re.split(r"[\n,،，]", super().clean(value))


class SettingsForm(forms.Form):
    opt_out_keywords = KeywordsField(
        "Your own words for opting out (optional)",
        "One on each line. A reply that says only this opts them out. STOP and its like always work.",
    )
    opt_in_keywords = KeywordsField(
        "Your own words for opting in (optional)",
        "One on each line, such as the word on your poster. Avoid everyday replies like “yes”. START always works.",
    )
    confirmation = forms.CharField(
        label="What we answer when somebody opts out",
        required=False,
        max_length=1000,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="Sent once, to a person who wrote or tapped a button. Clear it to go back to the standard text.",
    )
    lapse_days = forms.IntegerField(
        label="Days until an opt-out that only Meta reported ends (optional)",
        required=False,
        min_value=1,
        max_value=3650,
        help_text="Meta can refuse an offer because the person turned offers off in WhatsApp (error 131050). Leave "
        "this empty to stop until they ask again, or give a number of days, such as 30. A STOP never ends by itself.",
    )


@workspace_view(get=Role.VIEWER, post=Role.ADMIN)
def consent_settings(request: WorkspaceRequest) -> HttpResponse:
    chosen = settings_of(request.workspace)
    initial = {
        "opt_out_keywords": "\n".join(chosen.opt_out_keywords),
        "opt_in_keywords": "\n".join(chosen.opt_in_keywords),
        "confirmation": chosen.confirmation or standard_confirmation(request.workspace),
        "lapse_days": chosen.lapse_days,
    }
    form = SettingsForm(posted(request), initial=initial)
    if form.is_valid():
        with refusal_on_form(form):
            change_consent_settings(request.actor, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("consent:settings", request.workspace.slug)
    return render(request, "contacts/consent_settings.html", {"form": form})
