from campaigns.reports.models import RateCard
from crm.workspaces.models import AuditEntry
from tests.campaigns.reports.test_costs import bill_in

CARD = {"currency": "eur", "starts_on": "2027-01-01"}


def test_an_admin_adds_edits_and_deletes_rates_and_loses_nothing_to_a_slip(shop, signed_in):
    bill_in(shop, "EUR")
    admin, typed = signed_in("admin"), CARD | {"India/marketing": "0,01", "Brazil/utility": "0.0070"}
    refused = admin.post("/w/shop/settings/costs/new/", typed).text
    assert "The marketing price for India" in refused
    assert 'value="0.0070"' in refused

    admin.post("/w/shop/settings/costs/new/", typed | {"India/marketing": ".01"})
    card = RateCard.objects.get()
    assert card.rates == {"Brazil": {"utility": "0.007"}, "India": {"marketing": "0.01"}}
    admin.post(f"/w/shop/settings/costs/{card.pk}/", CARD | {"India/marketing": "0.02", "per_dollar": "2"})
    page = signed_in("viewer").get("/w/shop/settings/costs/").text
    assert ">0.02 EUR" in page
    assert "≈&nbsp;0.125 EUR" in page

    admin.post(f"/w/shop/settings/costs/{card.pk}/delete/")
    assert not RateCard.objects.exists()
    assert AuditEntry.objects.filter(action__startswith="rates.").count() == 3


def test_the_api_keeps_rate_cards_and_names_what_is_wrong_with_one(api):
    card = api.ok("POST", "rate-cards/", CARD | {"rates": {"India": {"marketing": 0.01}}})
    changed = api.ok("PATCH", f"rate-cards/{card['id']}/", {"per_dollar": "0.9"})
    assert (changed["currency"], changed["rates"]) == ("EUR", {"India": {"marketing": "0.01"}})
    assert api.ok("GET", "rate-cards/published/")["cards"][-1]["rates"]["Brazil"]["marketing"] == "0.0625"

    for wrong, reason in [
        ({"per_dollar": 1}, "You already have"),
        ({}, "at least one price"),
        ({"per_dollar": 0}, "above 0"),
        ({"currency": "ZZZ", "per_dollar": 1}, "three-letter code"),
        ({"rates": {"Atlantis": {"marketing": "1"}}}, "no market"),
        ({"rates": {"India": {"offers": "1"}}}, "not a category"),
        ({"rates": {"India": {"marketing": "-1"}}}, "cannot be read"),
        ({"rates": {"India": {"marketing": "NaN"}}}, "cannot be read"),
    ]:
        answer = api.call("POST", "rate-cards/", CARD | wrong)
        assert (answer.status_code, reason in answer.text) == (400, True), wrong
