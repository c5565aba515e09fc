"""In a large workspace, figures that read every contact are kept, and counted again in the background."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse

from campaigns.segments.saving import create_segment
from contacts import figures
from contacts.bulk.jobs import apply_in_bulk
from contacts.bulk.models import BulkAction
from contacts.cleaning.duplicates import mark_distinct
from contacts.models import Contact, Source
from crm.workspaces.tenancy import in_workspace
from tests.campaigns.segments.definitions import group, when


@pytest.fixture
def asked_for(monkeypatch):
    """Makes three contacts a large workspace, and holds what the worker has been asked to count."""
    wake_ups = []
    monkeypatch.setattr(figures, "LARGE_FROM", 2)
    monkeypatch.setattr(figures, "wake", lambda task, *args: wake_ups.append((task, args)))
    return wake_ups


@figures.Figures
def everyone():
    return Contact.objects.count()


def test_a_small_workspace_is_always_counted_afresh(shop, asked_for):
    for number in (1, 2):
        shop.contact(number)
        assert (everyone.latest().value, everyone.latest().was_kept) == (number, False)


def test_a_page_shows_the_last_count_until_the_worker_has_a_new_one(shop, actor, signed_in, clock, asked_for):
    for number in (1, 2, 3):
        shop.contact(number, tags=["VIP"])
    segment = create_segment(actor, name="VIPs", definition=group("all", when("tag", "has", "VIP")))
    browser = signed_in("viewer")

    def shown():
        page = browser.get(f"/w/shop/segments/{segment.pk}/")
        return page.context["size"]["people"], "Counted" in page.text, "Counting again" in page.text

    assert shown() == (3, False, False)
    shop.contact(4, tags=["VIP"])
    assert shown() == (3, True, False)
    clock.shift(timedelta(hours=1))
    assert shown() == shown() == (3, True, True)
    [(task, args)] = asked_for
    task(*args)
    assert shown() == (4, True, False)


def test_one_workspace_never_gets_anothers_count(shop, other_workspace, asked_for):
    shop.crowd(3)
    assert everyone.latest().value == 3
    with in_workspace(other_workspace):
        shop.workspace = other_workspace
        shop.crowd(4)
        assert everyone.latest().value == 4


def test_the_api_waits_for_a_new_count_after_a_bulk_change_or_ten_minutes(shop, api, actor, clock, asked_for):
    def without_an_opt_in():
        return next(row["count"] for row in api.ok("get", "cleaning/queues/")["results"] if row["queue"] == "no-opt-in")

    first, *_ = [shop.contact(number, opted_in=False) for number in (1, 2, 3)]
    assert without_an_opt_in() == 3
    shop.contact(4, opted_in=False)
    assert without_an_opt_in() == 3
    clock.shift(timedelta(minutes=11))
    assert without_an_opt_in() == 4
    clock.shift(timedelta(seconds=1))
    apply_in_bulk(Contact.objects.filter(pk=first.pk), BulkAction.RETIRE, actor, description="One")
    assert without_an_opt_in() == 3


def test_a_pair_that_is_settled_leaves_the_kept_duplicates_at_once(shop, api, actor, asked_for):
    one, other, _ = (shop.contact(number, fields={"Email": f"{number // 3}@example.com"}) for number in (1, 2, 3))
    assert len(api.ok("get", "cleaning/duplicates/")["results"]) == 1
    assert [row["id"] for row in api.ok("get", "cleaning/contacts/?queue=duplicates")["results"]] == [str(other.pk)]
    mark_distinct(one.pk, other.pk, actor)
    assert api.ok("get", "cleaning/duplicates/")["results"] == []


def test_a_worker_makes_the_first_search_for_duplicates_and_it_serves_every_list(shop, signed_in, asked_for):
    for number, source in enumerate(["Fair", "Shop", "Shop", "Shop"]):
        shop.contact(number + 1, source=source, fields={"Email": f"{number // 2}@example.com"})
    browser, page = signed_in("viewer"), reverse("cleaning:duplicates", args=["shop"])
    card, fair = reverse("cleaning:duplicates_card", args=["shop"]), {"source": Source.objects.get(name="Fair").pk}

    assert "a lot to go through" in browser.get(page).text
    assert "Looking…" in browser.get(card, fair).text
    [(task, args)] = asked_for
    task(*args)
    assert [browser.get(page, asked).context["count"] for asked in ({}, fair)] == [2, 1]
    shown = browser.get(card, fair)
    assert (shown.context["card"]["count"], "Counted" in shown.text) == (1, True)


def test_two_letters_find_the_starts_of_words_in_a_large_workspace(shop, api, asked_for):
    def found(text):
        return {row["name"] for row in api.ok("get", f"contacts/?search={text}")["results"]}

    shop.contact(1, name="Wei Li")
    shop.contact(2, name="Ali Khan")
    assert found("li") == {"Wei Li", "Ali Khan"}
    shop.contact(3, name="Lina 王小明")
    assert (found("li"), found("%E5%B0%8F%E6%98%8E")) == ({"Wei Li", "Lina 王小明"}, {"Lina 王小明"})


def test_a_large_lists_figure_leads_to_its_people(shop, signed_in, asked_for):
    people = [shop.contact(number, source="Fair") for number in (1, 2, 3)]
    shop.sandbox.recipient(people[1].phone).fail_with = 131026
    shop.launch()
    shop.work()
    browser, address = signed_in("viewer"), f"/w/shop/lists/{Source.objects.get().pk}/unreachable/"
    assert "a lot to go through" in browser.get(address).text
    [(task, args)] = asked_for
    task(*args)
    page = browser.get(address)
    assert list(page.context["page"]) == [people[1]]
    assert re.search(r"\b1 person", page.text)
