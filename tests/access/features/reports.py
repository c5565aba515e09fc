from deliveries.models import Delivery
from deliveries.tracked_links import token_of
from tests.access.rules import PUBLIC, VIEWER, Rule

ENTRANCE = {"tracked_link": Rule(PUBLIC, of="tracked_link")}
PAGES = {"reports:batch": Rule(get=VIEWER, of="batch")}


def samples(tenant):
    delivery = tenant.samples["delivery"]
    Delivery.objects.filter(pk=delivery.pk).update(variables=delivery.variables | {"button.0": "https://shop.example/"})
    return {"batch": tenant.samples["campaign"].batch, "tracked_link": {"token": token_of(delivery, "button.0")}}
