"""The groups of people who might be cut before a restart. Naming one changes nothing."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from campaigns.recovery.evidence import LOOK_BACK
from contacts.bulk.models import BulkAction
from contacts.figures import Figures
from contacts.models import Contact, Source, SourceMember
from crm.errors import Refusal
from deliveries.incidents.models import Incident
from deliveries.models import Delivery
from deliveries.tallying import local_date, tallies, within


@dataclass(frozen=True)
class Size:
    people: int
    excluded: int
    # They have ordered or written in, and have not opted out.
    customers: int

    @property
    def remaining(self) -> int:
        return self.people - self.excluded


@dataclass(frozen=True)
class Cut:
    slug: str
    title: str
    about: str
    contacts: QuerySet[Contact]
    source: Source | None = None
    actions: tuple[BulkAction, ...] = (BulkAction.RETIRE, BulkAction.DELETE)

    @property
    def can_exclude(self) -> bool:
        return BulkAction.RETIRE in self.actions

    def size(self) -> Size:
        excluded = Count("pk", filter=Q(retired_at__isnull=False))
        customers = Count("pk", filter=~Q(last_order_at=None, last_replied_at=None) & Q(standing__opted_out_at=None))
        return Size(**self.contacts.aggregate(people=Count("pk"), excluded=excluded, customers=customers))


def cuts_for(incident: Incident) -> list[Cut]:
    """Among those whom the number sent to, or was about to, from a week before the restriction."""
    since = incident.began_at - LOOK_BACK
    bulk = Q(Q(batch__is_campaign=True) | Q(is_marketing=True), channel=incident.channel_id)
    aimed = Delivery.objects.filter(bulk, Q(attempted_at__gte=since) | Q(created_at__gte=since))
    # A tally of unsent messages knows only the day on which they were queued.
    lately = Q(last_attempted_at__gte=since) | Q(was_sent=False, day__gte=local_date(since))
    counted = tallies().filter(bulk, lately)
    aimed = within(aimed, counted)
    audience = Contact.objects.filter(pk__in=aimed.values("contact"))
    return [
        Cut(
            "no-opt-in",
            "No opt-in record",
            "Nothing shows that they agreed to hear from you. Marketing already skips them.",
            audience.filter(opt_in_source=""),
        ),
        Cut(
            "never-engaged",
            "Never read or replied",
            "Your messages reach them, with no read, reply, click or order. Some may have read receipts off.",
            audience.filter(last_engaged_at=None, last_delivered_at__isnull=False),
        ),
        Cut(
            "opted-out",
            "Opted out",
            "They are excluded already. Their opt-out holds even if you delete them and import them again.",
            audience.filter(standing__opted_out_at__isnull=False),
            actions=(BulkAction.DELETE,),
        ),
        *(_whole_list(source) for source in Source.objects.filter(pk__in=counted.values("source")).order_by("name")),
    ]


def sized_cuts(incident: Incident) -> list[tuple[Cut, Size]]:
    cuts = cuts_for(incident)
    sizes = count_cuts.recent(incident.pk, [cut.slug for cut in cuts]).value
    return [(cut, sizes[cut.slug]) for cut in cuts]


@Figures
def count_cuts(incident_id: int, slugs: list[str]) -> dict[str, Size]:
    found = {cut.slug: cut.size() for cut in cuts_for(Incident.objects.get(pk=incident_id))}
    return {slug: found.get(slug, Size(0, 0, 0)) for slug in slugs}


def cut_named(incident: Incident, slug: str) -> Cut:
    cuts = {cut.slug: cut for cut in cuts_for(incident)}
    if slug not in cuts:
        raise Refusal(f"This incident has no such cut. Use {', '.join(cuts)}.", field="cut")
    return cuts[slug]


def _whole_list(source: Source) -> Cut:
    members = Contact.objects.filter(pk__in=SourceMember.objects.filter(source=source).values("contact"))
    about = "Everybody on it, sent to or not. Cut a list that was bought, borrowed or scraped."
    return Cut(f"list-{source.pk}", f"The list “{source.name}”", about, members, source)
