"""Small runs of the simulation, so that it keeps working. docs/protection.md has the full ones."""

import pytest

from benchmarks.protection import bought_list, sale_week, thresholds, wave_odds
from benchmarks.protection.shop import PROTECTIONS_OFF, record_past_orders
from crm import keys
from crm.sandbox import Kind
from crm.workspaces.models import Installation

# So few people must be this annoyed to restrict a number.
SMALL = {"strangers": Kind(unreachable=0.4, blocks=0.2), "sizes": (20, 250)}


@pytest.fixture
def installation(db):
    Installation.objects.get_or_create(id=1, defaults={"digest_key": keys.new_digest_key()})


def test_a_bought_list_is_held_after_one_wave_and_the_number_is_spared(installation):
    record_past_orders(20)
    result = bought_list.run(1, **SMALL)
    assert (result["bought_messaged"], result["buyers_messaged"]) == (100, 20)
    assert result["held"] and not result["restricted"]


def test_with_the_protections_off_the_same_list_gets_the_number_restricted(installation):
    record_past_orders(20)
    result = bought_list.run(1, rules=PROTECTIONS_OFF, **SMALL)
    assert result["bought_messaged"] == 250
    assert result["restricted"] and not result["held"]


def test_three_campaigns_in_a_week_each_go_on_their_day(installation):
    result = sale_week.run(1, customers=40)
    assert result["on_their_days"]
    assert result["teaser"] == 40 >= result["sale"] >= result["last_call"] > 30


def test_the_random_lists_are_held_when_bad_and_not_when_clean():
    assert thresholds.run(1, unreachable=0.25, opts_out=0, size=1000, lists=50)["held"] == 50
    assert thresholds.run(1, unreachable=0, opts_out=0.1, size=1000, lists=50)["held"] == 50
    assert thresholds.run(1, unreachable=0.02, opts_out=0.005, size=1000, lists=50)["held"] == 0
    assert wave_odds.run(1, unreachable=0.5, lists=20)["held_by_100"] == 20
    assert wave_odds.run(1, unreachable=0.02, lists=20)["held_by_700"] == 0
