"""Who a campaign is for: the union of its lists and tags, or everyone."""

from collections.abc import Mapping, Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from contacts.models import Contact, Source, SourceMember
from crm.errors import Refusal

Audience = Mapping[str, Sequence[str]]


def checked(audience: Audience) -> dict[str, list[str]]:
    parts = {part: list(dict.fromkeys(names)) for part, names in audience.items() if names}
    # A caller whose list of tags came out empty must not reach everyone by accident.
    if audience and not parts:
        raise Refusal("The audience names no list or tag. Name one, or give {} for everyone.", field="audience")
    known = set(_sources(parts).values_list("name", flat=True))
    if unknown := [name for name in parts.get("sources", []) if name not in known]:
        raise Refusal(
            f"There is no list called “{unknown[0]}”. Check the name, or import it first.", field="audience.sources"
        )
    return parts


def members(audience: Audience) -> QuerySet[Contact]:
    chosen = Q()
    if audience.get("sources"):
        chosen |= Q(Exists(_memberships().filter(source__in=_sources(audience))))
    if tags := audience.get("tags"):
        chosen |= Q(tags__overlap=tags)
    return Contact.objects.filter(chosen)


def source_of_member(audience: Audience) -> Coalesce | Subquery:
    """Of the lists that put them in the audience, the one that they joined first; else their first list of all."""
    earliest = _memberships().order_by("pk").values("source")
    if not audience.get("sources"):
        return Subquery(earliest[:1])
    return Coalesce(Subquery(earliest.filter(source__in=_sources(audience))[:1]), Subquery(earliest[:1]))


def describe(audience: Audience) -> str:
    parts = [*audience.get("sources", []), *(f"tagged {tag}" for tag in audience.get("tags", []))]
    return ", ".join(parts) or "Everyone"


def _sources(audience: Audience) -> QuerySet[Source]:
    return Source.objects.filter(name__in=audience.get("sources", []))


def _memberships() -> QuerySet[SourceMember]:
    return SourceMember.objects.filter(contact=OuterRef("pk"))
