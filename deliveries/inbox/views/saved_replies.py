from django import forms
from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from crm.pages.forms import posted
from crm.pages.refusals import refusal_on_form
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.inbox.models import SavedReply
from deliveries.inbox.saved_replies import MAX_TITLE_LENGTH, save_reply


class SavedReplyForm(forms.Form):
    title = forms.CharField(max_length=MAX_TITLE_LENGTH, help_text="In a reply, type / and a word of this to find it.")
    text = forms.CharField(
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
        help_text="{first_name} becomes the customer's first name, and {my_name} your own.",
    )


@workspace_view(get=Role.AGENT, post=Role.AGENT)
def saved_replies(request: WorkspaceRequest, pk: int | None = None) -> HttpResponse:
    reply = None if pk is None else get_object_or_404(SavedReply, pk=pk)
    form = SavedReplyForm(posted(request), initial={"title": reply.title, "text": reply.text} if reply else {})
    if form.is_valid():
        with refusal_on_form(form):
            messages.success(request, f"Saved “{save_reply(**form.cleaned_data, reply=reply)}”.")
            return redirect("inbox:saved_replies", request.workspace.slug)
    context = {"form": form, "editing": reply, "replies": SavedReply.objects.order_by(Lower("title"))}
    return render(request, "deliveries/inbox/saved_replies.html", context)


@workspace_view(post=Role.AGENT)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    reply = get_object_or_404(SavedReply, pk=pk)
    reply.delete()
    messages.success(request, f"Deleted “{reply}”.")
    return redirect("inbox:saved_replies", request.workspace.slug)
