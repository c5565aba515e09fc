"""What became of each person who was sent to from a list. Ten messages to one reader are still one reader."""

from datetime import datetime

from django.db.models import Exists, F, Max, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from contacts.figures import is_large
from contacts.lists import is_among
from contacts.models import ConsentAction, ConsentRecord, Contact, Route, Source, SourceMember, Standing
from deliveries.models import Delivery, Status
from deliveries.treatments import CAPPED, OPTED_OUT, UNREACHABLE

_DELIVERED = Q(delivered_at__isnull=False)
# Their reply to it was doubtful, and staff have since opted them out. The outer query confines these to its workspace.
_CONFIRMED_DOUBT = Q(
    Q(replied_at__isnull=False),
    Exists(
        ConsentRecord.unscoped.filter(
            digest=OuterRef("digest"), action=ConsentAction.DOUBTED, at=OuterRef("replied_at")
        )
    ),
    Exists(Standing.unscoped.filter(digest=OuterRef("digest"), opt_out_route=Route.STAFF)),
)
_OPTED_OUT = Q(opted_out_at__isnull=False) | Q(status=Status.FAILED, error_code=OPTED_OUT) | _CONFIRMED_DOUBT

# Each is the id of one of the person's messages, and ids rise with time.
_MILESTONES = {
    "last_sent": Max("pk"),
    "last_settled": Max("pk", filter=_DELIVERED | Q(status=Status.FAILED)),
    "last_delivered": Max("pk", filter=_DELIVERED),
    "last_read": Max("pk", filter=Q(read_at__isnull=False)),
    "last_replied": Max("pk", filter=Q(replied_at__isnull=False)),
    "last_unreachable": Max("pk", filter=Q(status=Status.FAILED, error_code=UNREACHABLE)),
    "last_capped": Max("pk", filter=Q(status=Status.FAILED, error_code=CAPPED)),
    "first_offer": Min("pk", filter=(_DELIVERED & Q(is_marketing=True)) | _OPTED_OUT),
    "first_opt_out": Min("pk", filter=_OPTED_OUT),
}
FIGURES = {
    "sent": Q(last_sent__isnull=False),
    "settled": Q(last_settled__isnull=False),
    "delivered": Q(last_delivered__isnull=False),
    "read": Q(last_read__isnull=False),
    "replied": Q(last_replied__isnull=False),
    "unreachable": Q(last_unreachable__gt=Coalesce("last_delivered", 0, output_field=Delivery._meta.pk)),
    "capped": Q(last_capped__isnull=False),
    "opted_out": Q(first_opt_out__isnull=False),
    "offered": Q(first_offer__isnull=False),
    "opted_out_at_once": Q(first_opt_out=F("first_offer")),
}
HAS_AN_OPT_IN = ~Q(contact__opt_in_source="")


def people_sent_to(sources: list[Source], since: datetime | None, until: datetime | None) -> QuerySet[Delivery]:
    """One row for each list and person. By digest, so that deleting dead numbers does not improve a list's record."""
    sent = Delivery.objects.filter(source__in=sources, attempted_at__isnull=False)
    if since:
        sent = sent.filter(attempted_at__gte=since)
    if until:
        sent = sent.filter(attempted_at__lt=until)
    return sent.order_by().values("source", "digest").alias(**_MILESTONES)  # type: ignore[return-value]


def contacts_behind(source: Source, figure: str, since: datetime | None) -> QuerySet[Contact]:
    members = SourceMember.objects.filter(source=source)
    if figure not in FIGURES:
        listed = Contact.objects.filter(is_among(members))
        return listed.exclude(opt_in_source="") if figure == "opted_in" else listed
    people = people_sent_to([source], since, None).annotate(last=F("last_sent")).filter(FIGURES[figure])
    if not is_large():
        return Contact.objects.filter(digest__in=people.values("digest"))
    # Asking about one member at a time fills a page without reading every message, but misses who has left the list.
    theirs = people.filter(contact=OuterRef("contact"))
    return Contact.objects.filter(pk__in=members.filter(Exists(theirs)).values("contact"))
