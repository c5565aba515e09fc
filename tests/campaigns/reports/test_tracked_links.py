from urllib.parse import urlsplit

import pytest

from campaigns.studio.definition import Button
from campaigns.studio.review import review_of
from contacts.erasing import erase_contacts
from contacts.models import Contact
from crm.errors import Refusal
from crm.links import tracked_button_url
from crm.whatsapp.syncing import sync_everything
from crm.workspaces.audit import PRODUCT
from tests.campaigns.studio.writing import draft_of

SALE = "https://shop.example/sale?utm_source=whatsapp&size=m"
PHONE = "Mozilla/5.0 (Linux; Android 14; CUBOT KingKong) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36 WA4A/2.26"
ROBOTS = [
    {"User-Agent": "WhatsApp/2.26.1.70 A"},
    {"User-Agent": "facebookexternalhit/1.1"},
    {"User-Agent": "Mozilla/5.0 (Macintosh) Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0"},
    {"User-Agent": "Mozilla/5.0 (compatible; Googlebot/2.1)"},
    {"User-Agent": "curl/8.5.0"},
    {"User-Agent": PHONE, "Sec-Purpose": "prefetch"},
    {},
]


@pytest.fixture
def shop(shop):
    button = {"type": "URL", "text": "Shop", "url": tracked_button_url(), "example": ["example"]}
    parts = [{"type": "BODY", "text": "The sale is on."}, {"type": "BUTTONS", "buttons": [button]}]
    shop.number.add_template("counted", "MARKETING", parts)
    sync_everything(shop.channel, by_person=False)
    return shop


def values_sent(shop):
    sent = sorted(shop.number.messages, key=lambda message: message.to)
    return [message.body["template"]["components"][-1]["parameters"][0]["text"] for message in sent]


def test_a_button_leads_only_to_the_stored_address_and_counts_a_persons_click_but_no_robots(shop, client):
    clicker, _ = shop.contact(1), shop.contact(2)
    campaign = shop.launch("counted", variables={"button.0": SALE})
    shop.work()
    first, second = values_sent(shop)

    for headers in ROBOTS:
        assert client.get(f"/l/{first}", headers=headers)["Location"] == SALE
    assert client.head(f"/l/{first}", headers={"User-Agent": PHONE})["Location"] == SALE
    assert [row.clicked_at for row in shop.rows(campaign)] == [None, None]

    answer = client.get(f"/l/{first}?url=https://evil.example/", headers={"User-Agent": PHONE})
    assert answer["Location"] == SALE
    clicker.refresh_from_db()
    assert [row.clicked_at for row in shop.rows(campaign)] == [clicker.last_clicked_at, None]
    assert clicker.last_clicked_at is not None

    guessed = f"{second.partition('-')[0]}-{first.partition('-')[2]}"
    erase_contacts(Contact.objects.filter(pk=clicker.pk), PRODUCT)
    assert {client.get(f"/l/{token}").status_code for token in (guessed, first, "f" * 99, "%00")} == {404}
    assert client.get("/l/example").status_code == 200


def test_a_link_in_the_message_is_tracked_only_when_the_campaign_asks(shop, api, client):
    shop.contact(1)
    draft = {"name": "Sale", "channel": shop.channel.pk, "template": shop.template().pk, "audience": {}}
    campaign = api.ok("POST", "campaigns/", draft | {"variables": {"1": {"link": SALE}}})
    api.ok("POST", f"campaigns/{campaign['id']}/launch/")
    shop.work()
    shop.contact(2, tags=["plain"])
    shop.launch(variables={"1": SALE}, audience={"tags": ["plain"]})
    shop.work()

    tracked, plain = (
        message.body["template"]["components"][0]["parameters"][0]["text"] for message in shop.number.messages
    )
    assert plain == SALE
    assert client.get(urlsplit(tracked).path)["Location"] == SALE


def test_each_person_can_have_their_own_address_and_one_who_has_none_is_left_out(shop, client):
    shop.contact(1, fields={"cart": "https://shop.example/cart/1"})
    shop.contact(2, fields={"cart": "javascript:alert(1)"})
    campaign = shop.launch("counted", variables={"button.0": {"field": "cart"}})
    shop.work()

    assert [client.get(f"/l/{token}")["Location"] for token in values_sent(shop)] == ["https://shop.example/cart/1"]
    assert shop.rows(campaign)[1].verdict["code"] == "missing_variable"


def test_what_cannot_be_tracked_is_refused_with_the_reason(shop):
    for template, variables, reason in [
        ("counted", {"button.0": "festive"}, "whole web address"),
        ("counted", {"button.0": {"link": "javascript:alert(1)"}}, "whole web address"),
        ("weekly_offer", {"1": {"link": ""}}, "whole web address"),
        ("festive_sale", {"button.0": {"link": SALE}}, "cannot hold a tracked link"),
    ]:
        with pytest.raises(Refusal, match=reason):
            shop.draft(template, variables=variables)


def test_no_real_phone_is_sent_a_link_to_an_address_that_it_could_not_open(shop, settings):
    draft = draft_of(shop, buttons=[Button("link", "Track it", SALE, count_clicks=True)])
    settings.GRAPH_API_URL = settings.GRAPH_API_URL.replace("http:", "https:")
    for template, variables in [("counted", {"button.0": SALE}), ("weekly_offer", {"1": {"link": SALE}})]:
        with pytest.raises(Refusal, match="set PUBLIC_URL"):
            shop.draft(template, variables=variables)
    assert ["set PUBLIC_URL" in problem.message for problem in review_of(draft).obstacles] == [True]

    settings.PUBLIC_URL = "https://crm.shop.example"
    shop.draft("weekly_offer", variables={"1": {"link": SALE}})
    assert review_of(draft).obstacles == []
