"""Finding one person under two contacts, and settling whether they are."""

from dataclasses import dataclass, replace
from typing import Any

from django.db import connection
from django.db.models import Q
from django.db.models.expressions import RawSQL

from contacts.cleaning.models import DistinctPair
from contacts.figures import Counted, Figures
from contacts.importing.layout import OTHER_PHONES
from contacts.merging import merge_contacts
from contacts.models import Contact, FieldDefinition, Source, SourceMember
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace

# A value that more contacts than this share is a placeholder or a common name. This also keeps the pairs few.
MOST_WHO_SHARE = 5
CLUES = {
    "email": "Same email address",
    "other_phone": "One's number is among the other's phones",
    "no_phone": "Same name, and one has no number",
    "near_number": "Same name, and nearly the same number",
}
_FIELDS_COMPARED = 6
_EMAIL_HEADING = "e.?mail|correo|courriel"

# One wrong digit, or two swapped, leaves either the last four digits or all but the last five as they were. So only
# those who share a name and one of these need comparing.
_PAIRS = r"""
    WITH person AS NOT MATERIALIZED ({people}),
    named AS (
        SELECT id, workspace_id, phone, lower(regexp_replace(btrim(name), '\s+', ' ', 'g')) AS name
        FROM person WHERE btrim(name) LIKE '%% %%'
    ),
    mark (id, workspace_id, clue, value) AS (
        SELECT id, workspace_id, 'email', lower(btrim(fields ->> key)) FROM person, unnest(%s::text[]) AS key
        WHERE fields ->> key LIKE '%%_@_%%._%%'
        UNION ALL
        SELECT id, workspace_id, 'no_phone', name FROM named WHERE name IN (SELECT name FROM named WHERE phone = '')
        UNION ALL
        SELECT id, workspace_id, 'near_number', name || part
        FROM named, LATERAL (VALUES (right(phone, 4)), (left(phone, -5))) AS parts (part) WHERE phone <> ''
    ),
    alike AS (
        SELECT clue, array_agg(id) AS ids FROM mark GROUP BY value COLLATE "C", clue, workspace_id
        HAVING count(*) BETWEEN 2 AND {most}
    ),
    mentioned AS (
        SELECT workspace_id, btrim(other) AS phone, array_agg(id) AS ids
        FROM person, unnest(%s::text[]) AS key, unnest(string_to_array(fields ->> key, ',')) AS other
        WHERE btrim(other) <> '' GROUP BY 1, 2 HAVING count(*) < {most}
    ),
    suspect (one, other, clue) AS (
        SELECT one, other, clue FROM alike, unnest(ids) AS one, unnest(ids) AS other WHERE one < other
        UNION ALL
        SELECT person.id, other, 'other_phone'
        FROM mentioned JOIN person USING (workspace_id, phone), unnest(ids) AS other WHERE person.id <> other
    ),
    pair AS (
        SELECT clue, CASE WHEN a_stays THEN a.id ELSE b.id END AS keep,
            CASE WHEN a_stays THEN b.id ELSE a.id END AS spare
        FROM suspect JOIN contacts_contact a ON a.id = one JOIN contacts_contact b ON b.id = other,
        LATERAL (
            SELECT (a.phone <> '', coalesce(a.last_engaged_at, '-infinity'), a.last_delivered_at IS NOT NULL, b.id)
                 > (b.phone <> '', coalesce(b.last_engaged_at, '-infinity'), b.last_delivered_at IS NOT NULL, a.id)
        ) AS choice (a_stays)
        WHERE a.retired_at IS NULL AND b.retired_at IS NULL AND CASE clue
            WHEN 'no_phone' THEN '' IN (a.phone, b.phone)
            WHEN 'near_number' THEN right(a.phone, 8) = right(b.phone, 8) OR EXISTS (
                SELECT FROM generate_series(2, length(a.phone)) AS place WHERE b.phone IN (
                    overlay(a.phone PLACING substr(b.phone, place, 1) FROM place FOR 1),
                    overlay(a.phone PLACING reverse(substr(a.phone, place, 2)) FROM place FOR 2)
                )
            )
            ELSE true
        END
        AND NOT EXISTS (
            SELECT FROM contacts_distinctpair WHERE older_id = least(one, other) AND newer_id = greatest(one, other)
        )
        AND (%s::bigint IS NULL OR EXISTS (
            SELECT FROM contacts_sourcemember WHERE source_id = %s AND contact_id IN (one, other)
        ))
    )
"""
_ALL = "SELECT keep, spare, string_agg(DISTINCT clue, ' ') FROM pair GROUP BY keep, spare ORDER BY spare DESC, keep"

# The ids of the one to keep and of the spare, and the names of the clues.
Suspects = tuple[int, int, str]


@dataclass(frozen=True)
class Pair:
    """`keep` is our suggestion: the one with a number, else the livelier, else the older."""

    keep: Contact
    spare: Contact
    clues: list[str]

    @property
    def sides(self) -> list[tuple[Contact, list[tuple[str, object]]]]:
        """Each with the same few fields, those that both have first."""
        ours, theirs = self.keep.fields, self.spare.fields
        keys = sorted(ours | theirs, key=lambda key: (key not in ours or key not in theirs, key))[:_FIELDS_COMPARED]
        return [(each, [(key, each.fields.get(key, "–")) for key in keys]) for each in (self.keep, self.spare)]


@Figures
def suspects() -> list[Suspects]:
    statement, parameters = _pairs(None)
    with connection.cursor() as cursor:
        cursor.execute(statement + _ALL, parameters)
        return cursor.fetchall()


def on_list(found: Counted[list[Suspects]], source: Source | None) -> Counted[list[Suspects]]:
    """The pairs of which either one is on it. So one search serves every list."""
    if source is None:
        return found
    ids = {pk for keep, spare, _ in found.value for pk in (keep, spare)}
    members = set(SourceMember.objects.filter(source=source, contact__id__any=ids).values_list("contact", flat=True))
    return replace(found, value=[pair for pair in found.value if not members.isdisjoint(pair[:2])])


def unsettled(found: list[Suspects]) -> list[Pair]:
    """Without those who have been merged, retired or told apart since they were found."""
    ids = [pk for keep, spare, _ in found for pk in (keep, spare)]
    contacts = Contact.objects.filter(retired_at=None).select_related("standing").in_bulk(ids)
    distinct = set(DistinctPair.objects.filter(newer__in=ids).values_list("older", "newer"))
    return [
        Pair(contacts[keep], contacts[spare], [CLUES[clue] for clue in clues.split()])
        for keep, spare, clues in found
        if keep in contacts and spare in contacts and (min(keep, spare), max(keep, spare)) not in distinct
    ]


def spares_in(found: list[Suspects]) -> list[int]:
    """The newest first."""
    return list(dict.fromkeys(spare for _, spare, _ in found))


def is_a_spare_copy(source: Source | None = None) -> Q:
    """However the pairs are chained, one contact of each person is never a spare."""
    statement, parameters = _pairs(source.pk if source else None)
    return Q(pk__in=RawSQL(f"{statement} SELECT spare FROM pair", parameters))


def merge_pair(keep_id: int, drop_id: int, actor: Actor) -> Contact:
    with lock_workspace():
        keep, drop = _both(keep_id, drop_id)
        if drop.phone and not keep.phone:
            raise Refusal("Keep the one that has a phone number.")
        for older, newer in DistinctPair.objects.filter(Q(older=drop) | Q(newer=drop)).values_list("older", "newer"):
            if keep.pk not in (older, newer):
                _remember(keep.pk, newer if older == drop.pk else older)
        return merge_contacts(keep_id, drop_id, actor).contact


def mark_distinct(one_id: int, other_id: int, actor: Actor) -> None:
    with lock_workspace():
        _both(one_id, other_id)
        _remember(one_id, other_id)
        audit.record(actor, "contacts.told_apart", f"Marked contacts {one_id} and {other_id} as different people")


def _both(one_id: int, other_id: int) -> tuple[Contact, Contact]:
    found = Contact.objects.in_bulk([one_id, other_id])
    if one_id == other_id:
        raise Refusal("Choose two different contacts.", field="other")
    if len(found) < 2:
        raise Refusal("One of these two has been merged or deleted since. Reload the page.")
    return found[one_id], found[other_id]


def _remember(one_id: int, other_id: int) -> None:
    DistinctPair.objects.get_or_create(older_id=min(one_id, other_id), newer_id=max(one_id, other_id))


def _pairs(source_id: int | None) -> tuple[str, list[Any]]:
    # Through the manager, so that the statement sees just the workspaces that the caller may.
    people, scope = Contact.objects.values("id", "workspace_id", "phone", "name", "fields").query.sql_with_params()
    keys = FieldDefinition.objects.values_list("key", flat=True).distinct()
    emails, phones = keys.filter(key__iregex=_EMAIL_HEADING), keys.filter(key__iexact=OTHER_PHONES)
    return _PAIRS.format(people=people, most=MOST_WHO_SHARE), [*scope, list(emails), list(phones), source_id, source_id]
