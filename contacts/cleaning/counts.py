"""How many are in each queue."""

from contacts.cleaning.queues import DUPLICATES, QUEUES
from contacts.figures import Figures
from contacts.models import Source

NAMES_IN_A_SAMPLE = 3


@Figures
def queue_sizes(source_id: int | None) -> dict[str, tuple[int, list[int]]]:
    """With the ids of each one's newest few. Duplicates take far longer to find, so they are counted apart."""
    source, sizes = Source(pk=source_id) if source_id else None, {}
    for slug, queue in QUEUES.items():
        if queue is not DUPLICATES:
            contacts = queue.contacts(source)
            count = contacts.count()
            newest = contacts.order_by("-pk").values_list("pk", flat=True)[:NAMES_IN_A_SAMPLE]
            sizes[slug] = count, list(newest) if count else []
    return sizes
