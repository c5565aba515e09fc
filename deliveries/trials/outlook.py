"""What trial waves will do to a campaign that has not started."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from contacts.models import Contact, Source, SourceMember
from crm.workspaces.tenancy import current_workspace
from deliveries.trials import evidence


@dataclass
class Outlook:
    # How many go in waves, and how long the waits between those add up to.
    people: int = 0
    minutes: int = 0
    # Those whose wave would come after the deadline.
    out_of_time: int = 0
    # Lists that earlier campaigns have shown to be bad, and so are held from the start: name -> people.
    held: dict[str, int] = field(default_factory=dict)


def outlook(
    sendable: QuerySet[Contact], source: Coalesce | Subquery, *, start: datetime, deadline: datetime
) -> Outlook:
    rule, result = current_workspace().trial_waves, Outlook()
    unproven = sendable.filter(last_engaged_at=None, is_test_number=False).annotate(listed_on=source)
    skips_the_waits = SourceMember.objects.filter(
        contact=OuterRef("pk"), source=OuterRef("listed_on"), pk__lte=F("source__proven_through")
    )
    groups = list(unproven.order_by().values_list("listed_on", Exists(skips_the_waits)).annotate(Count("pk")))
    sources = Source.objects.filter(pk__in=[pk for pk, _, _ in groups if pk])
    bad = {each.pk: each.name for each in sources if evidence.weigh(evidence.tried_from(each, start)).fault}
    for pk, _, people in groups:
        if pk in bad:
            result.held[bad[pk]] = result.held.get(bad[pk], 0) + people

    sizes = [people for pk, skips, people in groups if pk not in bad and not skips]
    pool = sum(size for size in sizes if size <= rule["min_recipients"])
    for size in (size for size in [*sizes, pool] if size > rule["min_recipients"]):
        waiting, at = size, start
        for wave in rule["waves"]:
            if at < deadline and waiting > 0:
                waiting -= wave["size"]
                at += timedelta(seconds=wave["wait_seconds"] * (waiting > 0))
        if at > start:
            result.people += size
            result.minutes = max(result.minutes, round((at - start).total_seconds() / 60))
            result.out_of_time += waiting if at >= deadline else 0
    return result
