from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from contacts.awaiting import awaits_counts
from contacts.bulk.actions import EFFECTS, report_of
from contacts.bulk.models import BulkJob
from contacts.bulk.views import bulk_page
from contacts.cleaning import doubts, duplicates, referrals
from contacts.cleaning.counts import NAMES_IN_A_SAMPLE, queue_sizes
from contacts.cleaning.forms import MOST_DECIDED_AT_ONCE, DecisionForm, PairForm
from contacts.cleaning.queues import DOUBTS, DUPLICATES, NOT_WON_BACK, QUEUES, Queue
from contacts.figures import NotCountedYet
from contacts.models import Contact, Source
from crm.errors import Refusal
from crm.pages.paging import Page, paginate
from crm.text import counted
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

PAIRS_ON_A_PAGE = 20


@workspace_view(get=Role.VIEWER)
def overview(request: WorkspaceRequest) -> HttpResponse:
    narrowing = _narrowing(request)
    sizes = queue_sizes.latest(narrowing["source_id"])
    people = Contact.objects.in_bulk([pk for _, newest in sizes.value.values() for pk in newest])
    # Finding duplicates takes seconds on a long list, so the page fetches that card afterwards.
    cards = [
        {"queue": queue, "is_to_come": True} if queue is DUPLICATES else _card(queue, *sizes.value[slug], people)
        for slug, queue in QUEUES.items()
    ]
    jobs = [(job, report_of(job.action, job.changed, job.tag)) for job in BulkJob.objects.order_by("-pk")[:5]]
    context = {"cards": cards, "counted": sizes, "jobs": jobs, "has_contacts": Contact.objects.exists()}
    return render(request, "contacts/cleaning/overview.html", narrowing | context)


@workspace_view(get=Role.VIEWER)
def duplicates_card(request: WorkspaceRequest) -> HttpResponse:
    narrowing = _narrowing(request)
    try:
        found = duplicates.on_list(duplicates.suspects.awaited(), narrowing["source"])
    except NotCountedYet:
        card = {"queue": DUPLICATES, "is_to_come": True, "has_been_asked": True}
        return render(request, "contacts/cleaning/card.html", narrowing | {"card": card})
    spares = duplicates.spares_in(found.value)
    newest = spares[:NAMES_IN_A_SAMPLE]
    card = _card(DUPLICATES, len(spares), newest, Contact.objects.in_bulk(newest)) | {"counted": found}
    return render(request, "contacts/cleaning/card.html", narrowing | {"card": card})


@workspace_view(get=Role.VIEWER)
def queue_page(request: WorkspaceRequest, slug: str) -> HttpResponse:
    return render(request, "contacts/cleaning/queue.html", _rows(request, _queue(slug)))


@workspace_view(get=Role.MARKETER, post=Role.MARKETER)
def change_all(request: WorkspaceRequest, slug: str) -> HttpResponse:
    queue, narrowing = _queue(slug), _narrowing(request)
    source = narrowing["source"]
    return bulk_page(
        request,
        queue.contacts(source),
        description=f"{queue.title}, on the list “{source}”" if source else queue.title,
        back_url=reverse("cleaning:queue", args=[request.workspace.slug, slug]) + narrowing["query"],
        actions=queue.actions,
    )


@workspace_view(post=Role.MARKETER)
def keep(request: WorkspaceRequest, pk: int) -> HttpResponse:
    contact = get_object_or_404(Contact, pk=pk)
    referrals.keep_on_the_list(contact, request.actor)
    messages.success(request, f"{contact} stays on your list.")
    return redirect("cleaning:queue", request.workspace.slug, NOT_WON_BACK.slug)


@workspace_view(get=Role.VIEWER, post=Role.AGENT)
def review_doubts(request: WorkspaceRequest) -> HttpResponse:
    if request.method == "POST":
        _decide(request, DecisionForm.of(request.POST))
        return redirect(request.get_full_path())
    seen_through = doubts.latest_line()
    context = _rows(request, DOUBTS)
    words = doubts.unsettled_words(context["page"])
    rows = [(contact, words[contact.pk]) for contact in context["page"]]
    return render(request, "contacts/cleaning/doubts.html", context | {"rows": rows, "seen_through": seen_through})


@workspace_view(get=Role.VIEWER, post=Role.MARKETER)
@awaits_counts
def review_duplicates(request: WorkspaceRequest) -> HttpResponse:
    if request.method == "POST":
        return render(request, "contacts/cleaning/settled.html", _settle(request, PairForm(request.POST)))
    narrowing = _narrowing(request)
    start = _whole_number(request.GET.get("start", "")) or 0
    found = duplicates.on_list(duplicates.suspects.awaited(), narrowing["source"])
    pairs, count = duplicates.unsettled(found.value[start : start + PAIRS_ON_A_PAGE]), len(found.value)
    if start and start >= count:
        return redirect(request.path + narrowing["query"])
    link = f"{narrowing['query'] or '?'}&start="
    pager: Page[Contact] = Page(
        [],
        f"{link}{max(start - PAIRS_ON_A_PAGE, 0)}" if start else "",
        f"{link}{start + PAIRS_ON_A_PAGE}" if start + PAIRS_ON_A_PAGE < count else "",
    )
    context = {"queue": DUPLICATES, "actions": _actions(request, DUPLICATES), "count": count, "counted": found}
    return render(request, "contacts/cleaning/duplicates.html", narrowing | context | {"pairs": pairs, "page": pager})


def _decide(request: WorkspaceRequest, form: DecisionForm) -> None:
    if not form.is_valid():
        messages.error(request, "Tick the replies that you have read, then choose what they mean.")
        return
    chosen, is_opt_out = set(form.cleaned_data["contacts"]), form.cleaned_data["decision"] == "opt_out"
    if done := doubts.decide(
        chosen, request.actor, is_opt_out=is_opt_out, seen_through=form.cleaned_data["seen_through"]
    ):
        people = counted(done, "contact")
        messages.success(request, f"Opted out {people}." if is_opt_out else f"Lifted the pause for {people}.")
    if left := len(chosen) - done:
        messages.warning(request, f"Left {counted(left, 'contact')} alone: they wrote again, or a colleague decided.")


def _settle(request: WorkspaceRequest, form: PairForm) -> dict[str, Any]:
    if not form.is_valid():
        return {"problem": "Nothing was changed. Reload the page, then choose again."}
    one, other, decision = (form.cleaned_data[name] for name in ("one", "other", "decision"))
    try:
        if decision == "distinct":
            duplicates.mark_distinct(one, other, request.actor)
            return {}
        keep, drop = (one, other) if decision == "keep_one" else (other, one)
        return {"kept": duplicates.merge_pair(keep, drop, request.actor)}
    except Refusal as refusal:
        return {"problem": refusal.message}


def _card(queue: Queue, count: int, newest: list[int], people: dict[int, Contact]) -> dict[str, Any]:
    sample = [people[pk] for pk in newest if pk in people]
    is_reviewed = queue in (DOUBTS, DUPLICATES)
    return {"queue": queue, "count": count, "sample": sample, "is_reviewed": is_reviewed}


def _rows(request: WorkspaceRequest, queue: Queue) -> dict[str, Any]:
    narrowing = _narrowing(request)
    contacts = queue.contacts(narrowing["source"])
    page = paginate(request, contacts.select_related("standing", "put_forward"), MOST_DECIDED_AT_ONCE)
    context = narrowing | {"queue": queue, "actions": _actions(request, queue), "count": len(page), "page": page}
    if not page.is_whole:
        sizes = queue_sizes.latest(narrowing["source_id"])
        context |= {"counted": sizes, "count": max(len(page), sizes.value[queue.slug][0])}
    return context


def _actions(request: WorkspaceRequest, queue: Queue) -> list[Any]:
    return [action for action in queue.actions if Role(request.membership.role).includes(EFFECTS[action].role)]


def _queue(slug: str) -> Queue:
    if slug not in QUEUES:
        raise Http404
    return QUEUES[slug]


def _narrowing(request: WorkspaceRequest) -> dict[str, Any]:
    """A list that cannot be found must never widen an action to everyone."""
    asked = request.GET.get("source", "")
    source = get_object_or_404(Source, pk=_whole_number(asked)) if asked else None
    return {
        "source": source,
        "source_id": source and source.pk,
        "sources": Source.objects.order_by("name"),
        "query": f"?source={source.pk}" if source else "",
    }


def _whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 18 else None
