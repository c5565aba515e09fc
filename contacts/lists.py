"""Who is on a list."""

from django.db.models import Q, QuerySet, Subquery

from contacts.models import SourceMember


def is_among(members: QuerySet[SourceMember]) -> Q:
    """The upper bound lets a page of an old list start there, and not at the workspace's newest contact."""
    ids = members.values("contact")
    return Q(pk__in=ids, pk__lte=Subquery(ids.order_by("-contact_id")[:1]))
