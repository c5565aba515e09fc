from datetime import timedelta

import pytest
from django.utils import timezone

from crm.events.outbox import handle_due_events
from crm.whatsapp.models import Account, Portfolio
from crm.whatsapp.syncing import sync_number
from crm.workspaces.models import AuditEntry
from crm.workspaces.tenancy import in_workspace
from deliveries.health.allowances import next_tier
from deliveries.models import ChannelDay
from tests.shop import Shop, phone


@pytest.fixture
def health(shop, signed_in):
    return lambda: signed_in("viewer").get(f"/w/shop/numbers/{shop.channel.pk}/health/")


def send_to_a_crowd(shop, size, name="Diwali"):
    shop.crowd(size)
    shop.launch(name=name)
    shop.work()


def set_limit(shop, limit):
    Portfolio.objects.update(messaging_limit=limit)
    shop.channel.account.portfolio.refresh_from_db()


def test_each_day_has_its_figures_and_campaigns_and_today_is_fresh(shop, health, clock):
    send_to_a_crowd(shop, 4)
    shop.report(shop.rows()[0], "read")
    clock.shift(timedelta(days=2))
    assert health().context["chart_data"][-1]["failed"] == 0
    shop.contact(9)
    shop.number.refuse_calls(131049)
    shop.delivered_message(9)
    earlier, idle, today = health().context["chart_data"][-3:]
    assert (earlier["label"], earlier["delivered"], earlier["campaigns"], earlier["mark"]) == (
        "1 Mar",
        4,
        ["Diwali"],
        1,
    )
    assert (idle["delivered"], idle["mark"], today["capped"], today["other"]) == (0, None, 1, 0)


def test_a_red_that_lasted_minutes_stays_on_the_day(shop, health, clock):
    for rating in ("RED", "YELLOW", "GREEN"):
        shop.number.quality_rating = rating
        sync_number(shop.channel)
        clock.shift(timedelta(minutes=1))
    handle_due_events()
    assert health().context["today"].quality == "RED"
    assert not ChannelDay.objects.get().is_healthy


@pytest.mark.parametrize(
    ("limit", "expected"),
    [(250, (2000, 2000, 30, 3)), (2000, (10_000, 1000, 7, 0)), (100_000, (None, 50_000, 7, 0))],
)
def test_the_next_tier_counts_people_over_metas_period(shop, clock, limit, expected):
    send_to_a_crowd(shop, 3)
    shop.delivered_message(1, "order_update")
    clock.shift(timedelta(days=8))
    set_limit(shop, limit)
    tier = next_tier(shop.channel, timezone.now())
    assert (tier.limit, tier.needed, tier.days, tier.reached) == expected


def test_an_unlimited_number_has_no_next_tier(shop, health):
    set_limit(shop, None)
    assert "highest tier" in health().text


def test_a_shared_limit_shows_only_the_total_of_another_workspace(shop, health, signed_in, other_workspace):
    send_to_a_crowd(shop, 2)
    with in_workspace(other_workspace):
        rival = Shop(shop.sandbox, shop.client)
        Account.objects.update(portfolio=shop.channel.account.portfolio)
        rival.contact(7)
        rival.launch(name="Secret sale")
        rival.work()
    set_limit(shop, 250)
    page, card = health(), signed_in().get(f"/w/shop/messages/number/{shop.channel.pk}/usage/")
    assert (page.context["limit_used"], page.context["next_tier"].reached) == (3, 2)
    assert (card.context["shared_use"], card.context["used"]) == (3, 2)
    assert "Secret sale" not in page.text and phone(7) not in page.text


def test_a_stated_volume_sets_todays_warm_up_and_is_logged(shop, health, api, signed_in):
    api.ok("PATCH", "workspace/", {"warm_up": {}})
    send_to_a_crowd(shop, 2)
    warm_up = health().context["warm_up"]
    assert (warm_up.used, warm_up.size) == (2, 1000)
    address = f"channels/{shop.channel.pk}/"
    assert api.ok("PATCH", address, {"usual_daily_volume": 20_000})["usual_daily_volume"] == 20_000
    assert health().context["warm_up"].size == 40_000
    for typed in ("5000", "-1", "lots"):
        signed_in().post(f"/w/shop/numbers/{shop.channel.pk}/usual-volume/", {"usual_daily_volume": typed})
    assert api.call("PATCH", address, {"usual_daily_volume": 10**12}).status_code == 400
    assert health().context["warm_up"].size == 10_000
    assert AuditEntry.objects.filter(action="channel.volume_stated").count() == 2


def test_the_volume_can_be_stated_on_connecting(sandbox, api, signed_in):
    signed_in().post("/w/shop/numbers/connect/", sandbox.add_number().credentials() | {"usual_daily_volume": "300"})
    api.ok("POST", "channels/", sandbox.add_number().credentials() | {"usual_daily_volume": 700})
    assert [channel["usual_daily_volume"] for channel in api.ok("GET", "channels/")["results"]] == [700, 300]


def test_the_admin_links_to_the_health_page(shop, signed_in):
    assert f"/w/shop/numbers/{shop.channel.pk}/health/" in signed_in().get("/admin/whatsapp/channel/").text


def test_the_charts_are_drawn_under_the_content_policy_and_fit_a_phone(live_server, shop, signed_in, page):
    send_to_a_crowd(shop, 3)
    session = signed_in("viewer").cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{live_server.url}/w/shop/numbers/{shop.channel.pk}/health/")
    today = page.evaluate("Object.values(Chart.instances).map((chart) => chart.data.datasets[0].data.at(-1))")
    assert today == [3, 0, 3, shop.channel.account.portfolio.messaging_limit]
    page.get_by_text("The same figures as a table").press("Enter")
    assert page.get_by_role("table").get_by_role("link", name="Diwali").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
