from tests.shop import phone


def test_one_person_who_stopped_offers_does_not_crowd_out_the_next_step(shop, signed_in):
    for number, behaviour in enumerate(["reads", "stopped"], start=1):
        shop.contact(number)
        shop.sandbox.recipient(phone(number)).behaviour = behaviour
    campaign = shop.launch()
    shop.work()
    assert [row.error_code for row in shop.rows(campaign)] == [None, 131050]

    page = signed_in("viewer").get(f"/w/shop/reports/{campaign.batch_id}/").text

    assert "Stopped your marketing. Do not send it again." not in page
    assert "give them a button to tap" in page
