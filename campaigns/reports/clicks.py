"""The public end of a tracked link."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crm.links import TRACKED_EXAMPLE
from crm.workspaces.tenancy import in_workspace
from deliveries import tracked_links

# Cubot makes phones. WhatsApp's own browser, unlike its previewer, does not put "WhatsApp/" first.
_ROBOT = re.compile(
    r"(?<!cu)bot\b|crawl|spider|preview|scanner|externalhit|externalagent|externalfetcher|compatible;|https?://|google-",
    re.IGNORECASE,
)


@require_safe
@never_cache
def follow(request: HttpRequest, token: str) -> HttpResponse:
    found = tracked_links.find(token)
    if found is None:
        # Meta's reviewers open the example that a template gives.
        is_example = token == TRACKED_EXAMPLE
        return render(
            request, "campaigns/reports/no_link.html", {"is_example": is_example}, status=200 if is_example else 404
        )
    delivery, address = found
    if _is_a_person(request):
        with in_workspace(delivery.workspace):
            tracked_links.note_click(delivery, timezone.now())
    return HttpResponseRedirect(address, headers={"X-Robots-Tag": "noindex"})


def _is_a_person(request: HttpRequest) -> bool:
    agent = request.headers.get("User-Agent", "")
    looks_ahead = any(name in request.headers for name in ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz"))
    is_browser = agent.startswith(("Mozilla/", "Opera/")) and not _ROBOT.search(agent)
    return request.method == "GET" and is_browser and not looks_ahead
