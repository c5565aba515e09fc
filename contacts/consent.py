"""Every change to what a person has agreed to, each with its line in the ledger."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from contacts import identity, registry
from contacts import standing as standings
from contacts.events import announce_consent
from contacts.importing import bulk
from contacts.models import ConsentAction, ConsentRecord, Contact, Route, Standing
from crm.text import counted
from crm.workspaces import audit
from crm.workspaces.audit import PRODUCT, Actor
from crm.workspaces.tenancy import lock_workspace

_ANSWERS = [ConsentAction.OPTED_IN, ConsentAction.DECLINED, ConsentAction.WITHDRAWN]
# Each given digest with every address of its person. Digests differ between workspaces.
_STILL_TO_OPT_OUT = """
    SELECT given.digest, address.digest::text
    FROM unnest(%s::uuid[]) AS given(digest)
    LEFT JOIN contacts_standing standing USING (digest)
    LEFT JOIN contacts_contact contact USING (digest)
    LEFT JOIN contacts_alias alias USING (digest)
    CROSS JOIN LATERAL (
        SELECT given.digest
        UNION ALL SELECT digest FROM contacts_contact WHERE id = alias.contact_id
        UNION ALL SELECT digest FROM contacts_alias WHERE contact_id = coalesce(contact.id, alias.contact_id)
    ) AS address(digest)
    WHERE (standing.opted_out_at IS NULL OR standing.opt_out_route = %s)
        AND (standing.resumed_at IS NULL OR standing.resumed_at <= %s)
"""
_TAKE_THE_OPT_OUT = """
    (digest) DO UPDATE
    SET opted_out_at = excluded.opted_out_at, opt_out_route = excluded.opt_out_route, review_since = NULL
"""


def record_opt_in(
    contact: Contact,
    source: str,
    *,
    route: Route,
    actor: Actor,
    at: datetime | None = None,
    evidence: str = "",
    about: str = "",
) -> None:
    """Note where they agreed. This never undoes an opt-out, and a dated opt-in is never replaced by a weaker one."""
    with lock_workspace():
        contact.refresh_from_db(fields=["opt_in_source", "opted_in_at", "declined_at"])
        latest = ledger(contact).filter(action__in=_ANSWERS).first()
        if latest is None or (latest.source, latest.at, latest.evidence) != (source, at, evidence):
            _write(contact.digest, ConsentAction.OPTED_IN, route, at, actor, evidence, source, about)
        superseded_by = contact.opted_in_at or contact.declined_at
        if (at is None and contact.opt_in_source) or (at and superseded_by and at < superseded_by):
            return
        contact.opt_in_source, contact.opted_in_at, contact.declined_at = source, at, None
        contact.save(update_fields=["opt_in_source", "opted_in_at", "declined_at", "updated_at"])


def record_no(contact: Contact, *, route: Route, at: datetime, evidence: str, about: str) -> None:
    """They were asked, and said no. It takes back an earlier opt-in, and a later one of their own replaces it."""
    with lock_workspace():
        contact.refresh_from_db(fields=["opted_in_at", "declined_at"])
        _write(contact.digest, ConsentAction.DECLINED, route, at, PRODUCT, evidence, about=about)
        if (contact.opted_in_at or contact.declined_at or at) <= at:
            contact.opt_in_source, contact.opted_in_at, contact.declined_at = "", None, at
            contact.save(update_fields=["opt_in_source", "opted_in_at", "declined_at", "updated_at"])


def withdraw_opt_in(contact: Contact, *, route: Route, about: str, why: str) -> None:
    """If their opt-in is the dated one that was recorded with this `about`, put back the answer from before it."""
    with lock_workspace():
        contact.refresh_from_db(fields=["opt_in_source", "opted_in_at"])
        answers = ledger(contact).filter(action__in=_ANSWERS)
        given = answers.filter(route=route, about=about, source=contact.opt_in_source, at=contact.opted_in_at)
        if not (contact.opted_in_at and given.exists()):
            return
        _write(contact.digest, ConsentAction.WITHDRAWN, route, timezone.now(), PRODUCT, why, about=about)
        others = list(answers.exclude(route=route, about=about))
        said_no = max((no.at or no.recorded_at for no in others if no.action == ConsentAction.DECLINED), default=None)
        last = others[0] if others and others[0].action == ConsentAction.OPTED_IN else None
        if last and last.source and (said_no is None or (last.at and last.at > said_no)):
            contact.opt_in_source, contact.opted_in_at, contact.declined_at = last.source, last.at, None
        else:
            contact.opt_in_source, contact.opted_in_at, contact.declined_at = "", None, said_no
        contact.save(update_fields=["opt_in_source", "opted_in_at", "declined_at", "updated_at"])


def opt_out(
    digest: UUID,
    *,
    route: Route,
    at: datetime,
    actor: Actor = PRODUCT,
    evidence: str = "",
    about: str = "",
    address: str = "",
) -> bool:
    """Stop marketing to an address, whether or not it is a contact's. True if it was not stopped before.

    The ledger keeps only the digest. Give the `address` too if webhooks may name somebody who is no contact.
    """
    with _standing(digest) as standing:
        is_outdated = bool(standing.resumed_at and standing.resumed_at > at)
        # A second stop within one second looks like a repeat, so it is only taken for one when that changes nothing.
        if (standing.opted_out_at or is_outdated) and _is_repeat(digest, ConsentAction.OPTED_OUT, route, at, about):
            return False
        _write(digest, ConsentAction.OPTED_OUT, route, at, actor, evidence, about=about, address=address)
        if is_outdated:
            return False
        is_news = standing.opted_out_at is None
        _note_opt_out(standing, route, at)
        return is_news


def opt_out_many(evidence: Mapping[UUID, str], *, route: Route, at: datetime, actor: Actor, about: str = "") -> None:
    """`opt_out` for a few thousand digests, leaving as they are those who have opted out. Needs lock_workspace()."""
    addresses = bulk.select(_STILL_TO_OPT_OUT, bulk.array([digest.hex for digest in evidence]), Route.META_ERROR, at)
    lines = [{"digest": given.hex, "evidence": evidence[given]} for given in {given for given, _ in addresses}]
    shared = {"action": ConsentAction.OPTED_OUT, "route": route, "at": at, "about": about, "recorded_by": actor.label}
    announce_consent(bulk.insert(ConsentRecord, lines, on_conflict="", returning="id, action", **shared), in_bulk=True)
    rows = [{"digest": digest} for digest in {digest for _, digest in addresses}]
    bulk.insert(Standing, rows, on_conflict=_TAKE_THE_OPT_OUT, opted_out_at=at, opt_out_route=route)
    _tell_the_apps_above(list({given for given, _ in addresses}))


def opt_out_address(address: str, actor: Actor, *, route: Route, evidence: str = "") -> None:
    with lock_workspace():
        digest = identity.digest_of(address)
        opt_out(digest, route=route, at=timezone.now(), actor=actor, evidence=evidence, address=address)
        audit.record(actor, "number.opted_out", "Opted a number out of marketing")


def resume(digest: UUID, *, route: Route, at: datetime, evidence: str = "", about: str = "") -> None:
    """The person's own later yes: the only thing that lifts a firm opt-out."""
    with _standing(digest) as standing:
        if _is_repeat(digest, ConsentAction.RESUMED, route, at, about):
            return
        _write(digest, ConsentAction.RESUMED, route, at, PRODUCT, evidence, about=about)
        standing.resumed_at = max(at, standing.resumed_at or at)
        if standing.opted_out_at and standing.opted_out_at <= at:
            standing.opted_out_at, standing.opt_out_route = None, ""
            # This yes may have reached us late, after a no that the earlier opt-out had made needless.
            later = ConsentRecord.objects.filter(digest__in=standings.addresses_of(digest), at__gt=at)
            for line in later.filter(action=ConsentAction.OPTED_OUT):
                _note_opt_out(standing, Route(line.route), line.at or at)
        if standing.review_since and standing.review_since <= at:
            standing.review_since = None


def lapse(digests: list[UUID], *, days: int, now: datetime) -> bool:
    """End these people's opt-outs where a 131050 that old is all there is. True if any standing was looked at."""
    with lock_workspace(), standings.changing(digests) as changed:
        for digest, standing in changed.items():
            since = standing.opted_out_at
            if since and not standing.is_firmly_opted_out and since <= now - timedelta(days=days):
                standing.opted_out_at, standing.opt_out_route = None, ""
                about = f"Error 131050 alone, after {counted(days, 'day')}"
                _write(digest, ConsentAction.LAPSED, Route.SETTING, now, PRODUCT, about=about)
    return bool(digests)


def doubt(digest: UUID, *, at: datetime, evidence: str, about: str = "") -> None:
    """Pause marketing until a person has read a reply that may be an opt-out."""
    with _standing(digest) as standing:
        if standing.is_firmly_opted_out or (standing.resumed_at and standing.resumed_at > at):
            return
        standing.review_since = max(at, standing.review_since or at)
        _write(digest, ConsentAction.DOUBTED, Route.REPLY, at, PRODUCT, evidence, about=about)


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


def ledger_at(address: str) -> QuerySet[ConsentRecord]:
    """The ledger of whoever has this address, contact or not."""
    return ConsentRecord.objects.filter(digest__in=standings.addresses_of(identity.digest_of(address))).order_by("-pk")


def _note_opt_out(standing: Standing, route: Route, at: datetime) -> None:
    """A 131050 may lapse, so it never takes the place of another opt-out, and never settles a doubtful reply."""
    is_firm = route != Route.META_ERROR
    if is_firm:
        standing.review_since = None
    if standing.opted_out_at is None or (is_firm, at) >= (standing.is_firmly_opted_out, standing.opted_out_at):
        standing.opted_out_at, standing.opt_out_route = at, route


@contextmanager
def _standing(digest: UUID) -> Iterator[Standing]:
    with lock_workspace():
        with standings.changing([digest]) as changed:
            standing = changed[digest]
            before = bool(standing.opted_out_at), bool(standing.blocked_at)
            yield standing
        if bool(standing.opted_out_at) > before[0] or bool(standing.blocked_at) > before[1]:
            _tell_the_apps_above([digest])


def _tell_the_apps_above(opted_out: list[UUID]) -> None:
    for step in registry.opt_out_steps:
        step(opted_out)


def _write(
    digest: UUID,
    action: ConsentAction,
    route: Route,
    at: datetime | None,
    actor: Actor,
    evidence: str = "",
    source: str = "",
    about: str = "",
    address: str = "",
) -> None:
    line = ConsentRecord.objects.create(
        digest=digest,
        action=action,
        route=route,
        at=at,
        source=source,
        evidence=evidence,
        about=about,
        recorded_by=actor.label,
    )
    addresses = {str(digest): address} if address else None
    announce_consent([(line.pk, action)], in_bulk=route in (Route.IMPORT, Route.LIST), addresses=addresses)


def _is_repeat(digest: UUID, action: ConsentAction, route: Route, at: datetime, about: str) -> bool:
    """Preference webhooks carry no id, and a 131050 can reach us by two ways, so only the ledger can tell."""
    same = ConsentRecord.objects.filter(digest=digest, action=action, route=route)
    if route == Route.PREFERENCES and about:
        return same.filter(about=about).exists()
    return route in (Route.PREFERENCES, Route.META_ERROR) and same.filter(at=at).exists()
