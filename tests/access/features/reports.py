from datetime import date

from campaigns.reports.models import RateCard
from deliveries.models import Delivery
from deliveries.tracked_links import token_of
from tests.access.rules import ADMIN, KEY, MARKETER, PUBLIC, VIEWER, Rule

ENTRANCE = {"tracked_link": Rule(PUBLIC, of="tracked_link")}
PAGES = {
    "reports:batch": Rule(VIEWER, of="batch"),
    "reports:summary": Rule(VIEWER, of="batch"),
    "reports:export": Rule(VIEWER),
    "reports:rows": Rule(VIEWER),
    "reports:rows_export": Rule(MARKETER),
    "reports:rates": Rule(VIEWER),
    "reports:new_rates": Rule(ADMIN, ADMIN),
    "reports:edit_rates": Rule(ADMIN, ADMIN, of="rate_card"),
    "reports:delete_rates": Rule(post=ADMIN, of="rate_card"),
}
API = {
    "api:report": Rule(KEY),
    "api:report-timeline": Rule(KEY),
    "api:report-export": Rule(KEY),
    "api:rate-cards-list": Rule(KEY, KEY),
    "api:rate-cards-published": Rule(KEY),
    "api:rate-cards-detail": Rule(KEY, patch=KEY, delete=KEY, of="rate_card"),
}


def samples(tenant):
    delivery = tenant.samples["delivery"]
    Delivery.objects.filter(pk=delivery.pk).update(variables=delivery.variables | {"button.0": "https://shop.example/"})
    return {
        "batch": tenant.samples["campaign"].batch,
        "tracked_link": {"token": token_of(delivery, "button.0")},
        "rate_card": RateCard.objects.create(currency="EUR", starts_on=date(2027, 1, 1), per_dollar=1),
    }
