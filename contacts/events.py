"""What the apps above hear about contacts. Call each in the transaction of the change, once for a whole chunk."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from crm.events.outbox import publish_each
from crm.events.subscribers import listeners

TAGGED, CONSENT_CHANGED, ORDER_RECORDED = "contacts.tagged", "consent.changed", "order.recorded"
CHECKOUT_RECORDED = "checkout.recorded"


def announce_tags(contact_id: int, before: Sequence[str], after: Sequence[str]) -> None:
    added = [tag for tag in after if tag not in before]
    wanted = [(each, list(filter(each.wants, added))) for each in listeners(TAGGED)] if added else []
    publish_each(
        TAGGED, [(each, {"contact_ids": [contact_id], "tags": tags, "in_bulk": False}) for each, tags in wanted if tags]
    )


def announce_tags_in_bulk(added: Mapping[int, Sequence[str]]) -> None:
    """`added` has each contact's new tags. Every contact in an event gained every tag in it."""
    payloads = []
    for listener in listeners(TAGGED) if added else []:
        gained_by = defaultdict(list)
        for contact_id, tags in added.items():
            for tag in filter(listener.wants, tags):
                gained_by[tag].append(contact_id)
        together = defaultdict(list)
        for tag, ids in gained_by.items():
            together[tuple(ids)].append(tag)
        payloads += [(listener, {"contact_ids": ids, "tags": tags, "in_bulk": True}) for ids, tags in together.items()]
    publish_each(TAGGED, payloads)


def announce_consent(
    entries: Iterable[Sequence[int | str]], *, in_bulk: bool, addresses: Mapping[str, str] | None = None
) -> None:
    """Each entry is a new ledger line's id and action. `addresses`, by digest, names those who may be no contact."""
    lines, named = list(entries), {"addresses": addresses} if addresses else {}
    payloads = []
    for listener in listeners(CONSENT_CHANGED) if lines else []:
        if ids := [pk for pk, action in lines if listener.wants(str(action))]:
            payloads.append((listener, {"entry_ids": ids, "in_bulk": in_bulk, **named}))
    publish_each(CONSENT_CHANGED, payloads)
