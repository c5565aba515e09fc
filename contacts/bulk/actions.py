"""What each bulk action does to one step's contacts. All run under lock_workspace(), and return the ids changed."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import F, Func, QuerySet, Value
from django.utils import timezone

from contacts import consent, erasing
from contacts.bulk.models import BulkAction, BulkJob
from contacts.events import announce_tags_in_bulk
from contacts.models import ConsentRecord, Contact, Route
from contacts.tags import MAX_TAGS
from crm.text import counted
from crm.workspaces.audit import Actor
from crm.workspaces.models import Role


@dataclass(frozen=True)
class Effect:
    apply: Callable[[QuerySet[Contact], BulkJob], list[int]]
    role: Role
    # Each has a place for {people}, and perhaps for {tag}.
    order: str
    report: str
    meaning: str
    step_size: int = 1000

    @property
    def is_final(self) -> bool:
        return self.role == Role.ADMIN


def order_of(action: str, count: int, tag: str = "") -> str:
    return EFFECTS[action].order.format(people=counted(count, "contact"), tag=tag)


def report_of(action: str, count: int, tag: str = "") -> str:
    return EFFECTS[action].report.format(people=counted(count, "contact"), tag=tag)


def undo_retiring(contacts: QuerySet[Contact], job: BulkJob) -> list[int]:
    """Whoever came back and was retired again since belongs to the later job."""
    return _update(contacts.filter(retired_at=job.created_at), retired_at=None)


def _add_tag(contacts: QuerySet[Contact], job: BulkJob) -> list[int]:
    lacking = contacts.filter(tags__len__lt=MAX_TAGS).exclude(tags__contains=[job.tag])
    ids = _update(lacking, tags=Func(F("tags"), Value(job.tag), function="array_append"))
    announce_tags_in_bulk(dict.fromkeys(ids, (job.tag,)))
    return ids


def _remove_tag(contacts: QuerySet[Contact], job: BulkJob) -> list[int]:
    tagged = contacts.filter(tags__contains=[job.tag])
    return _update(tagged, tags=Func(F("tags"), Value(job.tag), function="array_remove"))


def _retire(contacts: QuerySet[Contact], job: BulkJob) -> list[int]:
    silent = contacts.filter(retired_at=None).exclude(last_replied_at__gt=job.created_at)
    return _update(silent, retired_at=job.created_at)


def _bring_back(contacts: QuerySet[Contact], job: BulkJob) -> list[int]:
    return _update(contacts.exclude(retired_at=None), retired_at=None)


def _opt_out(contacts: QuerySet[Contact], job: BulkJob) -> list[int]:
    ids = dict(contacts.values_list("digest", "pk"))
    lines = ConsentRecord.unscoped.filter(digest__in=ids)
    latest = max(lines.values_list("pk", flat=True), default=0)
    evidence = dict.fromkeys(ids, f"In bulk: {job.description}")
    consent.opt_out_many(evidence, route=Route.STAFF, at=job.created_at, actor=Actor(job.requested_by))
    return [ids[digest] for digest in lines.filter(pk__gt=latest).values_list("digest", flat=True)]


def _delete(contacts: QuerySet[Contact], job: BulkJob) -> list[int]:
    ids = list(contacts.values_list("pk", flat=True))
    erasing.erase_step(contacts)
    return ids


def _update(contacts: QuerySet[Contact], **values: object) -> list[int]:
    ids = list(contacts.values_list("pk", flat=True))
    Contact.unscoped.filter(pk__in=ids).update(**values, updated_at=timezone.now())
    return ids


EFFECTS: dict[str, Effect] = {
    BulkAction.ADD_TAG: Effect(
        _add_tag, Role.MARKETER, "Add “{tag}” to {people}", "Added “{tag}” to {people}", "Their other tags stay."
    ),
    BulkAction.REMOVE_TAG: Effect(
        _remove_tag,
        Role.MARKETER,
        "Remove “{tag}” from {people}",
        "Removed “{tag}” from {people}",
        "Their other tags stay.",
    ),
    BulkAction.RETIRE: Effect(
        _retire,
        Role.MARKETER,
        "Retire {people}",
        "Retired {people}",
        "They get no more marketing, but still get order updates. You can undo it, and a message from them does too.",
    ),
    BulkAction.BRING_BACK: Effect(
        _bring_back,
        Role.MARKETER,
        "Bring back {people}",
        "Brought back {people}",
        "Those who are retired can get marketing again. Opt-outs still hold.",
    ),
    BulkAction.OPT_OUT: Effect(
        _opt_out,
        Role.ADMIN,
        "Opt out {people}",
        "Opted out {people}",
        "They get no more marketing. You cannot undo it: only they can, by opting in again.",
        step_size=500,
    ),
    BulkAction.DELETE: Effect(
        _delete,
        Role.ADMIN,
        "Delete {people}",
        "Deleted {people}",
        "Their details and messages are erased for good. Opt-outs still hold if they are imported again.",
        step_size=200,
    ),
}
