"""The groups of contacts that are worth a person's look. Being in one changes nothing by itself."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, Q, QuerySet

from contacts.bulk.models import BulkAction
from contacts.cleaning.duplicates import is_a_spare_copy
from contacts.cleaning.referrals import IS_REFERRED
from contacts.lists import is_among
from contacts.models import Contact, Source, SourceMember
from contacts.reachability import is_unreachable

CAPS_IN_A_ROW = 2
FAIR_CHANCE = timedelta(days=28)

# Whoever is retired, opted out or blocked has been dealt with.
_STILL_LISTED = Q(retired_at=None, standing__opted_out_at=None, standing__blocked_at=None)
_NO_WORD_SINCE_THE_CAP = Q(last_replied_at=None) | Q(last_replied_at__lt=F("standing__capped_at"))


@dataclass(frozen=True)
class Queue:
    slug: str
    title: str
    icon: str
    who: str
    advice: str
    condition: Q
    # The first is the one that we suggest.
    actions: tuple[BulkAction, ...] = (BulkAction.RETIRE, BulkAction.OPT_OUT, BulkAction.DELETE)

    def matches(self, source: Source | None = None) -> Q:
        if source is None:
            return self.condition
        return self.condition & is_among(SourceMember.objects.filter(source=source))

    def contacts(self, source: Source | None = None) -> QuerySet[Contact]:
        return Contact.objects.filter(self.matches(source))


class _Duplicates(Queue):
    def matches(self, source: Source | None = None) -> Q:
        return is_a_spare_copy(source)


DOUBTS = Queue(
    "doubts",
    "Doubtful opt-outs",
    "help-circle",
    "They wrote something that may mean stop. Marketing to them is paused until somebody reads it.",
    "If you cannot tell, opt them out: an unwanted offer is what gets a number blocked.",
    _STILL_LISTED & Q(standing__review_since__isnull=False),
)
UNREACHABLE = Queue(
    "unreachable",
    "Unreachable",
    "message-off",
    "WhatsApp could not deliver to them, and they have not written since. Often the number is mistyped or out of use.",
    "Marketing already skips them. Correct the numbers that you know, and retire the rest.",
    _STILL_LISTED & is_unreachable(),
)
NO_OPT_IN = Queue(
    "no-opt-in",
    "No opt-in",
    "shield-lock",
    "There is no record that they agreed to marketing, so they get none. Some may be customers who order or write.",
    "If they did agree, import the list again and say where. Otherwise retire them.",
    _STILL_LISTED & Q(opt_in_source=""),
)
CAPPED = Queue(
    "capped",
    "Repeatedly capped",
    "hand-stop",
    f"Meta held back your last {CAPS_IN_A_ROW} or more offers to them, as it limits the marketing that a person gets.",
    "They did not refuse you. Retire them rather than opt them out, so that a message from them brings them back.",
    _STILL_LISTED & Q(standing__caps_in_a_row__gte=CAPS_IN_A_ROW) & _NO_WORD_SINCE_THE_CAP,
)
NEVER_ENGAGED = Queue(
    "never-engaged",
    "Never engaged",
    "moon",
    f"Your messages have reached them over {FAIR_CHANCE.days} days or more, with no read, reply, click or order.",
    "Read receipts can be off, so some of them may be reading. Retire them rather than delete them.",
    _STILL_LISTED & Q(last_engaged_at=None, last_delivered_at__gte=F("first_delivered_at") + FAIR_CHANCE),
)
NOT_WON_BACK = Queue(
    "not-won-back",
    "Not won back",
    "arrow-back-up",
    "A sequence, such as a win-back, sent them here, and they have not replied, clicked or ordered since.",
    "Retire them, so that your offers go to people who want them. Keep any whom you know better.",
    _STILL_LISTED & IS_REFERRED,
)
DUPLICATES = _Duplicates(
    "duplicates",
    "Duplicates",
    "users",
    "They look like a second copy of another contact, so one person may get each offer twice.",
    "Merging keeps both histories, and the stricter consent. It cannot be undone.",
    Q(),
)
RETIRED = Queue(
    "retired",
    "Retired",
    "user-off",
    "They get no marketing, but still get order updates.",
    "A message from them brings them back, and so can you.",
    Q(retired_at__isnull=False),
    (BulkAction.BRING_BACK, BulkAction.OPT_OUT, BulkAction.DELETE),
)
QUEUES = {
    queue.slug: queue
    for queue in (DOUBTS, UNREACHABLE, NO_OPT_IN, CAPPED, NEVER_ENGAGED, NOT_WON_BACK, DUPLICATES, RETIRED)
}
