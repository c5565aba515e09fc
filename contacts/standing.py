"""Reading and writing a person's standing at all of their addresses. Call these under lock_workspace()."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings

from contacts.models import Alias, Contact, Standing
from crm.bulk import by_key
from crm.workspaces.tenancy import current_workspace

SECOND_CAP_WINDOW = timedelta(days=7)
SECOND_CAP_REST = timedelta(days=7)

_TIMES = ["blocked_at", "opted_out_at", "resumed_at", "review_since", "unreachable_at", "capped_at", "capped_until"]
_FACTS = [*_TIMES, "opt_out_route", "caps_in_a_row"]


def digests_of(contact: Contact) -> list[UUID]:
    return [contact.digest, *contact.aliases.values_list("digest", flat=True)]


def addresses_of(digest: UUID) -> frozenset[UUID]:
    """Every digest of the person who has this one."""
    return _addresses_by_person({digest})[digest]


@contextmanager
def changing(digests: Iterable[UUID]) -> Iterator[dict[UUID, Standing]]:
    """The standing behind each digest, to change in place. It is then saved at every address of that person."""
    people = _addresses_by_person(set(digests))
    every_digest = {digest for addresses in people.values() for digest in addresses}
    stored = {row.digest: row for row in Standing.objects.filter(digest__in=every_digest)}
    standings = {
        addresses: _strictest([stored[digest] for digest in addresses if digest in stored])
        for addresses in set(people.values())
    }
    yield {digest: standings[addresses] for digest, addresses in people.items()}
    workspace = current_workspace()
    rows = [
        Standing(workspace=workspace, digest=digest, **{fact: getattr(standing, fact) for fact in _FACTS})
        for addresses, standing in standings.items()
        for digest in addresses
        if digest in stored or any(getattr(standing, time) for time in _TIMES)
    ]
    Standing.objects.bulk_create(rows, update_conflicts=True, unique_fields=["digest"], update_fields=_FACTS)


def level(digests: Iterable[UUID]) -> None:
    """After these people gained an address: give all of each one's addresses the strictest standing among them."""
    with changing(digests):
        pass


def note_cap(standing: Standing, at: datetime) -> None:
    """Meta answered 131049: hold marketing, and for a week if it is the second time within one."""
    rest = timedelta(hours=settings.MARKETING_CAP_SUPPRESSION_HOURS)
    if standing.capped_at and abs(at - standing.capped_at) <= SECOND_CAP_WINDOW:
        rest = max(rest, SECOND_CAP_REST)
    standing.caps_in_a_row += 1
    standing.capped_at = max(at, standing.capped_at or at)
    until = standing.capped_at + rest
    standing.capped_until = max(until, standing.capped_until or until)


def end_runs_of_caps(digests: Iterable[UUID]) -> None:
    """A marketing message has reached these people."""
    capped = by_key(Standing).filter(digest__any=list(digests), caps_in_a_row__gt=0).values_list("digest", flat=True)
    if capped:
        with changing(capped) as standings:
            for standing in standings.values():
                standing.caps_in_a_row = 0


def note_unreachable(standing: Standing, at: datetime) -> None:
    standing.unreachable_at = max(at, standing.unreachable_at or at)


def _addresses_by_person(digests: set[UUID]) -> dict[UUID, frozenset[UUID]]:
    owner = dict(Contact.objects.filter(digest__in=digests).values_list("digest", "pk"))
    owner.update(Alias.objects.filter(digest__in=digests - set(owner)).values_list("digest", "contact_id"))
    addresses: dict[int, set[UUID]] = {}
    for pk, main, alias in Contact.objects.filter(pk__in=owner.values()).values_list("pk", "digest", "aliases__digest"):
        addresses.setdefault(pk, {main}).add(alias or main)
    return {digest: frozenset(addresses[owner[digest]] if digest in owner else {digest}) for digest in digests}


def _strictest(rows: list[Standing]) -> Standing:
    result = Standing()
    for time in _TIMES:
        setattr(result, time, max(filter(None, (getattr(row, time) for row in rows)), default=None))
    if opted_out := [row for row in rows if row.opted_out_at]:
        firmest = max(opted_out, key=lambda row: (row.is_firmly_opted_out, row.opted_out_at))
        result.opted_out_at, result.opt_out_route = firmest.opted_out_at, firmest.opt_out_route
    result.caps_in_a_row = max((row.caps_in_a_row for row in rows), default=0)
    return result
