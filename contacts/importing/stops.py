"""The opt-outs, blocks and doubts in our own export. They are only ever added, and not if lifted since."""

from uuid import UUID

from django.db.models import Max

from contacts import standing as standings
from contacts.events import announce_consent
from contacts.importing import bulk
from contacts.importing.merging import Person
from contacts.importing.models import Import
from contacts.models import ConsentAction, ConsentRecord, Route

# The standing's time, the ledger's word for setting it, and its words for lifting it.
_STOPS = [
    ("opted_out_at", ConsentAction.OPTED_OUT, [ConsentAction.RESUMED, ConsentAction.LAPSED]),
    ("blocked_at", ConsentAction.BLOCKED, [ConsentAction.UNBLOCKED]),
    ("review_since", ConsentAction.DOUBTED, [ConsentAction.CLEARED, ConsentAction.RESUMED, ConsentAction.OPTED_OUT]),
]


def write_stops(job: Import, people: list[Person]) -> None:
    """Call under lock_workspace()."""
    stopped = {UUID(p.digest): p.record for p in people if p.record.exported and p.record.exported.stops_messages}
    if not stopped:
        return
    history = ConsentRecord.objects.filter(digest__in=stopped).exclude(at=None).values_list("digest", "action")
    latest = {(digest, action): at for digest, action, at in history.annotate(Max("at"))}
    lines: list[bulk.Values] = []
    with standings.changing(stopped) as changed:
        for digest, record in stopped.items():
            standing = changed[digest]
            for time, action, lifts in _STOPS:
                at = getattr(record.exported, time)
                lifted = [standing.resumed_at] if ConsentAction.RESUMED in lifts else []
                lifted += [latest.get((digest, lift)) for lift in lifts]
                if not at or getattr(standing, time) or any(then and then >= at for then in lifted):
                    continue
                setattr(standing, time, at)
                if action == ConsentAction.OPTED_OUT:
                    standing.opt_out_route = Route.IMPORT
                evidence = f"{job.file_name}, row {record.row}: from an export"
                lines.append({"digest": digest, "action": action, "at": at, "evidence": evidence})
    written = bulk.insert(
        ConsentRecord, lines, returning="id, action", route=Route.IMPORT, recorded_by=job.requested_by
    )
    announce_consent(written, in_bulk=True)
