"""From an audience to a launch, on the pages and through the API."""

import re
from datetime import UTC, datetime, time, timedelta
from html import unescape

import pytest
from django.utils import timezone

from campaigns import audience
from campaigns.models import Campaign
from campaigns.segments.saving import create_segment
from contacts.models import Contact
from crm.whatsapp.models import Template
from crm.workspaces.changing import change_workspace
from deliveries.models import Delivery
from tests.campaigns.segments.definitions import group, when
from tests.shop import NAME, phone

DAY = timedelta(days=1)
ROOT = "/w/shop/campaigns/"


@pytest.fixture
def browser(signed_in):
    return signed_in("admin")


def words(response):
    return " ".join(unescape(re.sub("<[^>]+>", "", response.text)).split())


def message_fields(prefix, template, *, field="first_name", text="there", key="1"):
    own = f"{template.pk}-{key}"
    return {f"{prefix}-template": template.pk, f"{prefix}-field-{own}": field, f"{prefix}-text-{own}": text}


def translate(original, language, text):
    same = {"account": original.account, "name": original.name, "category": original.category, "status": "APPROVED"}
    return Template.objects.create(
        **same, meta_id=language, language=language, components=[{"type": "BODY", "text": text}]
    )


def test_the_three_steps_make_one_campaign_however_often_each_button_is_clicked(shop, browser):
    shop.contact(1, name="Asha Rao", source="Till"), shop.contact(2, source="Till", tags=["staff"]), shop.contact(3)
    first = {"name": "Sale", "channel": shop.channel.pk, "who": "chosen", "key": "one"}
    assert "Tick at least one" in words(browser.post(f"{ROOT}new/", first))
    first |= {"sources": ["Till"], "not_tags": ["staff"]}
    assert words(browser.post(f"{ROOT}new/", first, headers={"HX-Request": "true"})) == "1 person in this audience"
    browser.post(f"{ROOT}new/", first), browser.post(f"{ROOT}new/", first)
    own = f"{ROOT}{Campaign.objects.get().pk}/"
    assert "no message yet" in words(browser.post(f"{own}launch/", {"when": "now"}))

    second = {"variant_count": 1} | message_fields("a", shop.template(), field="", text="")
    assert "has no value" in words(browser.post(f"{own}message/", second))
    check = words(browser.post(f"{own}message/", second | message_fields("a", shop.template()), follow=True))
    for expected in ["Till, except tagged staff", "1 of 1 person", "Hi Asha", "India marketing", "It will finish"]:
        assert expected in check
    for _ in range(2):
        browser.post(f"{own}launch/", {"when": "now"})
        shop.work()
    assert shop.sent_to == [phone(1)]


def test_excluding_a_segment_keeps_those_who_lack_its_field_and_a_lost_exclusion_spares_everyone(shop, actor, api):
    shop.contact(1, fields={"Size": 9}), shop.contact(2, fields={"Size": 1}), shop.contact(3)
    large = create_segment(actor, name="Large", definition=group("all", when("number_field", "at_least", 5, of="Size")))
    chosen = {"exclude": {"segments": [str(large.pk)]}}
    assert sorted(audience.members(chosen).values_list("phone", flat=True)) == [phone(2), phone(3)]
    route = f"campaigns/{shop.draft(audience=chosen).pk}/"
    for wider in ({"tags": None, **chosen}, {"tags": [], **chosen}, {"exclude": {"tag": ["a"]}}):
        assert api.call("PATCH", route, {"audience": wider}).status_code == 400
    large.delete()
    assert not audience.members(chosen).exists()
    assert api.call("POST", f"{route}launch/").status_code == 400


def test_each_person_gets_their_language_however_it_is_spelt(shop, browser, api):
    campaign = shop.draft(awaits_message=True)
    english = campaign.template
    hindi, brazilian = translate(english, "hi", "नमस्ते {{1}}!"), translate(english, "pt_BR", "Olá {{1}}!")
    spellings = {
        "hi": "hi",
        " HINDI ": "hi",
        "hi-IN": "hi",
        "pt-br": "pt_BR",
        "Portuguese": "pt_BR",
        "Klingon": "",
        "": "",
    }
    for number, spelling in enumerate(spellings, start=1):
        shop.contact(number, fields={"Language": spelling})
    assert "Send it in Hindi" in words(browser.get(f"{ROOT}{campaign.pk}/message/"))
    form = {"variant_count": 1, "language_field": "Language"} | message_fields("a", english)
    for each in (hindi, brazilian):
        form |= message_fields(f"a{each.pk}", each, text="जी") | {f"a{each.pk}-used": "on"}
    assert "Hindi 3 people" in words(browser.post(f"{ROOT}{campaign.pk}/message/", form, follow=True))

    route = f"campaigns/{campaign.pk}/"
    assert api.ok("GET", f"{route}preview/?template={hindi.pk}")["body"] == "नमस्ते जी!"
    assert len(api.ok("GET", f"{route}people/?group=template-{brazilian.pk}")["results"]) == 2
    assert api.ok("POST", f"{route}duplicate/")["versions"] == api.ok("POST", f"{route}launch/")["versions"] != []
    assert [row.template.language for row in shop.rows(campaign)] == [
        code or english.language for code in spellings.values()
    ]


def test_values_are_mended_or_named_before_meta_sees_them(shop, api):
    for number, value in enumerate(["Flat 2\r\n\tMG     Road\u2028", "x" * 1000, " \n "], start=1):
        shop.contact(number, fields={"Note": value})
    route = f"campaigns/{shop.draft(variables={'1': {'field': 'note'}}).pk}/"
    assert api.ok("GET", f"{route}forecast/")["suppressed"] == {"too_long": 1, "missing_variable": 1}
    [named] = api.ok("GET", f"{route}people/?group=too_long")["results"]
    assert "Meta allows 1,024" in api.ok("GET", f"{route}preview/?contact={named['id']}")["problem"]
    assert "Shorten this by" in api.call("PATCH", route, {"variables": {"1": "x" * 1000}}).text
    api.ok("POST", f"{route}launch/")
    shop.work()
    rows = shop.rows()
    assert [row.status for row in rows] == ["delivered", "suppressed", "suppressed"]
    assert (rows[0].variables, len(shop.number.calls)) == ({"1": "Flat 2 MG Road"}, 1)


def test_a_test_shows_a_real_contacts_values_and_goes_only_to_staff(shop, signed_in, api):
    shop.contact(1, name="Asha"), shop.contact(2, name="Ravi")
    campaign = shop.draft()
    form = message_fields("a", shop.template()) | {"position": 1, "new_number": phone(9)}
    assert "only to a staff test number" in signed_in("marketer").post(f"{ROOT}{campaign.pk}/test/", form).text
    assert api.call("POST", f"campaigns/{campaign.pk}/test/", {"to": phone(1)}).status_code == 400
    signed_in("admin").post(f"{ROOT}{campaign.pk}/test/", form)
    api.ok("POST", f"campaigns/{campaign.pk}/test/", {"to": phone(9)})
    shop.work()
    assert (shop.sent_to, [row.variables["1"] for row in shop.rows()]) == ([phone(9)] * 2, ["Ravi", "Asha"])
    assert api.ok("GET", f"campaigns/{campaign.pk}/")["counts"]["total"] == 0

    api.ok("DELETE", f"contacts/{Contact.objects.get(name='Ravi').pk}/")
    assert [row.variables.get("1") for row in shop.rows()] == [None, "Asha"]


def test_a_warnings_fix_changes_the_audience_only_when_it_is_chosen(shop, browser, api):
    shop.crowd(3)
    Contact.objects.filter(phone=phone(1)).update(last_read_at=timezone.now() - 200 * DAY)
    campaign = shop.draft()
    check = api.ok("GET", f"campaigns/{campaign.pk}/check/")
    assert ([each["fix"] for each in check["warnings"]], check["forecast"]["sendable"]) == (["quiet"], 3)
    assert [(line["country"], line["people"]) for line in check["costs"]] == [("IN", 3)]
    assert "2 of 2 people" in words(browser.post(f"{ROOT}{campaign.pk}/fix/", {"fix": "quiet"}, follow=True))
    assert api.call("POST", f"campaigns/{campaign.pk}/fix/", {"fix": "quiet"}).status_code == 400
    assert re.search('value="quiet"[^>]* checked', browser.get(f"{ROOT}{campaign.pk}/edit/").text)


def test_those_who_wait_can_be_listed(shop, actor, browser):
    change_workspace(actor, quiet_hours_start=time(11), quiet_hours_end=time(13))
    shop.contact(1)
    own = f"{ROOT}{shop.draft().pk}/"
    assert f"{own}forecast/waiting-quiet_hours/" in browser.get(own).text
    assert phone(1) in browser.get(f"{own}forecast/waiting-quiet_hours/").text


def test_a_follow_up_goes_to_those_who_did_not_read_or_did_click_once_the_cap_allows(shop, clock, api, browser):
    shop.crowd(3)
    shop.contact(4, opted_in=False)
    original = shop.launch()
    shop.work()
    _, read, clicked, _ = shop.rows(original)
    shop.report(read, "read")
    Delivery.objects.filter(pk=clicked.pk).update(clicked_at=timezone.now())
    form = {"name": "Again", "channel": shop.channel.pk, "who": "clicked"}
    browser.post(f"{ROOT}new/?follow_up={original.pk}", form)
    assert [each.phone for each in audience.members(Campaign.objects.get(name="Again").audience)] == [phone(3)]

    route = "campaigns/{id}/".format(**api.ok("POST", f"campaigns/{original.pk}/follow-up/", {"who": "not_read"}))
    assert api.call("POST", f"{route}launch/").status_code == 400
    api.ok("PATCH", route, {"template": shop.template("new_arrivals").pk, "variables": {"first_name": NAME}})
    assert api.ok("GET", f"{route}forecast/")["suppressed"] == {"frequency_cap": 1}
    api.ok("POST", f"{route}fix/", {"fix": "start_later"})
    assert api.ok("POST", f"{route}launch/")["status"] == "scheduled"
    clock.shift(7 * DAY + timedelta(minutes=1))
    shop.work()
    assert shop.sent_to[3:] == [phone(1)]


def test_a_scheduled_campaign_moves_on_the_calendar_and_can_become_a_draft_again(shop, clock, browser, api):
    shop.contact()
    campaign = shop.launch(start_at=timezone.now() + DAY, deadline=timezone.now() + 2 * DAY)
    route, own = f"campaigns/{campaign.pk}/", f"{ROOT}{campaign.pk}/"
    assert api.call("POST", f"{route}reschedule/", {"start_at": "2027-04-10T00:00:00Z"}).status_code == 400
    browser.post(f"{own}reschedule/", {"start_at": "2027-04-10T00:30"})
    months = [words(browser.get(f"{ROOT}calendar/?month={month}")) for month in ("2027-04", "nonsense")]
    assert ["Sat 10 Apr Sale00:30 · Scheduled" in each for each in months] == [True, False]
    found = [api.ok("GET", f"campaigns/?starts_{side}=2027-04-09T19:00:00Z")["results"] for side in ("from", "before")]
    assert list(map(len, found)) == [1, 0]
    assert api.ok("POST", f"{route}unschedule/")["status"] == "draft"
    clock.shift(60 * DAY)
    shop.work()
    assert shop.sent_to == []
    api.ok("POST", f"{route}launch/")
    assert [api.call(*call).status_code for call in [("POST", f"{route}unschedule/"), ("DELETE", route)]] == [400, 400]


def test_a_time_that_the_clocks_skip_is_refused_and_one_that_comes_twice_is_the_first(shop, actor, browser):
    change_workspace(actor, timezone="Europe/London")
    launch = f"{ROOT}{shop.draft().pk}/launch/"
    assert "no 01:30 on that day" in words(browser.post(launch, {"when": "later", "start_at": "2027-03-28T01:30"}))
    browser.post(launch, {"when": "later", "start_at": "2027-10-31T01:30"})
    assert Campaign.objects.get().start_at == datetime(2027, 10, 31, 0, 30, tzinfo=UTC)


def test_a_duplicate_keeps_the_audience_and_message_but_not_the_times_or_lifted_rules(shop, browser):
    shop.contact(tags=["vip"])
    original = shop.launch(audience={"tags": ["vip"]}, deadline=timezone.now() + DAY, exemptions=["warm_up"])
    assert 'value="Copy of Sale"' in browser.get(f"{ROOT}new/?copy={original.pk}").text
    browser.post(
        f"{ROOT}new/?copy={original.pk}", {"name": "B", "channel": shop.channel.pk, "who": "chosen", "tags": "vip"}
    )
    copy = Campaign.objects.get(name="B")
    assert (copy.audience, copy.variables, copy.awaits_message) == (original.audience, original.variables, False)
    assert (copy.deadline, copy.exemptions, copy.batch) == (None, [], None)


def test_an_offer_typed_into_a_utility_template_is_warned_of_before_it_reaches_those_who_never_agreed(shop, api):
    shop.contact(1)
    shop.contact(2, opted_in=False)
    plain, selling = (
        shop.draft("order_update", variables={"1": NAME, "2": each}) for each in ("#7", "#7. Get 20% off")
    )
    assert "reads like a promotion" not in api.call("GET", f"campaigns/{plain.pk}/check/").text
    assert "It says “20% off”" in api.call("GET", f"campaigns/{selling.pk}/check/").text
