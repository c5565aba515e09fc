from datetime import timedelta

import pytest

from contacts import consent
from contacts.bulk.models import BulkJob
from contacts.cleaning.queues import QUEUES
from contacts.models import Contact, Source
from tests.shop import phone, text_from

CLEANING, ADMIN = "/w/shop/cleaning/", "/admin/contacts/contact/"


def waiting_in(slug, source=None):
    return sorted(int(each.phone[-5:]) for each in QUEUES[slug].contacts(source))


def retired():
    return sorted(int(each.phone[-5:]) for each in Contact.objects.exclude(retired_at=None))


def test_no_opt_in_leaves_out_those_already_dealt_with(shop, actor):
    shop.contact(1)
    _, opted_out, blocked = (shop.contact(number, opted_in=False) for number in (2, 3, 4))
    consent.staff_opt_out(opted_out, actor)
    consent.set_blocked(blocked, actor, blocked=True)
    assert waiting_in("no-opt-in") == [2]


def test_the_unreachable_are_those_whom_the_gate_refuses(shop, clock):
    for number in (1, 2):
        shop.contact(number)
        shop.sandbox.recipient(phone(number)).behaviour = "unreachable"
        shop.delivered_message(number)
    assert waiting_in("unreachable") == [1, 2]
    clock.shift(timedelta(minutes=1))
    shop.tell(messages=[text_from(2, "Hello")])
    assert waiting_in("unreachable") == [1]
    assert (shop.message(1).verdict["code"], shop.message(2).verdict) == ("unreachable", None)


def test_repeatedly_capped_takes_two_in_a_row_and_ends_when_they_write(shop, clock):
    shop.contact(1)
    shop.sandbox.recipient(phone(1)).behaviour = "capped"
    shop.delivered_message(1)
    assert waiting_in("capped") == []
    clock.shift(timedelta(days=2))
    shop.delivered_message(1)
    assert waiting_in("capped") == [1]
    clock.shift(timedelta(minutes=1))
    shop.tell(messages=[text_from(1, "Hello")])
    assert waiting_in("capped") == []


def test_never_engaged_needs_deliveries_over_four_weeks_and_no_sign_of_life(shop, clock, signed_in):
    for number in (1, 2, 3):
        shop.contact(number)
    shop.sandbox.recipient(phone(2)).behaviour = "reads"
    for days_later in (0, 14, 14):
        assert waiting_in("never-engaged") == []
        clock.shift(timedelta(days=days_later))
        shop.delivered_message(1)
        shop.delivered_message(2)
    shop.delivered_message(3)
    assert waiting_in("never-engaged") == [1]
    assert "Read receipts can be off" in signed_in("viewer").get(f"{CLEANING}never-engaged/").text


def test_a_queue_narrowed_to_a_list_is_counted_confirmed_retired_and_undone(shop, signed_in):
    for number, source in [(1, "Fair"), (2, "Fair"), (3, "Shop")]:
        shop.contact(number, opted_in=False, source=source, name=f"Sample {number}")
    fair, browser = Source.objects.get(name="Fair").pk, signed_in("marketer")
    assert "Retire 2…" in browser.get(CLEANING, {"source": fair}).text
    address = f"{CLEANING}no-opt-in/all/?source={fair}&bulk_action=retire"
    asked = browser.get(address).text
    assert ("Retire 2 contacts?" in asked, "Sample 1" in asked, "Sample 3" in asked) == (True, True, False)
    assert retired() == []

    assert "Retired 2 contacts" in browser.post(address, {"shown": 2}, follow=True).text
    assert (waiting_in("retired"), waiting_in("no-opt-in")) == ([1, 2], [3])
    undone = browser.post(f"/w/shop/bulk/{BulkJob.objects.get().pk}/undo/", follow=True)
    assert ("2 contacts are no longer retired" in undone.text, retired()) == (True, [])


@pytest.mark.parametrize(("posted", "told"), [({"shown": 1}, "there are now 2"), ({}, "Check the count")])
def test_a_count_that_was_not_seen_is_shown_again_instead(shop, signed_in, posted, told):
    shop.contact(1, opted_in=False)
    shop.contact(2, opted_in=False)
    page = signed_in("admin").post(f"{CLEANING}no-opt-in/all/?bulk_action=delete", posted).text
    assert (told in page, "Delete 2 contacts?" in page, Contact.objects.count()) == (True, True, 2)


@pytest.mark.parametrize("action", ["opt_out", "delete"])
def test_opting_out_and_deleting_in_bulk_need_an_admin(shop, signed_in, action):
    shop.contact(1, opted_in=False)
    address = f"{CLEANING}no-opt-in/all/?bulk_action={action}"
    assert action not in signed_in("marketer").get(f"{CLEANING}no-opt-in/").text
    assert signed_in("marketer").post(address, {"shown": 1}).status_code == 403
    assert waiting_in("no-opt-in") == [1]
    signed_in("admin").post(address, {"shown": 1})
    assert waiting_in("no-opt-in") == []


@pytest.mark.parametrize("source", ["999999", "fair", "9" * 30])
def test_an_unknown_list_never_widens_an_action_to_everyone(shop, signed_in, source):
    shop.contact(1, opted_in=False)
    answer = signed_in().post(f"{CLEANING}no-opt-in/all/?source={source}&bulk_action=retire", {"shown": 1})
    assert (answer.status_code, retired()) == (404, [])


def test_the_admin_filters_by_queue_and_shows_the_count_before_acting_on_all_pages(shop, signed_in):
    first = shop.contact(1, opted_in=False)
    shop.contact(2, opted_in=False)
    shop.contact(3)
    browser, address = signed_in("admin"), f"{ADMIN}?cleaning=no-opt-in"
    chosen = {"action": "retire", "select_across": 1, "_selected_action": first.pk}
    assert "Retire 2 contacts?" in browser.post(address, chosen | {"index": 0}).text
    assert retired() == []
    confirmed = chosen | {"confirmed": "yes"}
    assert "there are now 2" in browser.post(address, confirmed | {f"shown_{shop.workspace.pk}": 1}, follow=True).text
    assert "Retired 2" in browser.post(address, confirmed | {f"shown_{shop.workspace.pk}": 2}, follow=True).text
    assert retired() == [1, 2]


def test_every_queue_opens_in_the_admin_and_in_the_staff_pages(shop, signed_in):
    shop.contact(1, name="Asha Sample")
    shop.contact(2, name="Asha Sample", opted_in=False)
    browser = signed_in("admin")
    for slug in QUEUES:
        is_there = slug in ("no-opt-in", "duplicates")
        assert (phone(2) in browser.get(ADMIN, {"cleaning": slug}).text) == is_there
        assert (phone(2) in browser.get(f"{CLEANING}{slug}/").text) == is_there
