import csv
import html
import io
import re
from collections import Counter
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.db.models import F
from django.utils import timezone

from campaigns.reports.breakdowns import added_up, breakdown
from campaigns.reports.charges import cost_by
from campaigns.reports.dimensions import BREAKDOWNS
from campaigns.reports.figures import LABELS
from campaigns.reports.models import RateCard
from campaigns.reports.selection import Selection
from campaigns.segments.saving import create_segment
from contacts.orders.recording import record_order
from crm.workspaces.audit import PRODUCT
from crm.workspaces.models import ApiKey
from deliveries import singles, tracked_links
from deliveries.models import Batch, Delivery
from deliveries.tallying import like_tallies
from tests.campaigns.reports.test_costs import BRAZILIAN, bill_in
from tests.campaigns.segments.definitions import group, when
from tests.shop import VARIABLES, phone

AMERICAN = "+12025550143"
# From Meta's card, in dollars.
RATES = {
    ("IN", "marketing"): "0.0118",
    ("BR", "marketing"): "0.0625",
    ("IN", "utility"): "0.0014",
    ("IN", "service"): "0.0014",
}


def totals_of(selection):
    return added_up(breakdown(selection, "channel"), selection)


def order(name, buyer, total, currency="INR", **details):
    record_order(name, phone=phone(buyer), total=Decimal(total), currency=currency, **details)


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


@pytest.fixture
def sale(shop, clock):
    """Nine people: five get it, one is capped, one is unreachable, one never answers, and one never agreed."""
    bill_in(shop, "USD")
    behaviours = ["reads", "reads", "reads", "delivers", "capped", "unreachable", "silent"]
    for number, behaviour in enumerate(behaviours, start=1):
        shop.contact(
            number, name=f"=Person {number}", source="Till" if number % 2 else "<b>Web", tags=["vip"] * (number < 3)
        )
        shop.sandbox.recipient(phone(number)).behaviour = behaviour
    shop.contact(BRAZILIAN)
    shop.sandbox.recipient(BRAZILIAN).behaviour = "delivers"
    shop.contact(8, opted_in=False)
    campaign = shop.launch()
    shop.work()
    clock.shift(timedelta(hours=2))
    rows = shop.rows(campaign)
    shop.number.tap_button(phone(1), "Tell me more", rows[0].wamid)
    shop.number.receive_text(phone(2), "Is it in blue?")
    shop.number.receive_text(phone(3), "STOP")
    shop.hear()
    tracked_links.note_click(rows[0], timezone.now())
    order("a", 1, "1000.50")
    order("b", 1, 20, "USD")
    create_segment(PRODUCT, name="VIPs", definition=group("all", when("tag", "has", "vip")))
    return campaign


def test_a_reports_totals_equal_the_sandboxs_record_and_bill(shop, sale, api):
    report = api.ok("GET", f"report/?campaign={sale.pk}&by=country")
    totals, record = report["totals"], Counter(message.status for message in shop.number.messages)

    assert (totals["sent"], totals["delivered"], totals["read"]) == (
        record.total(),
        record["delivered"] + record["read"],
        record["read"],
    )
    assert {
        (line["value"], "marketing"): line["figures"]["charged"] for line in report["breakdown"]
    } == shop.number.bill()
    assert shop.number.bill() == {("IN", "marketing"): 4, ("BR", "marketing"): 1}
    assert api.ok("GET", f"campaigns/{sale.pk}/")["cost"] == {
        "amount": "0.1097",
        "currency": "USD",
        "is_estimate": False,
        "parts": [{"amount": "0.1097", "currency": "USD"}],
    }
    assert [totals[name] for name in ("replied", "tapped", "clicked", "opted_out", "orders")] == [2, 1, 1, 1, 2]
    assert report["summary"][0] == "5 of 9 messages arrived (56%), with 1 still on the way."
    assert report["summary"][-2:] == [
        "At least 3 read it (60%), 2 replied, 1 clicked a link and 1 opted out.",
        "It cost 0.1097 USD, and 2 orders worth 1,000.50 INR and 20.00 USD followed within 7 days.",
    ]
    assert report["next_steps"][0].startswith("Answer those who replied")


def test_a_statement_of_campaigns_automations_and_replies_equals_the_sandboxs_bill(shop, sale, api, signed_in):
    shop.work()
    shop.number.meter.free_replies_a_month = sum(shop.number.meter.replies.values()) + 1
    for text in ("Yes, it is.", "Shall I keep one?"):
        shop.delivered_message(2, text=text)
    update = shop.template("order_update")
    step = Batch.objects.create(
        channel=shop.channel, template=update, is_campaign=False, label="Shipped", cause="rule:1"
    )
    singles.send_message(shop.channel, phone(4), template=update, variables=VARIABLES["order_update"], batch=step)
    shop.delivered_message(1, "order_update")

    statement, bill = api.ok("GET", "statement/"), shop.number.bill()
    owed = sum(Decimal(RATES[kind]) * messages for kind, messages in bill.items())
    assert bill["IN", "service"] == 1
    assert [Decimal(part["amount"]) for part in statement["totals"]["cost"]] == [owed]
    assert {line["value"]: line["figures"]["charged"] for line in statement["kinds"]} == {
        "campaigns": 5,
        "automations": 1,
        "replies": 1,
        "singles": 1,
    }
    assert [line["name"] for line in statement["campaigns"] + statement["automations"]] == ["Sale", "Shipped"]

    viewer = signed_in("viewer")
    assert Decimal(rows_of(viewer.get("/w/shop/statement/export/"))[0]["cost_USD"]) == owed
    assert "1 of 1 message arrived" in viewer.get(f"/w/shop/reports/{step.pk}/").text
    assert api.ok("GET", "statement/?first_day=2027-02-01&last_day=2027-02-28")["totals"]["messages"] == 0
    assert "The last day is before the first" in viewer.get("/w/shop/statement/?first_day=2027-04-01").text


def test_every_breakdown_adds_up_and_its_figures_are_the_rows_behind_them(sale, signed_in):
    selection, marketer = Selection(batch=sale.batch), signed_in("marketer")
    total = totals_of(selection)
    for by in BREAKDOWNS:
        lines = breakdown(selection, by)
        assert [line.selection.deliveries.count() for line in lines] == [
            line.figures.counts["messages"] for line in lines
        ]
        if by != "segment":
            assert sum((line.figures for line in lines[1:]), lines[0].figures) == total.figures, by
    assert {line.name: line.figures.counts["messages"] for line in breakdown(selection, "segment")}["VIPs"] == 2

    till = next(line for line in breakdown(selection, "source") if line.name == "Till")
    for line, figures in [(total, LABELS), (till, ["delivered", "capped", "orders"])]:
        for figure in figures:
            exported = rows_of(marketer.get(line.links[figure].replace("rows/", "rows/export/")))
            assert len(exported) == line.figures.counts[figure], figure
    charged = rows_of(marketer.get(total.links["charged"].replace("rows/", "rows/export/")))
    assert sum(Decimal(row["cost"]) for row in charged) == Decimal("0.1097")
    assert charged[0]["name"] == "'=Person 1"


def test_the_page_tells_the_story_and_its_timeline_links_to_the_hours_rows(sale, signed_in, api):
    viewer = signed_in("viewer")
    assert f"/reports/{sale.batch_id}/" in viewer.get(f"/w/shop/campaigns/{sale.pk}/").text
    page = viewer.get(f"/w/shop/reports/{sale.batch_id}/").text
    assert "5 of 9 messages arrived" in page
    assert "&lt;b&gt;Web" in page

    link = re.search(r'<a href="([^"]+)" aria-label="Replied, 1 Mar, 14:00: 2"', page)[1]
    assert [row.delivery.address for row, _ in viewer.get(html.unescape(link)).context["rows"]] == [phone(2), phone(1)]
    assert "1,000.50 INR" in viewer.get(f"/w/shop/reports/rows/?batch={sale.batch_id}&figure=orders").text

    Delivery.objects.filter(address=phone(1)).update(
        read_at=F("read_at") + timedelta(days=5), clicked_at=F("clicked_at") + timedelta(days=5)
    )
    timeline = api.ok("GET", f"report/timeline/?campaign={sale.pk}")
    assert (timeline["unit"], [step["counts"]["read"] for step in timeline["steps"]][:6]) == ("day", [2, 0, 0, 0, 0, 1])


def test_a_report_that_cannot_be_made_says_why(shop, api, signed_in):
    draft = shop.draft()
    for query, reason in [
        ("", "Give a campaign"),
        (f"campaign={draft.pk}", "is a draft"),
        ("first_day=2027-03-01", "both a first and a last day"),
        ("first_day=0001-01-01&last_day=9999-12-31", "between the years"),
        ("first_day=2027-03-01&last_day=2027-03-01&window=0", "Window"),
        ("batch=999", "no batch with that id"),
    ]:
        for answer in api.call("GET", f"report/?{query}"), signed_in("viewer").get(f"/w/shop/reports/rows/?{query}"):
            assert (answer.status_code, reason in answer.text) == (400, True), query
    assert api.ok("GET", f"campaigns/{draft.pk}/")["cost"]["amount"] == "0"


def test_an_order_counts_once_for_the_last_marketing_that_reached_its_buyer_in_the_window(shop, clock):
    shop.workspace.frequency_cap_messages = shop.workspace.frequency_cap_days = None
    shop.workspace.save()
    shop.contact(1, tags=["again"])
    shop.contact(2)
    order("before", 2, 1, placed_at=timezone.now() - timedelta(minutes=1))
    campaigns = []
    for template, audience in [("weekly_offer", {}), ("new_arrivals", {"tags": ["again"]}), ("order_update", {})]:
        campaigns.append(shop.launch(template, audience=audience))
        shop.work()
        clock.shift(timedelta(days=1))
    order("after both", 1, 10)
    order("after the first", 2, 100)
    order("cancelled", 2, 1000, cancelled=True)
    clock.shift(timedelta(days=10))
    order("late", 2, 10000)

    def revenue(window):
        return [
            totals_of(Selection(batch=each.batch, window=window)).figures.revenue.part_in("INR") for each in campaigns
        ]

    assert revenue(7) == [100, 10, 0]
    assert revenue(30) == [10100, 10, 0]
    assert revenue(1) == [0, 0, 110]


def test_metas_pricing_decides_whether_and_how_a_message_is_charged_and_silence_is_an_estimate(shop, clock):
    bill_in(shop, "USD")
    shop.contact(1)
    row = Delivery.objects.filter(pk=shop.delivered_message(1, "order_update").pk)
    RateCard.objects.create(currency="USD", starts_on=date(2027, 3, 2), rates={"India": {"utility": "0.5"}})

    def cost(pricing, **changes):
        row.update(pricing=pricing, **changes)
        return str(cost_by(like_tallies(row), F("pk"))[row.get().pk])

    assert cost({"type": "regular", "category": "utility"}) == "0.0014 USD"
    assert cost({"type": "regular", "category": "marketing_lite"}) == "0.0118 USD"
    assert cost({"billable": True, "category": "marketing"}) == "0.0118 USD"
    assert cost({"type": "regular", "category": "authentication-international"}) == "about 0.0014 USD"
    assert cost({"type": "free_entry_point", "category": "marketing"}) == "0"
    assert cost({"billable": False, "category": "utility"}) == "0"
    assert cost(None) == "about 0.0014 USD"
    assert cost(None, delivered_at=timezone.now() + timedelta(hours=12)) == "about 0.50 USD"
    assert cost({"type": "regular", "category": "marketing"}, delivered_at=None) == "0"


def test_a_template_recategorised_while_queued_costs_the_marketing_price(shop, api):
    bill_in(shop, "INR")
    shop.contact(1)
    campaign = shop.launch("order_update")
    shop.number.recategorise("order_update", "MARKETING")
    shop.work()
    assert api.ok("GET", "campaigns/")["results"][0]["cost"]["amount"] == "0.8631"

    bill_in(shop, "EUR")
    cost = api.ok("GET", f"campaigns/{campaign.pk}/")["cost"]
    assert (cost["amount"], cost["currency"], cost["parts"]) == (None, "EUR", [{"amount": "0.0118", "currency": "USD"}])


def test_savings_leave_out_whoever_meta_would_not_have_charged_for(shop, sale):
    shop.contact(AMERICAN, opted_in=False)
    shop.number.set_preference(phone(4), "stop")
    shop.work()
    second = shop.launch("new_arrivals")
    shop.work()

    total = totals_of(Selection(batch=second.batch))
    spared = Selection(batch=second.batch, figure="spared").deliveries
    assert total.figures.counts["left_out"] > 6
    assert not {phone(4), phone(5), phone(6), AMERICAN} & {row.address for row in spared}
    assert {phone(3), phone(8), BRAZILIAN} <= {row.address for row in spared}
    assert total.figures.saved.amounts == {"USD": Decimal("0.0625") + (len(spared) - 1) * Decimal("0.0118")}


def test_a_key_that_may_not_read_contacts_gets_the_figures_but_not_the_names(shop, api):
    shop.contact(1)
    query = f"?campaign={shop.launch().pk}"
    ApiKey.objects.update(scopes=["campaigns:read"])
    assert [api.call("GET", route + query).status_code for route in ("report/", "report/export/")] == [200, 403]
