import csv
import io
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from contacts import consent
from crm.sandbox import REALISTIC
from crm.workspaces.tenancy import in_workspace
from tests.shop import NAME, Shop, phone


def body(shop, **changes):
    ids = {"channel": str(shop.channel.pk), "template": str(shop.template().pk)}
    return {"name": "Sale", **ids, "audience": {}, "variables": {"1": NAME}} | changes


def exported(api, route):
    response = api.call("GET", f"{route}export/", Accept="text/csv")
    return list(csv.DictReader(io.StringIO(b"".join(response.streaming_content).decode("utf-8-sig"))))


def test_the_forecast_the_counts_the_rows_and_the_export_agree_with_metas_record(shop, api, actor):
    shop.sandbox.crowd = REALISTIC
    shop.crowd(300)
    consent.staff_opt_out(shop.contact(1), actor)
    shop.contact(301, opted_in=False), shop.contact(302, opted_in=False)
    route = f"campaigns/{api.ok('POST', 'campaigns/', body(shop))['id']}/"

    forecast = api.ok("GET", f"{route}forecast/")
    assert forecast == {"audience": 302, "sendable": 299, "waiting": {}, "suppressed": {"opted_out": 1, "no_opt_in": 2}}
    assert api.ok("POST", f"{route}launch/")["status"] == "sending"
    shop.work()
    assert api.ok("GET", f"{route}forecast/") == forecast

    campaign = api.ok("GET", route)
    at_meta = {message.to: (message.status, message.error_code) for message in shop.number.messages}
    rows = api.ok("GET", f"deliveries/?campaign={campaign['id']}&page_size=500")["results"]
    assert {
        row["phone"]: (row["status"], row["error_code"]) for row in rows if row["status"] != "suppressed"
    } == at_meta
    assert +Counter(campaign["counts"]) == Counter(row["status"] for row in rows) + Counter(total=302)
    assert +Counter(campaign["outcomes"]) == Counter(row["outcome"] for row in rows)
    assert all(campaign["outcomes"][name] for name in ("received", "capped", "unreachable", "left_out"))
    assert sorted((row["phone"], row["status"]) for row in exported(api, route)) == sorted(
        (row["phone"], row["status"]) for row in rows
    )


def test_the_export_has_each_rows_list_and_cannot_run_as_a_formula(shop, api):
    shop.contact(name='=HYPERLINK("x")', source="@Fair, 2026")
    campaign = shop.launch(name='Sale\r\n"é"')
    [row] = exported(api, f"campaigns/{campaign.pk}/")
    assert (row["name"], row["phone"], row["source"]) == ('\'=HYPERLINK("x")', phone(1), "'@Fair, 2026")


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"audience": {"tag": ["vip"]}}, "audience.tag"),
        ({"audience": {"tags": "vip"}}, "audience.tags"),
        ({"audience": {"sources": ["Nowhere"]}}, "audience.sources"),
        ({"variables": {"1": {"feild": "name"}}}, "variables.1"),
        ({"variables": {"9": "x"}}, "variables.9"),
        ({"template": "weekly_offer"}, "template"),
        ({"start_at": "tomorrow"}, "start_at"),
        ({"start_at": "0001-01-01T01:00:00"}, "start_at"),
        ({"deadline": "9999-12-25T00:00:00Z"}, "deadline"),
        ({"audience": {"sources": None}}, "audience.sources"),
        ({"start_at": "2027-04-02T10:00:00Z", "deadline": "2027-04-01T10:00:00Z"}, "deadline"),
    ],
)
def test_bad_input_names_its_field(shop, api, changes, field):
    response = api.call("POST", "campaigns/", body(shop, **changes))
    assert (response.status_code, list(response.json()["error"]["fields"])) == (400, [field])


def test_another_workspaces_number_or_template_is_a_400_in_the_body(shop, api, other_workspace, sandbox, client):
    with in_workspace(other_workspace):
        theirs = body(Shop(sandbox, client))
    for field in ("channel", "template"):
        assert api.call("POST", "campaigns/", body(shop, **{field: theirs[field]})).status_code == 400


def test_a_template_must_belong_to_the_numbers_account(shop, api, sandbox, client):
    second_account = body(Shop(sandbox, client))
    assert (
        "another WhatsApp account"
        in api.call("POST", "campaigns/", body(shop, template=second_account["template"])).text
    )


def test_a_time_without_an_offset_is_in_the_workspaces_zone(shop, api):
    campaign = api.ok("POST", "campaigns/", body(shop, start_at="2027-03-02T10:00:00"))
    assert campaign["start_at"] == "2027-03-02T10:00:00+05:30"
    assert api.ok("POST", f"campaigns/{campaign['id']}/launch/")["status"] == "scheduled"


def test_a_time_given_to_the_launch_is_refused_and_nothing_goes(shop, api):
    route = f"campaigns/{api.ok('POST', 'campaigns/', body(shop))['id']}/"
    for name in ("start_at", "deadline"):
        answer = api.call("POST", f"{route}launch/", {name: "2027-03-02T10:00:00"})
        assert (answer.status_code, list(answer.json()["error"]["fields"])) == (400, [name])
    assert api.ok("GET", route)["status"] == "draft"


@pytest.mark.parametrize("route", ["campaigns/", "deliveries/", "contacts/"])
def test_a_list_takes_a_fixed_number_of_queries(shop, api, route):
    def queries_after_adding(numbers):
        for number in numbers:
            shop.contact(number, source=f"List {number}")
            shop.launch()
        api.ok("GET", route)
        with CaptureQueriesContext(connection) as queries:
            api.ok("GET", route)
        return len(queries)

    assert queries_after_adding([1]) == queries_after_adding([2, 3, 4])
