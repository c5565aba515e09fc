"""A winner only when the difference is real, and everyone messaged once."""

from collections import Counter
from datetime import timedelta
from random import Random
from uuid import UUID

import pytest
from django.utils import timezone

from campaigns.splits.significance import FALSE_WINNER_RATE, Score, chance_of_lead, visible_gap, winner_of
from campaigns.versions import Message
from crm.whatsapp.models import Template
from crm.workspaces.changing import change_workspace
from deliveries.models import Delivery
from tests.deliveries.test_trials import SMALL_WAVES
from tests.shop import NAME

HOUR = timedelta(hours=1)
RUNS = 2000


def winners(people, rates):
    random = Random(5)
    tests = ([Score(people, sum(random.random() < rate for _ in range(people))) for rate in rates] for _ in range(RUNS))
    return Counter(map(winner_of, tests))


def split(shop, **details):
    other = Message(shop.template("new_arrivals"), {"first_name": NAME}, 1)
    return {"versions": [other], "split_seed": UUID(int=1), "test_percent": 50, "wait_hours": 4} | details


@pytest.mark.parametrize(("people", "rates"), [(20, [0.5] * 2), (400, [0.6] * 2), (300, [0.03] * 3), (150, [0.4] * 4)])
def test_equal_variants_seldom_have_a_winner(people, rates):
    assert RUNS - winners(people, rates)[None] <= FALSE_WINNER_RATE * RUNS


def test_the_gap_that_the_check_promises_is_usually_found():
    found = winners(200, [0.45, 0.45 + visible_gap(200) / 100])
    assert (found[0], found[1] > 0.75 * RUNS) == (0, True)


def test_the_chance_of_a_lead_is_exact():
    assert chance_of_lead(Score(4, 4), Score(4, 0)) == pytest.approx(1 / 70)
    assert chance_of_lead(Score(4, 3), Score(4, 1)) == pytest.approx(17 / 70)
    assert winner_of([Score(0, 0), Score(5, 5)]) is None


@pytest.mark.parametrize(("is_read", "winner", "waves"), [(True, "B", None), (False, None, SMALL_WAVES)])
def test_the_rest_wait_and_get_the_winner_or_else_a(shop, clock, actor, api, signed_in, is_read, winner, waves):
    change_workspace(actor, trial_waves=waves)
    shop.crowd(60)
    campaign = shop.launch(**split(shop))
    for _ in range(3):
        shop.work()
        clock.shift(HOUR)
    tested = list(Delivery.objects.exclude(attempted_at=None).values_list("pk", flat=True))
    assert 10 < len(tested) < 50
    if is_read:
        Delivery.objects.filter(pk__in=tested, template__name="new_arrivals").update(read_at=timezone.now())
    route, page = f"campaigns/{campaign.pk}/split-test/", f"/w/shop/campaigns/{campaign.pk}/"
    assert api.ok("GET", route)["winner"] is None
    assert f"{60 - len(tested)} people wait for the result" in signed_in().get(page).text

    for _ in range(5):
        clock.shift(2 * HOUR)
        shop.work()
    result = api.ok("GET", route)
    assert (result["winner"], sum(each["sent"] for each in result["variants"])) == (winner, len(tested))
    rest = set(Delivery.objects.exclude(pk__in=tested).values_list("template__name", "status"))
    assert rest == {("new_arrivals" if winner else "weekly_offer", "delivered")}
    assert len(shop.sent_to) == len(set(shop.sent_to)) == 60
    assert ("B won" if winner else "No clear winner") in signed_in().get(page).text


def test_a_test_that_could_not_work_is_refused_before_any_call(shop, api):
    utility = Message(shop.template("hello_world"), {}, 1)
    for details, cause in [
        ({"deadline": timezone.now() + 3 * HOUR}, "too late for the rest"),
        ({"split_metric": "clicked"}, "no tracked link"),
        ({"versions": [utility]}, "like with like"),
        ({"versions": [Message(shop.template("new_arrivals"), {}, 1)]}, "has no value"),
    ]:
        route = f"campaigns/{shop.draft(**split(shop, **details)).pk}/"
        assert cause in api.call("POST", f"{route}launch/").text
        assert cause in api.ok("GET", f"{route}check/")["problem"]
    for versions in ([{"variant": "B"}], [{"template": utility.template.pk, "variant": "C"}]):
        assert api.call("PATCH", route, {"versions": versions}).status_code == 400
    assert (Delivery.objects.count(), shop.number.calls) == (0, [])


def test_those_who_wait_for_a_paused_variant_can_have_the_other(shop, api, signed_in):
    shop.crowd(24)
    campaign, paused = shop.launch(**split(shop, test_percent=100)), shop.template("new_arrivals")
    Template.objects.filter(pk=paused.pk).update(status="PAUSED")
    shop.work()
    assert 0 < len(shop.sent_to) < 24
    assert "Send them weekly_offer" in signed_in().get(f"/w/shop/campaigns/{campaign.pk}/").text
    api.ok("POST", f"campaigns/{campaign.pk}/stand-in/", {"template": paused.pk, "stand_in": campaign.template_id})
    shop.work()
    assert len(shop.sent_to) == len(set(shop.sent_to)) == 24


def test_a_variant_that_meta_cut_short_does_not_win(shop, clock, api):
    shop.crowd(60)
    campaign = shop.launch(**split(shop, test_percent=95, deadline=timezone.now() + 10 * HOUR))
    rows = Delivery.objects.filter(template__name="new_arrivals")
    late = rows.order_by("pk").first()
    Delivery.objects.filter(pk=late.pk).update(not_before=timezone.now() + HOUR)
    shop.work()
    rows.exclude(attempted_at=None).update(read_at=timezone.now())
    Template.objects.filter(name="new_arrivals").update(status="PAUSED")
    clock.shift(6 * HOUR)
    shop.work()
    result = api.ok("GET", f"campaigns/{campaign.pk}/split-test/")
    assert winner_of([Score(each["sent"], each["responded"]) for each in result["variants"]]) == 1
    assert (result["winner"], result["judged_at"] is None) == (None, False)
