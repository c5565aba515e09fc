from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from crm.pages.forms import posted
from crm.pages.paging import paginate
from crm.pages.qr_codes import qr_image
from crm.pages.refusals import refusal_as_message, refusal_on_form
from crm.whatsapp.models import Channel
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role
from deliveries.chat_links import editing, figures
from deliveries.chat_links.forms import LinkForm
from deliveries.chat_links.models import Answer, ChatLink, Origin
from deliveries.chat_links.qr_files import qr_download


@workspace_view(get=Role.VIEWER)
def link_list(request: WorkspaceRequest) -> HttpResponse:
    shows_ads = "ads" in request.GET
    page = paginate(request, editing.all_links().filter(origin=Origin.AD if shows_ads else Origin.LINK), size=25)
    counted = figures.figures_of(page.rows)
    context = {"page": page, "rows": [(link, counted[link.pk]) for link in page], "shows_ads": shows_ads}
    return render(request, "deliveries/chat_links/list.html", context)


@workspace_view(get=Role.VIEWER)
def detail(request: WorkspaceRequest, pk: int) -> HttpResponse:
    link, show = get_object_or_404(editing.all_links(), pk=pk), request.GET.get("show", "")
    context: dict[str, Any] = {"link": link, "show": show, "figures": figures.figures_of([link])[pk]}
    context["qr"] = link.url and qr_image(link.url)
    if show == "orders":
        context["page"] = paginate(request, figures.orders_from([link]).select_related("contact"), size=25)
    else:
        chats = figures.chats_of(link)
        page = paginate(request, chats.filter(answer=show) if show in Answer.values else chats, size=25)
        context |= {"page": page, "chats": [(chat, figures.free_window(chat, timezone.now())) for chat in page]}
    return render(request, "deliveries/chat_links/detail.html", context)


@workspace_view(get=Role.VIEWER)
def qr(request: WorkspaceRequest, pk: int) -> HttpResponse:
    link = get_object_or_404(editing.all_links(), pk=pk)
    with refusal_as_message(request):
        return qr_download(link, request.GET.get("type", "svg"))
    return redirect(link.page)


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def new(request: WorkspaceRequest) -> HttpResponse:
    form = LinkForm(posted(request), ChatLink(text="Hello! I would like to know more.", asks_opt_in=True))
    if form.is_valid():
        with refusal_on_form(form):
            return redirect(editing.create_link(request.actor, **form.cleaned_data).page)
    return render(request, "deliveries/chat_links/form.html", {"form": form, "has_number": Channel.objects.exists()})


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def edit(request: WorkspaceRequest, pk: int) -> HttpResponse:
    link = get_object_or_404(editing.all_links(), pk=pk)
    form = LinkForm(posted(request), link)
    if form.is_valid():
        with refusal_on_form(form):
            editing.change_link(link, request.actor, **form.cleaned_data)
            return redirect(link.page)
    return render(request, "deliveries/chat_links/form.html", {"form": form, "link": link, "has_number": True})


@workspace_view(post=Role.MARKETER)
def delete(request: WorkspaceRequest, pk: int) -> HttpResponse:
    editing.delete_link(get_object_or_404(editing.all_links(), pk=pk), request.actor)
    messages.success(request, "It is deleted. Its contacts and their consent stay.")
    return redirect("chat_links:list", request.workspace.slug)
