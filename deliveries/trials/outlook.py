"""What trial waves will do to a campaign that has not started."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import BigIntegerField, Case, F, Func, JSONField, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from contacts.models import Source, SourceMember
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


def place_on(memberships: QuerySet[SourceMember]) -> Case:
    """Of an unproven person: the id of their first such list, negated if they skip its waits, or 0. Else null."""
    # Passed in, as a join would be made again for each person.
    proven = dict(Source.objects.filter(proven_through__gt=0).values_list("pk", "proven_through"))
    through = Func(
        Value(proven, JSONField()),
        F("source"),
        arg_joiner=" ->> ",
        template="(%(expressions)s::text)::bigint",
        output_field=BigIntegerField(),
    )
    skips = When(pk__lte=through, then=F("source__id") * -1)
    signed = Case(skips, default=F("source__id"), output_field=BigIntegerField())
    first = Coalesce(Subquery(memberships.values_list(signed)[:1]), 0, output_field=BigIntegerField())
    return Case(When(last_engaged_at=None, is_test_number=False, then=first))


def outlook(by_place: Mapping[int | None, int], *, start: datetime, deadline: datetime) -> Outlook:
    """`by_place` counts those who will be sent to, by `place_on`."""
    rule, result = current_workspace().trial_waves, Outlook()
    groups = [(abs(place), place < 0, people) for place, people in by_place.items() if place is not None]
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
