"""Who a campaign is for: the union of its parts, or everyone, less its exclusions."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from campaigns import doubts
from campaigns.models import Campaign
from campaigns.responses import FOLLOW_UPS
from campaigns.segments.models import Segment
from campaigns.segments.saving import tree_of
from campaigns.segments.tree import Group
from contacts.models import Contact, Source, SourceMember
from crm.errors import Refusal
from crm.whatsapp.models import Template
from deliveries.outcomes import latest_attempts

# {"sources": [names], "tags": [tags], "segment": id, "segments": [ids], "follow_up": {"campaign": id, "who"},
#  "exclude": {"sources", "tags", "segments", "groups": [of doubts.GROUPS], "templates": [ids, had in the past week]}}
Audience = Mapping[str, Any]

MOST_SEGMENTS = 20
_ID = re.compile("[1-9][0-9]{0,17}")


def checked(audience: Audience) -> dict[str, Any]:
    parts = _tidied(audience)
    # A caller whose list of tags came out empty must not reach everyone by accident.
    if audience.keys() - {"exclude"} and not parts.keys() - {"exclude"}:
        raise Refusal(
            "The audience names no list or tag, and no segment. Name one, or give {} for everyone.", field="audience"
        )
    _check_lists(parts, "audience.sources")
    check_still_there(parts)
    return parts


def check_still_there(audience: Audience) -> None:
    """Refuses if a segment, an excluded list or the campaign that it follows up has gone."""
    for pk in segment_ids(audience):
        _tree(pk, "audience.segment" if pk == audience.get("segment") else "audience.segments")
    if "follow_up" in audience:
        _followed(audience)
    _excluded(audience, timezone.now())


def members(audience: Audience, now: datetime | None = None) -> QuerySet[Contact]:
    """A segment's "last 30 days" count back from `now`."""
    now = now or timezone.now()
    # Not none(), which has no SQL to queue from.
    nobody = Q(pk=0)
    people = Contact.objects.filter(_named(audience) | _chosen(audience, now) or nobody)
    if not audience.keys() - {"exclude"}:
        people = Contact.objects.all()
    try:
        excluded = _excluded(audience, now)
    except Refusal:
        # We cannot tell who was meant to be spared, so everyone is.
        return people.filter(nobody)
    # Not exclude(), which would also drop those for whom a segment's condition is null.
    return people.filter(Case(When(excluded, then=False), default=True)) if excluded else people


def without(audience: Audience, part: str, *values: object) -> dict[str, Any]:
    """With some more exclusions."""
    excluded = audience.get("exclude", {})
    return {**audience, "exclude": {**excluded, part: [*excluded.get(part, []), *map(str, values)]}}


def source_of_member(audience: Audience) -> Subquery:
    return Subquery(lists_of_member(audience).values("source")[:1])


def lists_of_member(audience: Audience) -> QuerySet[SourceMember]:
    """Those that put them in the audience before any others, and each kind in the order in which they joined."""
    names = list(audience.get("sources", []))
    for pk in segment_ids(audience):
        with suppress(Refusal):
            names += _tree(pk).lists()
    if not names:
        return _memberships().order_by("pk")
    named = Source.objects.filter(name__in=names)
    return _memberships().order_by(Case(When(source__in=named, then=0), default=1), "pk")


def describe(audience: Audience) -> str:
    parts, excluded = _in_words(audience), audience.get("exclude", {})
    with suppress(Refusal):
        parts += [describe_follow_up(audience)] if "follow_up" in audience else []
    titles = doubts.doubtful_groups(timezone.now())
    spared = [*_in_words(excluded), *(f"“{titles[name][0]}”" for name in excluded.get("groups", []))]
    spared += ["those who had it in the past week"] if excluded.get("templates") else []
    who = ", ".join(parts) or ("Nobody" if "follow_up" in audience else "Everyone")
    return f"{who}, except {', '.join(spared)}" if spared else who


def describe_follow_up(audience: Audience) -> str:
    campaign = _followed(audience)
    return f"those who {FOLLOW_UPS[audience['follow_up']['who']][0]} “{campaign.name}”"


def segment_ids(parts: Audience) -> list[str]:
    return [str(pk) for pk in (parts.get("segment"), *parts.get("segments", [])) if pk]


def _tidied(parts: Audience) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for part, given in parts.items():
        if isinstance(given, Mapping):
            tidy[part] = _tidied(given)
        elif isinstance(given, list | tuple):
            tidy[part] = list(dict.fromkeys(map(str, given)))
        elif given:
            tidy[part] = str(given)
    if len(segment_ids(tidy)) > MOST_SEGMENTS:
        raise Refusal(f"Choose at most {MOST_SEGMENTS} segments, or make one that joins them.", field="audience")
    return {part: given for part, given in tidy.items() if given}


def _named(parts: Audience) -> Q:
    named = Q(tags__overlap=parts["tags"]) if parts.get("tags") else Q()
    if names := parts.get("sources"):
        named |= Q(Exists(_memberships().filter(source__in=Source.objects.filter(name__in=names))))
    return named


def _chosen(audience: Audience, now: datetime) -> Q:
    """A segment or campaign that is missing, or that needs editing, adds nobody."""
    chosen = Q()
    for pk in segment_ids(audience):
        with suppress(Refusal):
            chosen |= _tree(pk).as_q(now)
    if "follow_up" in audience:
        with suppress(Refusal):
            theirs = latest_attempts().filter(contact=OuterRef("pk"), batch=_followed(audience).batch_id)
            chosen |= Q(Exists(theirs.filter(FOLLOW_UPS[audience["follow_up"]["who"]][1])))
    return chosen


def _excluded(audience: Audience, now: datetime) -> Q:
    parts, field = audience.get("exclude", {}), "audience.exclude"
    _check_lists(parts, field)
    excluded = _named(parts)
    for pk in segment_ids(parts):
        excluded |= _tree(pk, field).as_q(now)
    for name in parts.get("groups", []):
        if name not in doubts.GROUPS:
            raise Refusal(f"The groups that can be left out are {', '.join(doubts.GROUPS)}.", field=field)
        excluded |= doubts.doubtful_groups(now)[name][1]
    if ids := parts.get("templates"):
        if not all(map(_ID.fullmatch, ids)) or Template.objects.filter(pk__in=ids).count() < len(ids):
            raise Refusal("This workspace has no template with that id. Check who is left out.", field=field)
        excluded |= doubts.had_lately(ids, now)
    return excluded


def _check_lists(parts: Audience, field: str) -> None:
    names = parts.get("sources", [])
    known = set(Source.objects.filter(name__in=names).values_list("name", flat=True))
    if unknown := [name for name in names if name not in known]:
        raise Refusal(f"There is no list called “{unknown[0]}”. Check the name, or import it first.", field=field)


def _in_words(parts: Audience) -> list[str]:
    segments = [str(_segment(pk) or "A segment that has been deleted") for pk in segment_ids(parts)]
    return [*segments, *parts.get("sources", []), *(f"tagged {tag}" for tag in parts.get("tags", []))]


def _followed(audience: Audience) -> Campaign:
    pk, who = str(audience["follow_up"].get("campaign")), audience["follow_up"].get("who")
    campaign = Campaign.objects.exclude(started_at=None).filter(pk=pk).first() if _ID.fullmatch(pk) else None
    if campaign is None or who not in FOLLOW_UPS:
        raise Refusal("Only a campaign that has started can be followed up.", field="audience.follow_up")
    return campaign


def _segment(pk: str) -> Segment | None:
    return Segment.objects.filter(pk=pk).first() if _ID.fullmatch(pk) else None


def _tree(pk: str, field: str = "") -> Group:
    segment = _segment(pk)
    if segment is None:
        raise Refusal("This workspace has no segment with that id. Choose another.", field=field)
    try:
        return tree_of(segment)
    except Refusal as problem:
        raise Refusal(problem.message, field=field) from None


def _memberships() -> QuerySet[SourceMember]:
    return SourceMember.objects.filter(contact=OuterRef("pk"))
