"""Reviewing replies that may be opt-outs."""

from collections.abc import Collection, Iterable

from django.db.models import Max

from contacts import consent
from contacts.models import Alias, ConsentAction, ConsentRecord, Contact
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace

_SETTLING = (ConsentAction.CLEARED, ConsentAction.RESUMED)


def unsettled_words(contacts: Iterable[Contact]) -> dict[int, list[ConsentRecord]]:
    """By contact id, what each has written since their last doubt was settled, oldest first."""
    owners = {contact.digest: contact.pk for contact in contacts}
    owners |= dict(Alias.objects.filter(contact__in=owners.values()).values_list("digest", "contact"))
    lines = ConsentRecord.objects.filter(digest__in=owners, action__in=[ConsentAction.DOUBTED, *_SETTLING])
    words: dict[int, list[ConsentRecord]] = {pk: [] for pk in owners.values()}
    for line in lines.order_by("pk"):
        theirs = words[owners[line.digest]]
        if line.action == ConsentAction.DOUBTED:
            theirs.append(line)
        else:
            # Only what was settled at that address: a merge may have brought a doubt from another.
            theirs[:] = [earlier for earlier in theirs if earlier.digest != line.digest]
    return words


def latest_line() -> int:
    return ConsentRecord.objects.aggregate(latest=Max("pk"))["latest"] or 0


def decide(contact_ids: Collection[int], actor: Actor, *, is_opt_out: bool, seen_through: int) -> int:
    """Settle these people's doubts, and say for how many.

    `seen_through` is the ledger's latest line when the words were shown. Whoever has written again stays paused.
    """
    with lock_workspace():
        waiting = list(Contact.objects.filter(pk__in=contact_ids, standing__review_since__isnull=False))
        if not is_opt_out:
            words = unsettled_words(waiting)
            waiting = [each for each in waiting if all(line.pk <= seen_through for line in words[each.pk])]
        for contact in waiting:
            if is_opt_out:
                consent.staff_opt_out(contact, actor, evidence="Read their reply as an opt-out")
            else:
                consent.clear_doubt(contact, actor)
    return len(waiting)
