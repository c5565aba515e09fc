import pytest
from django.utils import timezone

from contacts import consent
from contacts.cleaning.queues import DOUBTS
from contacts.models import Contact

PAGE = "/w/shop/cleaning/doubts/"


def writes(contact, words):
    consent.doubt(contact.digest, at=timezone.now(), evidence=words)


@pytest.fixture
def doubters(shop):
    contacts = [shop.contact(number) for number in (1, 2, 3)]
    for contact in contacts:
        writes(contact, f"<b>too many {contact.phone}")
    return contacts


def decide(browser, decision, **more):
    seen = {"seen_through": browser.get(PAGE).context["seen_through"]}
    return browser.post(PAGE, seen | {"decision": decision} | more, follow=True).text


def consents():
    return [each.marketing for each in Contact.objects.order_by("pk")]


def test_an_agent_reads_their_words_and_decides_each_with_one_click(doubters, signed_in):
    browser = signed_in("agent")
    assert f"&lt;b&gt;too many {doubters[0].phone}" in browser.get(PAGE).text
    decide(browser, f"opt_out:{doubters[0].pk}", ticked=[doubters[2].pk])
    decide(browser, f"clear:{doubters[1].pk}")
    assert (consents(), list(DOUBTS.contacts())) == (["opted_out", "opted_in", "opted_in"], [doubters[2]])
    assert [consent.ledger(each).first().action for each in doubters] == ["opted_out", "cleared", "doubted"]


def test_an_agent_decides_for_all_who_are_ticked(doubters, signed_in):
    browser = signed_in("agent")
    assert "Tick the replies" in decide(browser, "opt_out")
    assert "Opted out 2 contacts" in decide(browser, "opt_out", ticked=[each.pk for each in doubters[1:]])
    assert consents() == ["opted_in", "opted_out", "opted_out"]


def test_words_that_came_after_the_page_was_shown_are_not_cleared_unread(doubters, signed_in):
    browser = signed_in("agent")
    seen_through = browser.get(PAGE).context["seen_through"]
    writes(doubters[0], "really, enough")
    page = decide(browser, "clear", ticked=[each.pk for each in doubters], seen_through=seen_through)
    assert ("really, enough" in page, list(DOUBTS.contacts())) == (True, [doubters[0]])


def test_words_that_were_cleared_are_not_shown_again(doubters, signed_in):
    browser = signed_in("agent")
    decide(browser, f"clear:{doubters[0].pk}")
    writes(doubters[0], "not now")
    page = browser.get(PAGE).text
    assert ("not now" in page, f"too many {doubters[0].phone}" in page) == (True, False)
