"""What each link and ad has brought: chats, opt-ins and orders."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal

from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum

from contacts.orders.models import Order
from deliveries.chat_links.models import Answer, Chat, ChatLink
from deliveries.models import GONE_OUT, Delivery

ORDERS_WITHIN = timedelta(days=7)
# Meta's pricing page says "up to 7 days". We promise only the 72 hours that it has always given.
REPLY_WITHIN, FREE_FOR = timedelta(hours=24), timedelta(hours=72)


@dataclass
class Figures:
    chats: int = 0
    opt_ins: int = 0
    declined: int = 0
    orders: int = 0
    # By currency.
    revenue: dict[str, Decimal] = field(default_factory=dict)

    @property
    def revenue_in_words(self) -> str:
        return ", ".join(Order(total=total, currency=currency).amount for currency, total in self.revenue.items())


@dataclass(frozen=True)
class FreeWindow:
    # "awaits_reply", "missed", "open" or "ended".
    state: str
    # The last moment for the reply, or the end of the window once there has been one.
    until: datetime


def figures_of(links: list[ChatLink]) -> dict[int, Figures]:
    found = {link.pk: Figures() for link in links}
    alike = Chat.objects.filter(link__in=links).values_list("link", "answer")
    for link_id, answer, chats in alike.annotate(Count("pk")):
        found[link_id].chats += chats
        found[link_id].opt_ins += chats * (answer == Answer.YES)
        found[link_id].declined += chats * (answer == Answer.NO)
    by_currency = orders_from(links).values_list("link_id", "currency").order_by("currency")  # type: ignore[misc]
    for link_id, currency, orders, total in by_currency.annotate(Count("pk"), Sum("total")):
        found[link_id].orders += orders
        found[link_id].revenue[currency] = total
    return found


def orders_from(links: list[ChatLink]) -> QuerySet[Order]:
    """An order is credited once, to the person's last chat before it."""
    placed_at = OuterRef("placed_at")
    before = Chat.objects.filter(contact=OuterRef("contact"), at__lte=placed_at, at__gt=placed_at - ORDERS_WITHIN)
    theirs = Order.objects.filter(cancelled=False, contact__in=Chat.objects.filter(link__in=links).values("contact"))
    credited = theirs.annotate(link_id=Subquery(before.order_by("-at", "-pk").values("link")[:1]))
    return credited.filter(link_id__in=[link.pk for link in links])


def chats_of(link: ChatLink) -> QuerySet[Chat]:
    """Each with `replied_at`: when our first message went, if that was in time for an ad's free window."""
    replies = Delivery.objects.filter(
        contact=OuterRef("contact"),
        channel=link.channel_id,
        status__in=GONE_OUT,
        attempted_at__gte=OuterRef("at"),
        attempted_at__lt=OuterRef("at") + REPLY_WITHIN,
    )
    first = Subquery(replies.order_by("attempted_at").values("attempted_at")[:1])
    return Chat.objects.filter(link=link).select_related("contact", "link").annotate(replied_at=first)


def free_window(chat: Chat, now: datetime) -> FreeWindow | None:
    """Of a chat from `chats_of`."""
    if not (chat.link.is_ad and chat.contact_id):
        return None
    if replied_at := getattr(chat, "replied_at", None):
        return FreeWindow("open" if now < replied_at + FREE_FOR else "ended", replied_at + FREE_FOR)
    return FreeWindow("awaits_reply" if now < chat.at + REPLY_WITHIN else "missed", chat.at + REPLY_WITHIN)
