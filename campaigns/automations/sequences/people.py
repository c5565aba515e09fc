"""What happens to a person's places when their contact is erased, merged or opts out."""

from itertools import product
from uuid import UUID

from django.db.models import Count, QuerySet
from django.utils import timezone

from campaigns.automations.sequences import exits
from campaigns.automations.sequences.models import Enrolment, Exit, FormerMember, Match
from contacts.importing import bulk
from contacts.models import Alias, Contact


def erase(contacts: QuerySet[Contact]) -> None:
    """The enrolments stay without their contact, so that the figures keep their counts."""
    theirs = Enrolment.unscoped.filter(contact__in=contacts)
    exits.leave(theirs, Exit.DELETED, timezone.now())
    addresses = theirs.values_list("sequence", "contact__digest", "contact__aliases__digest")
    former = {(sequence_id, digest) for sequence_id, *digests in addresses for digest in digests if digest}
    rows = [{"sequence_id": sequence_id, "digest": digest} for sequence_id, digest in former]
    bulk.insert(FormerMember, rows, on_conflict="DO NOTHING")
    Match.unscoped.filter(contact_id__in=contacts.values("pk")).delete()


def merge(keep: Contact, drop: Contact) -> None:
    """Where both had joined, the one who has got further carries on, or neither if one has been through it."""
    if keep.pk == drop.pk:
        return
    both = Enrolment.objects.filter(contact__in=[keep, drop]).exclude(exit=Exit.MERGED)
    places = list(both.select_related("sequence").annotate(steps_had=Count("passages")))
    for one, other in product(places, places):
        if one.sequence_id == other.sequence_id and one.contact_id != other.contact_id:
            # On a tie the kept contact's goes on, as it is the other's queued message that a merge cancels.
            is_behind = (one.steps_had, one.contact_id == keep.pk) < (other.steps_had, other.contact_id == keep.pk)
            if is_behind if other.is_under_way else not one.sequence.repeats:
                exits.leave(Enrolment.objects.filter(pk=one.pk), Exit.MERGED, timezone.now())
    Enrolment.objects.filter(contact=drop).update(contact=keep)
    matches = Match.objects.filter(contact_id=drop.pk)
    matches.filter(sequence__in=Match.objects.filter(contact_id=keep.pk).values("sequence")).delete()
    matches.update(contact_id=keep.pk)


def opt_out(digests: list[UUID]) -> None:
    ids = [*Contact.objects.filter(digest__in=digests).values_list("pk", flat=True)]
    ids += Alias.objects.filter(digest__in=digests).values_list("contact", flat=True)
    exits.apply_exits_to_contacts(ids)
