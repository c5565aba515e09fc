from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import audience, drafts, launching
from campaigns.segments import saving
from campaigns.segments.models import Segment
from campaigns.segments.tree import read_definition
from contacts.fields.changing import rename_field
from contacts.models import Contact, FieldDefinition, Source
from crm.errors import Refusal
from crm.workspaces.tenancy import in_workspace
from deliveries import batches
from tests.campaigns.segments.definitions import VIP, group, names_in, when
from tests.conftest import ApiClient
from tests.shop import VARIABLES, phone

TAG = when("tag", "has", "vip")


def ago(days):
    return timezone.now() - timedelta(days)


def test_somebody_without_a_value_matches_is_not_and_no_comparison(shop):
    FieldDefinition.objects.create(key="Size", type="number")
    for number, (name, size) in enumerate([("Eight", 8), ("Ten", "10"), ("Odd", "large"), ("None", None)]):
        Contact.objects.filter(pk=shop.contact(number, name=name).pk).update(fields={"Size": size})
    assert names_in(when("number_field", "is_not", 8, of="size")) == ["None", "Odd", "Ten"]
    assert names_in(when("number_field", "less_than", 9, of="Size")) == ["Eight"]
    assert names_in(when("number_field", "more_than", 9, of="Size")) == ["Ten"]


def test_the_results_of_a_real_campaign_can_be_asked_about(shop, sandbox):
    for number, name in enumerate(["Got it", "Capped", "Gone", "No opt-in"], 1):
        shop.contact(number, name=name, opted_in=name != "No opt-in")
    sandbox.recipient(phone(2)).fail_with, sandbox.recipient(phone(3)).fail_with = 131049, 131026
    campaign = shop.launch()
    shop.work()
    shop.contact(9, name="Newcomer")
    ops = ("received", "capped", "unreachable", "left_out", "not_in")
    found = [names_in(when("campaign", op, campaign.pk)) for op in ops]
    assert found == [["Got it"], ["Capped"], ["Gone"], ["No opt-in"], ["Newcomer"]]
    assert names_in(when("consent", "is", "unreachable")) == ["Gone"]


@pytest.mark.parametrize(
    ("definition", "message"),
    [
        ([], "A definition is a group"),
        (group("all"), "The segment has no conditions"),
        (group("all", TAG, group("any")), "Group 2 has no conditions"),
        (group("most", TAG), "needs a “match”"),
        (VIP | {"not": True}, "has “not”"),
        (group("all", TAG, group("any", when("read", "within", 0))), "Condition 2.1: Give a number of days"),
        (group("all", when("read", "within", 10**20)), "Give a number of days"),
        (group("all", when(["tag"], "has")), "Condition 1: Give a “type”"),
        (group("all", when("tag", "is", "vip")), "one of: has, has_not"),
        (group("all", when("tag", "has", {"a": 1})), "Give a tag"),
        (group("all", when("ordered", "ever", days=3)), "takes no “days”"),
        (group("all", when("total_spent", "at_least", "1,500", of="INR")), "without commas"),
        (group("all", when("total_spent", "at_least", 5)), "three-letter code"),
        (group("all", when("text_field", "is", "x", of="Colour")), "no field called “Colour”"),
        (group("all", when("list", "on", "Tpyo")), "no list called “Tpyo”"),
        (group("all", when("country", "is", "India")), "not a country code"),
        (group("all", when("campaign", "read", "9" * 30)), "no launched campaign"),
        (group("all", *[TAG] * 51), "can have 50 conditions"),
        (group("all", group("all", group("all", group("all", VIP)))), "Group 1.1.1.1 is too deep"),
    ],
)
def test_a_bad_definition_is_refused_with_its_place_and_its_fix(api, definition, message):
    response = api.call("POST", "segments/", {"name": "Bad", "definition": definition})
    assert response.status_code == 400
    assert message in response.json()["error"]["message"]
    assert not Segment.objects.filter(ready_made="").exists()


def test_a_condition_is_put_in_plain_words(workspace):
    conditions = [
        when("tag", "has_not", "VIP"),
        when("country", "is", "br"),
        when("read", "not_within", 1),
        when("total_spent", "at_least", 5000, of="inr", within_days=90),
    ]
    assert [each.words for each in read_definition(group("all", *conditions)).conditions] == [
        "Does not have the tag “VIP”",
        "Country is Brazil",
        "Read a message: not in the last 1 day",
        "Total spent in INR is at least 5,000 in the last 90 days",
    ]


def test_the_api_makes_counts_changes_and_deletes_a_segment(shop, api):
    shop.contact(1, tags=["vip"]), shop.contact(2, tags=["vip"], opted_in=False), shop.contact(3)
    made = api.ok("POST", "segments/", {"name": "VIPs", "definition": VIP})
    route = f"segments/{made['id']}/"
    assert (made["count"], made["opted_in"], made["definition"], api.ok("GET", route)) == (2, 1, VIP, made)
    assert api.call("POST", "segments/", {"name": "vips", "definition": VIP}).status_code == 400
    changed = api.ok("PATCH", route, {"definition": group("none", TAG)})
    assert (changed["name"], changed["count"]) == ("VIPs", 1)
    assert (api.call("DELETE", route).status_code, api.call("GET", route).status_code) == (204, 404)


def test_every_workspace_has_the_ready_made_segments_and_they_follow_its_settings(shop, api):
    def people():
        found = {s.name: saving.people_in(saving.tree_of(s), timezone.now()) for s in saving.all_segments()}
        return {name: sorted(contact.name for contact in rows) for name, rows in found.items()}

    lives = {
        "Reader": {"last_read_at": ago(27)},
        "Buyer": {"last_order_at": ago(29)},
        "Lapsed": {"created_at": ago(200), "last_replied_at": ago(91)},
        "Silent": {"created_at": ago(91), "first_delivered_at": ago(91), "last_delivered_at": ago(1)},
        "New": {},
    }
    for number, (name, times) in enumerate(lives.items()):
        Contact.objects.filter(pk=shop.contact(number, name=name).pk).update(**times)
    expected = {"Engaged in 28 days": ["Reader"], "Recent buyers": ["Buyer"], "Gone quiet": ["Lapsed", "Silent"]}
    assert people() == expected
    shop.workspace.quiet_after_days = 120
    assert people() == expected | {"Gone quiet": []}
    listed = api.ok("GET", "segments/")["results"]
    assert [api.call("DELETE", f"segments/{each['id']}/").status_code for each in listed] == [400] * 3


def test_a_campaign_goes_to_the_union_and_never_to_another_workspaces_segment(shop, api, other_workspace):
    shop.contact(1, tags=["vip"]), shop.contact(2, source="Web"), shop.contact(3, tags=["new"]), shop.contact(4)
    ours, theirs = (
        client.ok("POST", "segments/", {"name": "VIPs", "definition": VIP})["id"]
        for client in (api, ApiClient(other_workspace))
    )
    body = {"name": "Sale", "channel": shop.channel.pk, "template": shop.template().pk}
    body["variables"] = VARIABLES["weekly_offer"]
    for segment in (theirs, "abc", "", None, 0):
        assert api.call("POST", "campaigns/", body | {"audience": {"segment": segment}}).status_code == 400
    union = {"sources": ["Web"], "tags": ["new"], "segment": ours}
    campaign = api.ok("POST", "campaigns/", body | {"audience": union})
    assert campaign["audience"] == union
    api.ok("POST", f"campaigns/{campaign['id']}/launch/")
    shop.work()
    assert sorted(to[-1] for to in shop.sent_to) == ["1", "2", "3"]


def test_a_condition_cannot_name_another_workspaces_campaign(shop, other_workspace):
    definition = group("all", when("campaign", "in", shop.launch().pk))
    with in_workspace(other_workspace), pytest.raises(Refusal, match="no launched campaign"):
        read_definition(definition)


def test_a_delivery_records_the_list_that_its_segment_names(shop, actor):
    shop.contact(1, source="Old"), shop.contact(1, source="Fair")
    segment = saving.create_segment(actor, name="Fair", definition=group("all", when("list", "on", "Fair")))
    assert [row.source.name for row in shop.rows(shop.launch(audience={"segment": segment.pk}))] == ["Fair"]


def test_a_segment_in_use_cannot_be_deleted_and_a_deleted_one_holds_nobody(shop, actor):
    shop.contact(1, tags=["vip"])
    segment = saving.create_segment(actor, name="VIPs", definition=VIP)
    campaign = shop.draft(audience={"segment": segment.pk})
    for next_stage in (lambda: launching.launch(campaign, actor), shop.work):
        with pytest.raises(Refusal, match="“Sale” uses this segment"):
            saving.delete_segment(segment, actor)
        next_stage()
    saving.delete_segment(segment, actor)
    assert not audience.members(campaign.audience).exists()
    assert audience.describe(campaign.audience) == "A segment that has been deleted"


@pytest.mark.parametrize(
    ("condition", "model"),
    [(when("list", "not_on", "Web"), Source), (when("text_field", "is_not", "Pune", of="City"), FieldDefinition)],
)
def test_a_segment_whose_list_or_field_has_gone_reaches_nobody(shop, actor, api, clock, condition, model):
    shop.contact(1, source="Web", fields={"City": "Pune"})
    segment = saving.create_segment(actor, name="The rest", definition=group("all", condition))
    draft = shop.draft(audience={"segment": segment.pk})
    scheduled = shop.launch(audience=draft.audience, start_at=ago(-1))
    model.objects.all().delete()
    with pytest.raises(Refusal, match="“The rest” needs editing"):
        launching.launch(draft, actor)
    assert "needs editing" in api.ok("GET", f"segments/{segment.pk}/")["problem"]
    clock.shift(timedelta(2))
    shop.work()
    assert shop.rows(scheduled) == []


def test_a_segment_stays_as_it_was_at_the_start_while_its_campaign_is_queued(shop, actor, clock, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_PER_STEP", 2)
    shop.crowd(5)
    Contact.objects.update(last_read_at=ago(1))
    segment = saving.create_segment(actor, name="Readers", definition=group("all", when("read", "within", 1)))
    campaign = shop.draft()
    drafts.change_draft(campaign, audience={"segment": segment.pk})
    launching.launch(campaign, actor)
    with pytest.raises(Refusal, match="starting to send"):
        saving.change_segment(segment, actor, definition=VIP)
    clock.shift(timedelta(hours=1))
    shop.work()
    assert len(shop.rows(campaign)) == 5


def test_a_segment_that_few_match_is_searched_in_steps(shop, actor, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_PER_STEP", 2)
    shop.crowd(25)
    last = shop.contact(25, tags=["vip"])
    campaign = shop.launch(audience={"segment": saving.create_segment(actor, name="VIPs", definition=VIP).pk})
    assert shop.rows(campaign) == []
    shop.work()
    assert [row.contact for row in shop.rows(campaign)] == [last]


def test_a_segment_follows_a_renamed_field(shop, actor):
    shop.contact(1, fields={"Colour": "Red"})
    red = group("all", when("text_field", "is", "red", of="colour"))
    segment = saving.create_segment(actor, name="Red", definition=red)
    rename_field(FieldDefinition.objects.get(), "Shade", actor)
    tree = saving.tree_of(segment)
    assert (tree.conditions[0].words, saving.people_in(tree, timezone.now()).count()) == ("Shade is “red”", 1)
