from datetime import timedelta

import pytest

from deliveries.incidents.models import Incident
from tests.shop import phone


@pytest.fixture
def get_restricted(shop, clock):
    """Whatever is queued, and three more messages, fail with 131048. Meta then relents. Returns the incident."""

    def get_restricted():
        shop.number.restrict()
        for number in (9001, 9002, 9003):
            shop.message(phone(number), "hello_world")
        shop.work()
        shop.number.lift_restriction()
        clock.shift(timedelta(minutes=5))
        return Incident.objects.latest("pk")

    return get_restricted
