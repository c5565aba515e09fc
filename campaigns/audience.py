"""Who a campaign is for: the union of its lists, its tags and its segment, or everyone."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns.segments.models import Segment
from campaigns.segments.saving import tree_of
from campaigns.segments.tree import Group
from contacts.models import Contact, Source, SourceMember
from crm.errors import Refusal

# {"sources": [names], "tags": [tags], "segment": id}
Audience = Mapping[str, Any]


def checked(audience: Audience) -> dict[str, Any]:
    parts: dict[str, Any] = {
        part: str(given) if part == "segment" else list(dict.fromkeys(given))
        for part, given in audience.items()
        if given
    }
    # A caller whose list of tags came out empty must not reach everyone by accident.
    if audience and not parts:
        raise Refusal(
            "The audience names no list or tag, and no segment. Name one, or give {} for everyone.", field="audience"
        )
    names = parts.get("sources", [])
    known = set(Source.objects.filter(name__in=names).values_list("name", flat=True))
    if unknown := [name for name in names if name not in known]:
        raise Refusal(
            f"There is no list called “{unknown[0]}”. Check the name, or import it first.", field="audience.sources"
        )
    check_segment(parts)
    return parts


def check_segment(audience: Audience) -> None:
    if audience.get("segment"):
        _tree(audience)


def members(audience: Audience, now: datetime | None = None) -> QuerySet[Contact]:
    """A segment's "last 30 days" count back from `now`."""
    if not audience:
        return Contact.objects.all()
    chosen = Q()
    if names := audience.get("sources"):
        chosen |= Q(Exists(_memberships().filter(source__in=Source.objects.filter(name__in=names))))
    if tags := audience.get("tags"):
        chosen |= Q(tags__overlap=tags)
    # A segment that is missing, or that needs editing, adds nobody.
    with suppress(Refusal):
        chosen |= _tree(audience).as_q(now or timezone.now())
    # Not none(), which has no SQL to queue from.
    return Contact.objects.filter(chosen or Q(pk=0))


def source_of_member(audience: Audience) -> Coalesce | Subquery:
    """Of the lists that put them in the audience, the one that they joined first; else their first list of all."""
    earliest = _memberships().order_by("pk").values("source")
    names = list(audience.get("sources", []))
    with suppress(Refusal):
        names += _tree(audience).lists()
    if not names:
        return Subquery(earliest[:1])
    matched = earliest.filter(source__in=Source.objects.filter(name__in=names))
    return Coalesce(Subquery(matched[:1]), Subquery(earliest[:1]))


def describe(audience: Audience) -> str:
    parts = [*audience.get("sources", []), *(f"tagged {tag}" for tag in audience.get("tags", []))]
    if audience.get("segment"):
        segment = _segment(audience)
        parts.insert(0, segment.name if segment else "A segment that has been deleted")
    return ", ".join(parts) or "Everyone"


def _segment(audience: Audience) -> Segment | None:
    pk = str(audience.get("segment"))
    return Segment.objects.filter(pk=pk).first() if re.fullmatch("[1-9][0-9]{0,17}", pk) else None


def _tree(audience: Audience) -> Group:
    segment = _segment(audience)
    if segment is None:
        raise Refusal("This workspace has no segment with that id. Choose another.", field="audience.segment")
    try:
        return tree_of(segment)
    except Refusal as problem:
        raise Refusal(problem.message, field="audience.segment") from None


def _memberships() -> QuerySet[SourceMember]:
    return SourceMember.objects.filter(contact=OuterRef("pk"))
