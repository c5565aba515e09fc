"""Every change to what a person has agreed to, each with its line in the ledger."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from contacts import standing as standings
from contacts.models import ConsentAction, ConsentRecord, Contact, Route, Standing
from crm.workspaces import audit
from crm.workspaces.audit import PRODUCT, Actor
from crm.workspaces.tenancy import lock_workspace


def record_opt_in(
    contact: Contact, source: str, *, route: Route, actor: Actor, at: datetime | None = None, evidence: str = ""
) -> None:
    """Note where they agreed. This never undoes an opt-out, and a dated opt-in is never replaced by a weaker one."""
    with lock_workspace():
        contact.refresh_from_db(fields=["opt_in_source", "opted_in_at", "declined_at"])
        latest = (
            ledger(contact)
            .filter(action__in=[ConsentAction.OPTED_IN, ConsentAction.DECLINED, ConsentAction.WITHDRAWN])
            .first()
        )
        if latest is None or (latest.source, latest.at, latest.evidence) != (source, at, evidence):
            _write(contact.digest, ConsentAction.OPTED_IN, route, at, actor, evidence, source)
        superseded_by = contact.opted_in_at or contact.declined_at
        if (at is None and contact.opt_in_source) or (at and superseded_by and at < superseded_by):
            return
        contact.opt_in_source, contact.opted_in_at, contact.declined_at = source, at, None
        contact.save(update_fields=["opt_in_source", "opted_in_at", "declined_at", "updated_at"])


def opt_out(digest: UUID, *, route: Route, at: datetime, actor: Actor = PRODUCT, evidence: str = "") -> None:
    """Stop marketing to an address, whether or not it is a contact's."""
    with _standing(digest) as standing:
        if not _write_once(digest, ConsentAction.OPTED_OUT, route, at, actor, evidence):
            return
        if standing.resumed_at and standing.resumed_at > at:
            return
        standing.review_since = None
        if standing.opted_out_at is None or at >= standing.opted_out_at:
            standing.opted_out_at, standing.opt_out_route = at, route


def resume(digest: UUID, *, route: Route, at: datetime, evidence: str = "") -> None:
    """The person's own later yes: the only thing that lifts an opt-out."""
    with _standing(digest) as standing:
        if not _write_once(digest, ConsentAction.RESUMED, route, at, PRODUCT, evidence):
            return
        standing.resumed_at = max(at, standing.resumed_at or at)
        if standing.opted_out_at and standing.opted_out_at <= at:
            standing.opted_out_at, standing.opt_out_route = None, ""
        if standing.review_since and standing.review_since <= at:
            standing.review_since = None


def doubt(digest: UUID, *, at: datetime, evidence: str) -> None:
    """Pause marketing until a person has read a reply that may be an opt-out."""
    with _standing(digest) as standing:
        if standing.opted_out_at or (standing.resumed_at and standing.resumed_at > at):
            return
        standing.review_since = max(at, standing.review_since or at)
        _write(digest, ConsentAction.DOUBTED, Route.REPLY, at, PRODUCT, evidence)


def staff_opt_out(contact: Contact, actor: Actor, *, route: Route = Route.STAFF, evidence: str = "") -> None:
    with lock_workspace():
        opt_out(contact.digest, route=route, at=timezone.now(), actor=actor, evidence=evidence)
        audit.record(actor, "contact.opted_out", f"Opted contact {contact.pk} out of marketing")


def clear_doubt(contact: Contact, actor: Actor) -> None:
    with _standing(contact.digest) as standing:
        if standing.review_since:
            standing.review_since = None
            _write(contact.digest, ConsentAction.CLEARED, Route.STAFF, timezone.now(), actor)
            audit.record(actor, "contact.reviewed", f"Read contact {contact.pk}'s reply as not an opt-out")


def set_blocked(contact: Contact, actor: Actor, *, blocked: bool, route: Route = Route.STAFF) -> None:
    """Stop, or allow again, messages of every kind."""
    with _standing(contact.digest) as standing:
        if bool(standing.blocked_at) == blocked:
            return
        now = timezone.now()
        standing.blocked_at = now if blocked else None
        action = ConsentAction.BLOCKED if blocked else ConsentAction.UNBLOCKED
        _write(contact.digest, action, route, now, actor)
        audit.record(actor, f"contact.{action}", f"{action.label} contact {contact.pk}")


def ledger(contact: Contact) -> QuerySet[ConsentRecord]:
    return ConsentRecord.objects.filter(digest__in=standings.digests_of(contact)).order_by("-pk")


@contextmanager
def _standing(digest: UUID) -> Iterator[Standing]:
    with lock_workspace(), standings.changing([digest]) as changed:
        yield changed[digest]


def _write(
    digest: UUID,
    action: ConsentAction,
    route: Route,
    at: datetime | None,
    actor: Actor,
    evidence: str = "",
    source: str = "",
) -> None:
    ConsentRecord.objects.create(
        digest=digest, action=action, route=route, at=at, source=source, evidence=evidence, recorded_by=actor.label
    )


def _write_once(digest: UUID, action: ConsentAction, route: Route, at: datetime, actor: Actor, evidence: str) -> bool:
    """False for a repeat. Preference webhooks carry no id, so only the ledger can tell that Meta sent one again."""
    if route == Route.PREFERENCES and ConsentRecord.objects.filter(digest=digest, action=action, route=route, at=at):
        return False
    _write(digest, action, route, at, actor, evidence)
    return True
