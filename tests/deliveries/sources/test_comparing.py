from datetime import timedelta

import pytest
from django.utils import timezone

from contacts import consent
from contacts.erasing import erase_contacts
from contacts.models import Contact
from deliveries.sources.comparing import compare_sources
from deliveries.sources.views import COLUMNS
from tests.shop import phone, text_from

PEOPLE = {
    "contacts": 8,
    "opted_in": 7,
    "sent": 7,
    "delivered": 5,
    "read": 1,
    "replied": 1,
    "unreachable": 1,
    "capped": 1,
    "opted_out": 2,
}


@pytest.fixture
def two_campaigns(shop, clock):
    """To one list, eight days apart. One person opts out after each."""
    for number in range(1, 9):
        shop.contact(number, source="Fair", opted_in=number != 8)
    shop.contact(9, source="Unused")
    for number, behaviour in [(1, "reads"), (2, "unreachable"), (3, "capped")]:
        shop.sandbox.recipient(phone(number)).behaviour = behaviour
    for leaver in (5, 6):
        clock.shift(timedelta(days=8))
        shop.launch(audience={"sources": ["Fair"]})
        shop.work()
        shop.tell(messages=[text_from(4, "Do you have this in blue?"), text_from(leaver, "STOP")])


def test_each_person_counts_once_and_only_their_first_offer_counts_against_the_list(two_campaigns):
    fair, unused = compare_sources()
    assert {name: getattr(fair.figures, name) for name in PEOPLE} == PEOPLE
    assert (fair.figures.offered, fair.figures.opted_out_at_once, fair.verdict) == (5, 1, "too_few")
    assert (unused.figures.contacts, unused.evidence) == (1, ["No campaign went to this list in this period."])


def test_a_doubtful_reply_counts_as_an_opt_out_once_staff_confirm_it(two_campaigns, shop, actor):
    shop.tell(messages=[text_from(7, "too many messages")])
    assert compare_sources()[0].figures.opted_out == 2
    consent.staff_opt_out(Contact.objects.get(phone=phone(7)), actor)
    figures = compare_sources()[0].figures
    assert (figures.sent, figures.opted_out) == (7, 3)


def test_a_period_counts_only_the_messages_sent_in_it(two_campaigns):
    yesterday = timezone.now() - timedelta(days=1)
    later, earlier = compare_sources(since=yesterday)[0].figures, compare_sources(until=yesterday)[0].figures
    assert [(each.sent, each.unreachable, each.opted_out) for each in (earlier, later)] == [(7, 1, 1), (5, 0, 1)]


def test_every_figure_links_to_exactly_its_people(two_campaigns, signed_in):
    browser, source = signed_in("viewer"), compare_sources()[0].source
    page = browser.get("/w/shop/lists/").text
    for figure in COLUMNS:
        address = f"/w/shop/lists/{source.pk}/{figure}/?days=90"
        assert f'<a href="{address}">{PEOPLE[figure]}</a>' in page
        assert len(browser.get(address).context["page"]) == PEOPLE[figure]


def test_deleting_dead_numbers_does_not_improve_a_lists_record(two_campaigns, actor, signed_in):
    erase_contacts(Contact.objects.filter(phone=phone(2)), actor)
    fair = compare_sources()[0]
    assert (fair.figures.contacts, fair.figures.unreachable) == (7, 1)
    assert "0 people, and 1 since deleted" in signed_in().get(f"/w/shop/lists/{fair.source.pk}/unreachable/").text


def test_the_api_gives_the_same_rows_newest_first(two_campaigns, api):
    unused, fair = api.ok("GET", "sources/")["results"]
    assert (unused["name"], fair["name"], fair["people"], fair["verdict"]) == ("Unused", "Fair", PEOPLE, "too_few")
    assert api.ok("GET", "sources/?since=2030-01-01T00:00")["results"][1]["people"]["sent"] == 0
    for query, field in [("since=soon", "since"), ("since=2030-01-02T00:00&until=2030-01-01T00:00", "until")]:
        assert list(api.call("GET", f"sources/?{query}").json()["error"]["fields"]) == [field]
