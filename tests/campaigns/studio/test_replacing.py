from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import launching
from campaigns.models import Campaign
from campaigns.studio import drafting, replacing, submitting
from campaigns.studio.definition import Button
from campaigns.studio.review import review_of
from campaigns.studio.uses import uses_of
from campaigns.versions import Message
from crm.errors import Refusal
from crm.workspaces.audit import PRODUCT
from deliveries.models import Delivery
from tests.campaigns.studio.writing import BODY, approve, draft_of
from tests.shop import NAME, phone


def recategorised(shop, **parts):
    template = approve(shop, draft_of(shop, **parts))
    shop.number.recategorise("shipped", "MARKETING")
    shop.hear()
    template.refresh_from_db()
    return template


def test_the_copy_drops_the_promotion_and_campaigns_move_to_it_with_their_values(shop, clock):
    track = Button("link", "Track it", "https://marigold.example/track")
    old = recategorised(
        shop,
        header="text",
        header_text="Summer sale",
        body=BODY + " Take {{3}} off bags!",
        examples={"1": "Mira", "2": "1042", "3": "10%"},
        buttons=[track, Button("link", "Shop now", "https://marigold.example"), Button("quick_reply", "Stop offers")],
    )
    shop.contact(name="Asha Rao")
    values = {"1": NAME, "2": "77", "3": "5%"}
    unsent = shop.draft("shipped", variables=values)
    scheduled = shop.launch("shipped", variables=values, start_at=timezone.now() + timedelta(hours=1))

    copy = replacing.start_copy_without_promotion(old)
    kept = copy.definition
    assert (kept.category, kept.header, kept.body, kept.buttons) == ("UTILITY", "none", BODY, [track])
    new = submitting.submit(copy, PRODUCT)
    with pytest.raises(Refusal, match="until Meta has it approved"):
        replacing.repoint(old, new, PRODUCT)
    shop.approve("shipped_v2")
    new.refresh_from_db()
    assert len(replacing.repoint(old, new, PRODUCT).moved) == 2

    unsent.refresh_from_db()
    assert (unsent.template, unsent.variables, uses_of(old)) == (new, {"1": NAME, "2": "77"}, [])
    clock.shift(timedelta(hours=1))
    shop.work()
    (row,) = shop.rows(scheduled)
    assert (row.template, row.variables, shop.sent_to) == (new, {"1": "Asha", "2": "77"}, [row.address])


def test_nothing_moves_when_a_numbered_variable_would_change_its_meaning(shop):
    body = "Take {{1}} off bags! Your order {{2}} has left our workshop today."
    old = recategorised(shop, body="Hello. " + body, examples={"1": "10%", "2": "1042"})
    new = approve(shop, replacing.start_copy_without_promotion(old))
    assert new.components[0]["text"] == "Hello. Your order {{1}} has left our workshop today."
    for other in (new, shop.template("order_update")):
        with pytest.raises(Refusal, match="seems to mean something else"):
            replacing.repoint(old, other, PRODUCT)


def test_a_promotion_is_never_sent_back_under_another_label(shop):
    with pytest.raises(Refusal, match="An offer stays marketing"):
        replacing.start_copy_without_promotion(shop.template("weekly_offer"))
    copy = replacing.start_copy_without_promotion(recategorised(shop))
    with pytest.raises(Refusal, match="still says just what shipped says"):
        submitting.submit(copy, PRODUCT)
    definition = copy.definition
    definition.body += " Shop now!"
    drafting.save_draft(copy, definition)
    with pytest.raises(Refusal, match="still promotes"):
        submitting.submit(copy, PRODUCT)


def test_a_variable_that_carries_the_offer_goes_with_it(shop):
    examples = {"1": "Mira", "2": "1042", "3": "Get 20% off bags"}
    copy = replacing.start_copy_without_promotion(recategorised(shop, body=BODY + " {{3}}. Bye.", examples=examples))
    assert (copy.definition.body, review_of(copy).obstacles) == (BODY + " Bye.", [])


def test_a_campaign_under_way_is_stopped_and_only_those_it_missed_get_the_replacement(shop):
    old = approve(shop, draft_of(shop))
    edit = drafting.start_edit(old)
    drafting.make_new_template(edit)
    new = approve(shop, edit)
    shop.crowd(2)
    campaign = shop.launch("shipped", variables={"1": NAME, "2": "77"})
    launching.queue_due_campaigns(timezone.now())
    Delivery.objects.filter(pk=shop.rows(campaign)[1].pk).update(not_before=timezone.now() + timedelta(hours=1))
    shop.work()
    replacing.repoint(old, new, PRODUCT)
    launching.launch(Campaign.objects.get(template=new), PRODUCT)
    shop.work()
    assert [(each.to, each.template) for each in shop.number.messages] == [(phone(1), old.name), (phone(2), new.name)]
    assert shop.rows(campaign)[1].status == "cancelled"


def test_a_draft_that_has_no_message_yet_uses_no_template(shop):
    shop.draft(awaits_message=True)
    assert uses_of(shop.template()) == []


def test_a_scheduled_split_test_is_not_left_comparing_an_offer_with_an_update(shop):
    old = recategorised(shop, body=BODY + " Take 10% off bags!")
    other = Message(shop.template("weekly_offer"), {"1": NAME}, 1)
    later = timezone.now() + timedelta(hours=1)
    campaign = shop.launch("shipped", variables={"1": NAME, "2": "77"}, versions=[other], start_at=later)
    result = replacing.repoint(old, approve(shop, replacing.start_copy_without_promotion(old)), PRODUCT)
    campaign.refresh_from_db()
    assert (result.moved, campaign.template) == ([], old)
    assert "like with like" in result.left[0][1]
