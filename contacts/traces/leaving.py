"""Noting who has been erased, and recognising them afterwards."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from uuid import UUID

from celery import signature
from django.db.models import Max, QuerySet

from contacts.identity import digest_of
from contacts.importing import bulk
from contacts.importing.models import Import
from contacts.models import Alias, Contact
from contacts.traces.models import Trace
from crm.wakeups import wake

# Meta repeats a webhook for up to seven days.
TRACES_KEPT = timedelta(days=8)
_ERASED_SINCE_UPLOAD = f"SELECT digest FROM contacts_trace WHERE digest = {bulk.ANY_DIGEST} AND last_import >= %s"


def leave_traces(people: QuerySet[Contact]) -> None:
    """Asks the background to take these people out of files, rejected rows and other contacts."""
    digests = set(Alias.unscoped.filter(contact__in=people).values_list("digest", flat=True))
    for digest, name in people.values_list("digest", "name"):
        digests.update(filter(None, [digest, name_digest(name)]))
    last_import = Import.objects.aggregate(last=Max("pk", default=0))["last"]
    bulk.insert(Trace, [{"digest": digest.hex} for digest in digests], last_import=last_import, to_scrub=True)
    wake(signature("contacts.traces.tasks.scrub_traces"))


def name_digest(name: str) -> UUID | None:
    """None for a single word, which is too common to stand for one person."""
    words = name.casefold().replace(",", " ").split()
    return digest_of("name:" + " ".join(sorted(words))) if len(words) > 1 else None


def erased_since_upload(job: Import, digests: list[str]) -> set[str]:
    return {digest.hex for (digest,) in bulk.select(_ERASED_SINCE_UPLOAD, bulk.array(digests), job.pk)}


def remember(digests: Iterable[UUID]) -> None:
    bulk.insert(Trace, [{"digest": digest.hex} for digest in digests])


def remembered(digests: Iterable[UUID]) -> set[UUID]:
    return set(Trace.unscoped.filter(digest__in=list(digests)).values_list("digest", flat=True))


def drop_old_traces(now: datetime) -> None:
    Trace.unscoped.filter(to_scrub=False, erased_at__lt=now - TRACES_KEPT).delete()
