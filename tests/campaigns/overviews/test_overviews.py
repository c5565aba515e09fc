from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.reports.models import RateCard
from campaigns.segments.models import Segment
from campaigns.segments.saving import create_segment
from campaigns.studio.models import Draft
from contacts.consent_settings.changing import change_consent_settings
from contacts.consent_settings.models import ConsentSettings
from contacts.models import Contact, FieldDefinition
from crm.whatsapp.models import Channel
from crm.workspaces.audit import PRODUCT
from crm.workspaces.changing import change_workspace
from crm.workspaces.models import ApiKey, Membership
from crm.workspaces.tenancy import in_workspace
from deliveries.days import count_days
from tests.campaigns.reports.test_costs import bill_in
from tests.campaigns.reports.test_reports import rows_of
from tests.campaigns.segments.definitions import group, when
from tests.conftest import ApiClient, make_member, make_workspace
from tests.shop import Shop, phone

COPY = "/w/shop/workspaces/copy/"


def join(user, workspace, role):
    with in_workspace(workspace):
        Membership.objects.update_or_create(user=user, defaults={"role": role})


@pytest.fixture
def rival(shop, other_workspace):
    with in_workspace(other_workspace):
        return Shop(shop.sandbox, shop.client)


def test_the_home_page_shows_what_is_sending_what_needs_a_person_and_the_capped_rate(shop, clock, signed_in, api):
    shop.crowd(4)
    shop.sandbox.recipient(phone(4)).behaviour = "capped"
    shop.launch(name="Finished")
    shop.work()
    clock.shift(timedelta(days=1))
    shop.number.receive_text(phone(1), "Do you have it in blue?")
    shop.number.set_template_status("lookbook", "PAUSED")
    shop.work()
    later = shop.launch(name="Later", start_at=timezone.now() + timedelta(days=1))

    viewer = signed_in("viewer")
    home = viewer.get("/w/shop/")
    assert [[progress.campaign.name for progress, _ in home.context[part]] for part in ("running", "finished")] == [
        ["Later"],
        ["Finished"],
    ]
    assert "1 conversation with unread messages" in home.text
    assert "1 template that Meta paused" in home.text
    assert "Capped by Meta, of marketing sent, 1 Mar: 25.0%" in viewer.get("/w/shop/trends/?days=7").text

    overview = api.ok("GET", "overview/?days=2")
    assert overview["running_campaigns"] == [str(later.pk)]
    assert [(day["value"], day["figures"]["capped"]) for day in overview["days"]] == [
        ("2027-03-01", 1),
        ("2027-03-02", 0),
    ]


def test_an_agency_sees_its_own_workspaces_worst_first_and_their_statements_together(shop, rival, signed_in):
    user, empty, _ = make_member(shop.workspace, "viewer"), make_workspace("empty"), make_workspace("stranger")
    for workspace in (rival.workspace, empty):
        join(user, workspace, "viewer")
    for each, currency, people in [(shop, "INR", 2), (rival, "USD", 1)]:
        with in_workspace(each.workspace):
            bill_in(each, currency)
            each.crowd(people)
            each.launch()
            each.send()
            for webhook in each.sandbox.take_webhooks(everything=True):
                each.post(webhook.body, webhook.signature)
            each.apply()
            count_days(each.channel, timezone.now())
    viewer = signed_in("viewer")

    def order():
        return [row.workspace.slug for row in viewer.get("/w/shop/workspaces/").context["rows"]]

    health = viewer.get("/w/shop/workspaces/").context["rows"]
    assert {row.workspace.slug: row.recent["delivered"] for row in health} == {"empty": 0, "rival": 1, "shop": 2}
    Channel.objects.update(quality_rating="YELLOW")
    assert order() == ["shop", "empty", "rival"]
    Channel.unscoped.filter(pk=rival.channel.pk).update(sending="held")
    assert order() == ["rival", "shop", "empty"]

    rows = rows_of(viewer.get("/w/shop/workspaces/statements/export/"))
    assert [(row["name"], row["delivered"], row["cost_INR"], row["cost_USD"]) for row in rows] == [
        ("Total", "3", "1.7262", "0.0118"),
        ("Empty", "0", "0", "0"),
        ("Rival", "1", "0", "0.0118"),
        ("Shop", "2", "1.7262", "0"),
    ]
    assert "/w/rival/reports/rows/" in viewer.get("/w/shop/workspaces/statements/").text

    def queries():
        with CaptureQueriesContext(connection) as made:
            viewer.get("/w/shop/workspaces/statements/")
        return len(made)

    before = queries()
    join(user, make_workspace("another"), "viewer")
    assert queries() == before


def test_templates_segments_and_settings_are_copied_and_what_cannot_be_says_why(shop, rival, signed_in):
    shop.contact(1, fields={"size": "M"}, source="Till")
    sizes = create_segment(PRODUCT, name="Medium", definition=group("all", when("text_field", "is", "M", of="size")))
    FieldDefinition.objects.create(key="colour")
    colour = when("text_field", "is", "red", of="colour")
    listed = create_segment(PRODUCT, name="Till", definition=group("all", when("list", "on", "Till"), colour))
    change_workspace(PRODUCT, frequency_cap_days=3)
    change_consent_settings(PRODUCT, opt_out_keywords=["bas karo"], confirmation="Shop says goodbye.")
    RateCard.objects.create(currency="EUR", starts_on=date(2027, 1, 1), per_dollar=1)
    join(make_member(shop.workspace, "admin"), rival.workspace, "admin")

    chosen = {"templates": shop.template().pk, "segments": [sizes.pk, listed.pk], "to": "rival"}
    answer = signed_in("admin").post(COPY, chosen | {"settings": ["sending_rules", "consent", "rates"]})

    assert [result.what for result in answer.context["results"] if result.problem] == ["Segment “Till”"]
    assert "There is no list called “Till”" in answer.text
    rival.workspace.refresh_from_db()
    with in_workspace(rival.workspace):
        assert Draft.objects.get().account_id == rival.channel.account_id
        assert Segment.objects.get(ready_made="").definition == sizes.definition
        assert [field.key for field in FieldDefinition.objects.all()] == ["size"]
        assert ConsentSettings.objects.values_list("opt_out_keywords", "confirmation").get() == (["bas karo"], "")
        assert (rival.workspace.frequency_cap_days, RateCard.objects.count(), Contact.objects.count()) == (3, 1, 0)


def test_copying_needs_the_role_at_both_ends(shop, rival, signed_in, api):
    change_workspace(PRODUCT, frequency_cap_days=3)
    rules, template = {"settings": ["sending_rules"]}, {"templates": [shop.template().pk]}
    for here, there, what in [
        ("admin", None, template),
        ("admin", "agent", template),
        ("admin", "marketer", rules),
        ("marketer", "owner", rules),
    ]:
        if there:
            join(make_member(shop.workspace, here), rival.workspace, there)
        answer = signed_in(here).post(COPY, what | {"to": "rival"})
        assert answer.context["form"].errors, (here, there)
    _, limited = ApiKey.objects.create_key(name="Limited", workspace=rival.workspace, scopes=["campaigns:read"])
    for key in (limited, "made.up", api.key):
        assert api.call("POST", "copies/", rules | template | {"to_key": key}).status_code == 400
    rival.workspace.refresh_from_db()
    assert (rival.workspace.frequency_cap_days, Draft.unscoped.count()) == (7, 0)

    copied = api.ok("POST", "copies/", rules | {"to_key": ApiClient(rival.workspace).key})
    rival.workspace.refresh_from_db()
    assert (copied["copies"], rival.workspace.frequency_cap_days) == ([{"what": "Sending rules", "problem": ""}], 3)
