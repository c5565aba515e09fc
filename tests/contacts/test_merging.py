import io
from datetime import timedelta

import pytest
from django.utils import timezone

from contacts import consent, identity
from contacts.importing.imports import ListDetails, import_now, undo_import
from contacts.merging import merge_contacts
from contacts.models import Contact, Route
from contacts.notes.writing import add_note
from contacts.saving import set_retired
from crm.errors import Refusal
from crm.workspaces.audit import PRODUCT
from tests.contacts.importing.lists import work_off
from tests.shop import phone, text_from


def say_no(contact):
    Contact.objects.filter(pk=contact.pk).update(declined_at=timezone.now(), opt_in_source="")


STOPS = {
    "opted_out": lambda contact: consent.staff_opt_out(contact, PRODUCT),
    "blocked": lambda contact: consent.set_blocked(contact, PRODUCT, blocked=True),
    "opt_out_review": lambda contact: consent.doubt(contact.digest, at=timezone.now(), evidence="enough"),
    "no_opt_in": say_no,
    "retired": lambda contact: set_retired(contact, PRODUCT, retired=True),
}


@pytest.mark.parametrize("strict_one_stays", [True, False])
@pytest.mark.parametrize("reason", STOPS)
def test_the_stricter_consent_wins(shop, clock, actor, reason, strict_one_stays):
    strict, willing = shop.contact(1), shop.contact(2)
    STOPS[reason](strict)
    clock.shift(timedelta(days=1))
    consent.record_opt_in(willing, "Till", route=Route.API, actor=actor, at=timezone.now())
    merge_contacts(*([strict.pk, willing.pk] if strict_one_stays else [willing.pk, strict.pk]), actor)
    assert shop.delivered_message(Contact.objects.get().phone).verdict["code"] == reason


def test_the_page_shows_the_result_first_and_then_all_history_follows(shop, signed_in, actor, api):
    keep = shop.contact(1, name="Mira Shah", fields={"City": "Pune"})
    drop = shop.contact(2, name="Mira S", tags=["vip"], fields={"City": "Kochi", "Size": 8}, source="Fair")
    shop.delivered_message(2)
    shop.tell(messages=[text_from(2, "Is it in stock?")])
    add_note(drop, "Prefers mornings", actor)
    api.ok("POST", "orders/", {"external_id": "A-77", "phone": phone(2), "total": "5", "currency": "INR"})
    browser, address = signed_in("marketer"), f"/w/shop/contacts/{keep.pk}/merge/"

    assert f"?other={drop.pk}" in browser.get(address, {"search": "mira"}).text
    preview = browser.get(f"{address}?other={drop.pk}").text
    assert all(words in preview for words in ["City: <bdi>Kochi", "Name: <bdi>Mira S<", "vip", "Fair"])
    assert Contact.objects.count() == 2

    browser.post(f"{address}?other={drop.pk}")
    merged = Contact.objects.get()
    assert (merged, merged.tags, merged.fields) == (identity.find(phone(2)), ["vip"], {"City": "Pune", "Size": 8})
    timeline = browser.get(f"/w/shop/messages/contact/{keep.pk}/history/").text
    assert all(words in timeline for words in ["Hi Mira,", "Is it in stock?", "Prefers mornings", "A-77", "Fair"])


def test_the_api_previews_exactly_what_it_then_does(shop, api):
    keep, drop = shop.contact(1, name="Mira"), shop.contact(2, name="M", source="Fair")
    consent.staff_opt_out(drop, PRODUCT)
    preview = api.ok("POST", f"contacts/{keep.pk}/merge/", {"other": str(drop.pk), "preview": True})
    assert (preview["marketing"], preview["lost"], Contact.objects.count()) == ("opted_out", {"Name": "M"}, 2)
    assert api.ok("POST", f"contacts/{keep.pk}/merge/", {"other": str(drop.pk)}) == preview
    assert api.call("POST", f"contacts/{keep.pk}/merge/", {"other": str(keep.pk)}).status_code == 400
    assert Contact.objects.get() == keep


def test_a_contact_without_a_number_takes_the_others(shop, actor):
    merged = merge_contacts(shop.contact("IN.9001").pk, shop.contact(1).pk, actor).contact
    assert (merged.phone, merged.digest, identity.find("IN.9001")) == (phone(1), identity.digest_of(phone(1)), merged)


def test_two_contacts_without_a_number_are_not_merged(shop, actor):
    with pytest.raises(Refusal, match="Add their number"):
        merge_contacts(shop.contact("IN.1").pk, shop.contact("IN.2").pk, actor)


def test_a_dead_second_number_does_not_make_the_good_one_unreachable(shop, actor):
    keep, drop = shop.contact(1), shop.contact(2)
    shop.sandbox.recipient(phone(2)).behaviour = "unreachable"
    shop.delivered_message(2)
    assert merge_contacts(keep.pk, drop.pk, actor).contact.known_standing.unreachable_at is None


def test_undoing_an_import_takes_back_an_opt_in_that_came_through_a_merge(shop, actor):
    keep = shop.contact(1, opted_in=False)
    job = import_now(io.BytesIO(phone(2).encode()), "list.csv", ListDetails("Bought", opt_in_source="Trust me"), actor)
    assert merge_contacts(keep.pk, identity.find(phone(2)).pk, actor).contact.marketing == "opted_in"
    undo_import(job, actor)
    work_off()
    assert Contact.objects.get().marketing == "none"
