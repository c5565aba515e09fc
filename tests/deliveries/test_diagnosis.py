from datetime import timedelta
from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from contacts.models import Source
from crm.whatsapp.holds import hold_channel, hold_template
from crm.whatsapp.models import Template
from deliveries.diagnosis.codes import search_codes
from deliveries.models import Batch, Delivery, Trial, TrialState
from deliveries.treatments import Treatment
from tests.conftest import ApiClient

KEYS = count()


@pytest.fixture
def sent(shop):
    """`sent(20, "Fair", code=131026)` records that many messages to a list, as they ended."""
    contact = shop.contact()

    def record(size, source=None, code=None, template="weekly_offer", **facts):
        now = timezone.now()
        row = {
            "workspace": shop.workspace,
            "channel": shop.channel,
            "contact": contact,
            "digest": contact.digest,
            "source": source and Source.objects.get_or_create(name=source)[0],
            "template": shop.template(template),
            "status": "failed" if code else "delivered",
            "error_code": code,
            "failed_at": now if code else None,
            "attempted_at": now,
            "expires_at": now + timedelta(days=1),
        } | facts
        Delivery.objects.bulk_create(Delivery(key=f"test:{next(KEYS)}", **row) for _ in range(size))

    return record


def findings(api, query=""):
    return api.ok("GET", f"diagnosis/{query}")["findings"]


def in_short(api, query=""):
    return [(each["scope"], each["error_code"], each["count"]) for each in findings(api, query)]


def batch_of(shop):
    return Batch.objects.create(channel=shop.channel, template=shop.template(), label="Diwali", link="/w/shop/")


def test_all_is_well_when_messages_arrive_or_are_left_out(shop, api, sent):
    sent(50, "Buyers")
    shop.contact(2, opted_in=False)
    assert shop.message(2).status == "suppressed"
    assert api.ok("GET", "diagnosis/") == {"days": 7, "sent": 50, "all_well": True, "findings": []}


def test_a_few_caps_and_dead_numbers_are_about_people_and_blame_nobody(api, sent):
    sent(100, "Buyers")
    sent(3, "Fair", 131026)
    sent(4, "Buyers", 131049)
    answer = api.ok("GET", "diagnosis/")
    assert answer["all_well"]
    assert in_short(api) == [("person", 131049, 4), ("person", 131026, 3)]
    assert [each["source"] for each in answer["findings"]] == [None, None]


def test_a_list_with_many_dead_numbers_is_named_and_a_healthy_one_is_not(api, sent):
    sent(880, "Buyers")
    sent(120, "Buyers", 131026)
    sent(75, "Bought")
    sent(25, "Bought", 131026)
    assert in_short(api) == [("list", 131026, 25), ("person", 131026, 120)]
    assert "“Bought”" in findings(api)[0]["summary"]
    assert "Buyers" not in str(findings(api))


def test_a_list_that_many_opt_out_of_is_named(api, sent):
    sent(90, "Bought")
    sent(8, "Bought", opted_out_at=timezone.now())
    sent(2, "Bought", 131050)
    [finding] = findings(api)
    assert (finding["scope"], finding["count"], finding["source"]) == ("list", 10, "Bought")


def test_a_held_list_is_reported_for_as_long_as_it_waits(shop, api, sent):
    batch = batch_of(shop)
    sent(40, "Bought", status="queued", attempted_at=None, batch=batch)
    Trial.objects.create(batch=batch, source=Source.objects.get(), state=TrialState.HELD, fault="unreachable")
    [finding] = findings(api)
    assert (finding["severity"], finding["source"]) == ("critical", "Bought")
    assert "holding the other 40 messages" in finding["summary"]


def test_a_spam_restriction_names_the_strangers_list_that_was_sent_to_before_it(shop, api, sent, clock):
    sent(1200, "Buyers")
    sent(300, "Bought", unproven=True)
    clock.shift(timedelta(hours=1))
    sent(3, "Buyers", 131048)
    hold_channel(shop.channel, 131048)
    [finding] = findings(api)
    assert (finding["scope"], finding["count"], finding["source"]) == ("number", 3, "Bought")
    assert "100% went to the list “Bought”" in finding["summary"]
    assert finding["fix"]["url"].endswith(f"/numbers/{shop.channel.pk}/incident/")


def test_a_spam_restriction_after_a_handful_of_sends_blames_no_list(api, sent):
    sent(3, "Buyers", 131048)
    assert [(each["scope"], each["source"]) for each in findings(api)] == [("number", None)]


def test_what_stops_most_comes_first_with_its_waiting_messages(shop, api, sent):
    sent(30, code=131049)
    sent(4, status="queued", attempted_at=None)
    sent(2, status="queued", attempted_at=None, template="order_update")
    sent(1, status="unknown")
    hold_template(shop.template(), 132015)
    hold_channel(shop.channel, 190)
    assert in_short(api) == [
        ("account", 190, 6),
        ("template", 132015, 4),
        ("platform", None, 1),
        ("person", 131049, 30),
    ]
    assert "weekly_offer" in findings(api)[1]["summary"]


def test_refused_values_are_traced_to_their_template(api, sent):
    sent(100)
    sent(1, code=132018)
    sent(12, code=132018, template="order_update")
    [finding] = findings(api)
    assert (finding["scope"], finding["template"]) == ("request", "order_update")


@pytest.mark.parametrize(("capped", "severity"), [(20, "normal"), (21, "warning")])
def test_over_one_in_five_capped_is_a_warning_and_still_about_people(shop, api, sent, capped, severity):
    batch = batch_of(shop)
    sent(100 - capped, batch=batch)
    sent(capped, code=131049, batch=batch)
    [finding] = findings(api)
    assert (finding["scope"], finding["severity"]) == ("person", severity)


def test_a_cap_where_it_is_not_active_is_pointed_out(shop, api, sent):
    sent(1, code=131049, contact=shop.contact("+447400123456"), country="GB")
    assert "not active" in findings(api)[0]["summary"]


def test_silence_is_a_finding_unless_meta_is_holding_the_messages(api, sent, clock):
    sent(5, status="accepted", held_by_meta=True)
    sent(2, status="accepted")
    assert in_short(api) == []
    clock.shift(timedelta(minutes=11))
    assert in_short(api) == [("number", None, 2)]


def test_the_period_can_be_chosen_and_must_be_sensible(api, sent, clock):
    sent(1, code=131049)
    clock.shift(timedelta(days=8))
    assert (in_short(api), in_short(api, "?days=9")) == ([], [("person", 131049, 1)])
    assert [api.call("GET", f"diagnosis/?days={bad}").status_code for bad in ("0", "x", "9" * 30)] == [400] * 3


def test_another_workspace_sees_none_of_it(sent, other_workspace):
    sent(9, "Bought", 131048)
    assert findings(ApiClient(other_workspace)) == []


def test_each_link_lists_exactly_the_rows_that_it_counts(shop, api, sent, signed_in, clock):
    sent(3, "Bought & sold", 131026)
    clock.shift(timedelta(days=8))
    sent(20, "Bought & sold", 131026)
    sent(7, "Bought & sold", opted_out_at=timezone.now())
    sent(4, code=131048)
    sent(2, status="queued", attempted_at=None, template="order_update")
    sent(1, status="queued", attempted_at=None)
    hold_template(shop.template("order_update"), 132015)
    links, viewer = [link for finding in findings(api) for link in finding["rows"]], signed_in("viewer")
    assert len(links) == 4
    for link in links:
        assert len(viewer.get(link["url"]).context["rows"]) == int(link["label"].split()[0])


def test_more_lists_and_errors_cost_no_more_queries(api, sent):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            findings(api)
        return len(captured)

    sent(5, "First", 131048)
    findings(api)
    few = queries()
    for code in (131026, 131049, 131050, 132018, 100):
        sent(20, f"List {code}", code)
    assert queries() == few


def test_the_page_says_that_all_is_well_despite_a_few_caps_until_something_is_wrong(sent, signed_in):
    sent(100)
    sent(2, code=131049, meta_message="Not delivered.")
    page = signed_in("viewer").get("/w/shop/diagnosis/").text
    assert "All is well" in page and "Nothing to worry about" in page
    assert "/w/shop/diagnosis/error-codes/?q=131049" in page
    sent(30, "Bought", 131026)
    page = signed_in("viewer").get("/w/shop/diagnosis/").text
    assert "All is well" not in page and "“Bought”" in page


@pytest.mark.parametrize(
    ("query", "codes"),
    [
        ("error 131049", [131049]),
        ("(#131050) Unable to deliver the message", [131050]),
        ("13201", [132012, 132015, 132016, 132018]),
        ("TOKEN revoked", [190]),
        ("4", [4]),
        ("999999", [999999]),
        ("9" * 400, []),
    ],
)
def test_error_codes_are_found_by_number_or_words(signed_in, query, codes):
    entries = signed_in("viewer").get("/w/shop/diagnosis/error-codes/", {"q": query}).context["entries"]
    assert [entry.error.code for entry in entries] == codes


def test_every_treatment_is_put_into_words():
    assert len({entry.what_we_do for entry in search_codes("")}) >= len(Treatment)


def test_a_paused_template_is_explained_in_metas_words_while_its_messages_only_wait(shop, api):
    shop.contact()
    shop.launch()
    shop.rows()[0].batch.deliveries.update(error_code=132015, meta_message="Template is paused")
    Template.objects.filter(name="weekly_offer").update(status="PAUSED")
    assert [each["meta_message"] for each in findings(api)] == ["Template is paused"]
