"""What Meta charged for messages, and what it would have charged for those left out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, TextField, Value, When
from django.db.models.expressions import Expression
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact, In, LessThan, StartsWith

from campaigns.reports.markets import Charge
from campaigns.reports.money import Money
from campaigns.reports.prices import Price, PriceList, billing_currency
from contacts.models import Route, Standing
from crm.whatsapp.models import Category, Channel
from deliveries.days import start_of
from deliveries.models import Delivery, Status

# With any other reason, Meta would have refused the message itself, or it merely ran out of time.
_OUR_OWN_REASONS = ["blocked", "opted_out", "no_opt_in", "opt_out_review", "retired", "frequency_cap", "source_held"]

# Meta's word comes first. "marketing_lite" is priced as marketing, and "authentication-international" roughly.
CATEGORY = Case(
    *(When(StartsWith(KT("pricing__category"), charge), then=Value(charge)) for charge in Charge.values),
    When(template=None, then=Value(Charge.SERVICE.value)),
    When(is_marketing=True, then=Value(Charge.MARKETING.value)),
    When(template__category=Category.AUTHENTICATION, then=Value(Charge.AUTHENTICATION.value)),
    # It was not marketing when it went, whatever it has become.
    When(Q(template__category=Category.UTILITY) | Q(attempted_at__isnull=False), then=Value(Charge.UTILITY.value)),
    default=Value(Charge.MARKETING.value),
    output_field=TextField(),
)
_META_SAYS = Case(
    When(Exact(KT("pricing__billable"), "false") | StartsWith(KT("pricing__type"), "free"), then=Value("free")),
    When(
        StartsWith(KT("pricing__category"), "authentication-") | StartsWith(KT("pricing__category"), "authentication_"),
        then=Value("abroad"),
    ),
    When(Exact(KT("pricing__billable"), "true") | Exact(KT("pricing__type"), "regular"), then=Value("charged")),
    # Each number has free replies every month, so one is taken as free until Meta says otherwise.
    When(template=None, then=Value("likely free")),
    default=Value("likely charged"),
    output_field=TextField(),
)
_CHARGED_WHEN = ["charged", "likely charged", "abroad"]
DELIVERED = Q(delivered_at__isnull=False)
CHARGED = DELIVERED & Q(In(_META_SAYS, _CHARGED_WHEN))


@dataclass(frozen=True)
class Cost:
    money: Money = field(default_factory=Money)
    # The messages that it is for.
    messages: int = 0
    # Delivered messages for which Meta sent no pricing, or which have no exact rate.
    estimated: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.money + other.money, self.messages + other.messages, self.estimated + other.estimated)

    def __str__(self) -> str:
        return f"about {self.money}" if self.estimated and self.money else str(self.money)


def cost_by(deliveries: QuerySet[Delivery], key: Expression | F) -> dict[Any, Cost]:
    costs: dict[Any, Cost] = defaultdict(Cost)
    for group, price, says, messages in _priced(deliveries.filter(DELIVERED), key):
        if says in _CHARGED_WHEN:
            is_exact = says == "charged" and not price.is_estimate
            costs[group] += Cost(price.times(messages), messages, 0 if is_exact else messages)
        else:
            costs[group] += Cost(estimated=0 if says == "free" else messages)
    return costs


def saved_by(deliveries: QuerySet[Delivery], key: Expression | F) -> dict[Any, Cost]:
    """At most: some of them would not have been delivered, for reasons that we cannot know."""
    saved: dict[Any, Cost] = defaultdict(Cost)
    for group, price, _, messages in _priced(deliveries.filter(spared()), key):
        saved[group] += Cost(price.times(messages), messages)
    return saved


def spared() -> Q:
    """Left out by our rules alone. A row gives only its first reason, so Meta's own are looked for behind it."""
    is_marketing = Q(Exact(CATEGORY, Charge.MARKETING.value))
    theirs = Standing.objects.filter(digest=OuterRef("digest"))
    stopped_at_meta = Q(opted_out_at__isnull=False, opt_out_route__in=[Route.PREFERENCES, Route.META_ERROR])
    capped = Q(capped_at__lte=OuterRef("created_at"), capped_until__gt=OuterRef("created_at"))
    no_marketing = Q(Exists(theirs.filter(stopped_at_meta | capped)))
    if settings.US_MARKETING_PAUSED:
        no_marketing |= Q(country="US")
    ours = Q(status=Status.SUPPRESSED, verdict__code__in=_OUR_OWN_REASONS, template__isnull=False)
    return ours & ~Exists(theirs.filter(unreachable_at__isnull=False)) & ~(is_marketing & no_marketing)


def _priced(deliveries: QuerySet[Delivery], key: Expression | F) -> Iterator[tuple[Any, Price, str, int]]:
    prices = PriceList()
    currencies = {channel.pk: billing_currency(channel) for channel in Channel.objects.select_related("account")}
    columns: dict[str, Expression | F] = {
        "group": key,
        "category": CATEGORY,
        "day": _day_of_rates(prices.changes),
        "says": _META_SAYS,
    }
    alike = deliveries.order_by().annotate(**columns).values_list(*columns, "channel", "country")
    for group, category, day, says, channel, country, messages in alike.annotate(Count("pk")):
        yield group, prices.price(currencies[channel], country, category, day), says, messages


def _day_of_rates(changes: list[date]) -> Case:
    """One day for each stretch in which no rate changed."""
    moment = Coalesce(F("delivered_at"), F("created_at"))
    stretches = (When(LessThan(moment, start_of(day)), then=Value(day - timedelta(days=1))) for day in changes)
    return Case(*stretches, default=Value(changes[-1]))
