"""Sending a template from a conversation: choose it, fill it in, and learn first what the gate will say."""

from typing import Any
from uuid import uuid4

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone

from crm.errors import Refusal
from crm.media.choosing import FileChooser
from crm.text import storable
from crm.whatsapp import content
from crm.whatsapp.models import Template
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.inbox import replying
from deliveries.inbox.views.screen import find
from deliveries.models import Conversation


class TemplateForm(forms.Form):
    """Each template's fields have names of their own, so that what was typed for one does not land in another."""

    key = forms.CharField(widget=forms.HiddenInput)
    template = forms.ChoiceField()

    def __init__(self, conversation: Conversation, data: QueryDict) -> None:
        initial: dict[str, Any] = {"key": uuid4().hex} | data.dict()
        super().__init__(data if "send" in data else None, initial=initial)
        approved = Template.objects.filter(account=conversation.channel.account_id, status="APPROVED")
        # Utility first: it needs no opt-in, and suits a conversation.
        usable = sorted(approved.order_by("name", "language"), key=lambda each: each.category != "UTILITY")
        offered = {str(each.pk): each for each in usable if not content.unsupported_reason(each)}
        self.fields["template"] = forms.ChoiceField(
            choices=[(pk, f"{each}, {each.category.lower()}") for pk, each in offered.items()]
        )
        self.chosen = offered.get(data.get("template", ""), next(iter(offered.values()), None))
        self.names: dict[str, str] = {}
        if self.chosen:
            for variable in content.variables_of(self.chosen):
                self._add_variable(self.chosen, variable, "".join(conversation.contact.name.split()[:1]))

    def _add_variable(self, template: Template, variable: content.Variable, first_name: str) -> None:
        name = self.names[variable.key] = f"{template.pk}-{variable.key}"
        is_name = variable.key in ("first_name", "name", "customer_name") or content.is_greeted(template, variable)
        field = self.fields[name] = forms.CharField(label=variable.label, max_length=2000)
        if variable.is_media:
            field.widget = FileChooser(variable.kind, "Choose a file")
            field.initial = content.default_file(template, variable.key)
        else:
            field.widget.attrs["placeholder"] = variable.example and f"For example: {variable.example}"
            field.initial = first_name if is_name else ""

    def values(self) -> dict[str, str]:
        return {key: storable(self[name].value() or "").strip() for key, name in self.names.items()}


@workspace_view(get=Role.AGENT, post=Role.AGENT)
def template(request: WorkspaceRequest, pk: int) -> HttpResponse:
    conversation = find(pk)
    form = TemplateForm(conversation, request.POST)
    if form.is_valid() and form.chosen:
        try:
            replying.send_template(conversation, request.actor, form.chosen, form.values(), form.cleaned_data["key"])
            return HttpResponse(status=204, headers={"HX-Trigger": "template-sent"})
        except Refusal as refusal:
            form.add_error(form.names.get((refusal.field or "").removeprefix("variables.")), refusal.message)
    context: dict[str, Any] = {"conversation": conversation, "form": form}
    if form.chosen:
        context["preview"] = content.preview(form.chosen, form.values())
        context["obstacle"], context["only_waits"] = replying.obstacle_to(
            conversation, form.chosen, timezone.now()
        ) or (None, False)
    return render(request, "deliveries/inbox/template.html", context)
