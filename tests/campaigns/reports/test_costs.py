from collections import Counter
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from campaigns.reports.costs import estimate
from campaigns.reports.markets import market_of
from campaigns.reports.models import RateCard
from contacts.models import Contact

BRAZILIAN = "+5541998765432"


def bill_in(shop, currency):
    shop.channel.account.currency = currency
    shop.channel.account.save()


@pytest.mark.parametrize(
    ("country", "market"),
    [("IN", "India"), ("US", "North America"), ("JM", "Rest of Latin America"), ("RU", "Russia"), ("", "Other")],
)
def test_a_country_is_priced_as_its_market(country, market):
    assert market_of(country) == market


def test_an_estimate_prices_each_country_in_the_billing_currency_as_far_as_the_rates_allow(shop):
    shop.crowd(3)
    shop.contact(BRAZILIAN)

    def offer(at=None):
        return estimate(shop.channel, shop.template(), Counter(Contact.objects.values_list("country", flat=True)), at)

    bill_in(shop, "USD")
    assert [(line.name, line.people) for line in offer().lines] == [("India", 3), ("Brazil", 1)]
    assert offer().total == 3 * Decimal("0.0118") + Decimal("0.0625")

    bill_in(shop, "INR")
    assert offer().total is None
    assert str(offer().cost) == "2.59 INR and 0.0625 USD"

    RateCard.objects.create(currency="INR", starts_on=date(2027, 1, 1), per_dollar=80)
    RateCard.objects.create(currency="INR", starts_on=date(2027, 4, 1), rates={"India": {"marketing": "1"}})
    assert offer().total == 3 * Decimal("0.8631") + 5
    assert [line.price.is_estimate for line in offer().lines] == [False, True]
    assert offer(datetime(2027, 4, 1, tzinfo=UTC)).total == 3 + 5
