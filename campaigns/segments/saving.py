"""Listing, reading, saving and deleting segments."""

from dataclasses import asdict, dataclass
from datetime import datetime

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.progress import CampaignStatus, progress_of
from campaigns.segments import ready_made
from campaigns.segments.models import Segment
from campaigns.segments.queries import CONSENT
from campaigns.segments.tree import Definition, Group, read_definition
from contacts.figures import Figures
from contacts.models import Contact
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace


@dataclass(frozen=True)
class Size:
    people: int
    opted_in: int


def all_segments() -> QuerySet[Segment]:
    """The ready-made ones get their rows when they are first asked for."""
    if Segment.objects.exclude(ready_made="").count() < len(ready_made.NAMES):
        rows = [Segment(workspace=current_workspace(), ready_made=k, name=name) for k, name in ready_made.NAMES.items()]
        Segment.objects.bulk_create(rows, ignore_conflicts=True)
    return Segment.objects.all()


def definition_of(segment: Segment) -> Definition:
    return ready_made.DEFINITIONS[segment.ready_made] if segment.ready_made else segment.definition


def tree_of(segment: Segment) -> Group:
    """Refuses if a list or field that it names has gone: "not on that list" must not come to mean everyone."""
    try:
        return read_definition(definition_of(segment))
    except Refusal as problem:
        raise Refusal(f"The segment “{segment}” needs editing. {problem.message}") from None


def people_in(tree: Group, now: datetime) -> QuerySet[Contact]:
    return Contact.objects.filter(tree.as_q(now))


def size_of(people: QuerySet[Contact]) -> Size:
    return Size(**people.aggregate(people=Count("pk"), opted_in=Count("pk", filter=CONSENT["opted_in"][1])))


@Figures
def sizes(definition: Definition) -> dict[str, int]:
    """The fields of `Size`."""
    return asdict(size_of(people_in(read_definition(definition), timezone.now())))


def create_segment(actor: audit.Actor, *, name: str, definition: object) -> Segment:
    with lock_workspace():
        segment = Segment(name=name, definition=read_definition(definition).as_json())
        _save(segment)
        audit.record(actor, "segment.created", f"Made the segment “{name}”")
    return segment


def change_segment(segment: Segment, actor: audit.Actor, *, name: str = "", definition: object = None) -> None:
    with lock_workspace():
        _refresh_if_own(segment, "changed")
        if definition is not None:
            being_queued = campaigns_for(segment).filter(queued_through__lt=F("last_contact_id"))
            if campaign := being_queued.first():
                raise Refusal(f"“{campaign}” is starting to send to this segment. Try again in a few minutes.")
            segment.definition = read_definition(definition).as_json()
        segment.name = name or segment.name
        _save(segment)
        audit.record(actor, "segment.changed", f"Changed the segment “{segment}”")


def delete_segment(segment: Segment, actor: audit.Actor) -> None:
    with lock_workspace():
        _refresh_if_own(segment, "deleted")
        if campaign := next(iter(unfinished_campaigns_for(segment)), None):
            raise Refusal(f"The campaign “{campaign}” uses this segment. Change, cancel or finish that first.")
        segment.delete()
        audit.record(actor, "segment.deleted", f"Deleted the segment “{segment}”")


def campaigns_for(segment: Segment) -> QuerySet[Campaign]:
    among = {"segments": [str(segment.pk)]}
    ways = [{"segment": str(segment.pk)}, among, {"exclude": among}]
    uses_it = Q(*(("audience__contains", way) for way in ways), _connector=Q.OR)
    return Campaign.objects.filter(uses_it).select_related("batch")


def unfinished_campaigns_for(segment: Segment) -> list[Campaign]:
    finished = (CampaignStatus.DONE, CampaignStatus.CANCELLED)
    return [each for each in campaigns_for(segment).order_by("pk") if progress_of(each).status not in finished]


def _refresh_if_own(segment: Segment, action: str) -> None:
    if segment.ready_made:
        raise Refusal(f"A ready-made segment cannot be {action}. Make a copy, and change that.")
    if not Segment.objects.filter(pk=segment.pk).exists():
        raise Refusal("Somebody has just deleted this segment.")
    segment.refresh_from_db()


def _save(segment: Segment) -> None:
    if all_segments().filter(name__iexact=segment.name).exclude(pk=segment.pk).exists():
        raise Refusal(f"There is already a segment called “{segment}”. Choose another name.", field="name")
    segment.save()
