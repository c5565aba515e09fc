"""The demo is slow to start, so these share one. The history is read first, as the others add to it."""

import re

import pytest

from tests.journeys.demo import chat, launch, recovery
from tests.journeys.pages import PHONE, follow, shows, sign_in_to_demo
from tests.product import Product


@pytest.fixture(scope="module")
def demo():
    with Product("demo", resting=True) as running:
        yield running


@pytest.fixture
def owner(demo, page):
    """Signed in, on the home page."""
    sign_in_to_demo(page, demo)
    yield page
    assert "Traceback" not in demo.log(), demo.log()


def test_the_demo_has_a_month_of_history(owner):
    home = owner.url
    launch.read_the_history(owner)
    owner.goto(home)
    follow(owner, "Block prints are back")
    shows(owner, re.compile(r"\d+ clicked a link.+ orders worth [\d,.]+ INR"))


def test_a_chat_link_leads_through_an_opt_in_a_welcome_a_rule_and_the_assistant_to_an_agent(owner):
    phone = chat.open_a_chat_link(owner)
    chats, opt_ins = chat.counts_of_the_link(owner)
    chat.opt_in_and_be_welcomed(phone)
    assert chat.counts_of_the_link(owner) == [chats + 1, opt_ins + 1]
    chat.ask_a_rule_and_the_assistant(phone)
    chat.reply_as_an_agent(owner, phone)
    chat.got_each_message_once(phone)


def test_a_newcomer_walks_the_restricted_number_to_a_good_restart(owner):
    owner.set_viewport_size(PHONE)
    recovery.walk_to_a_good_restart(owner)


def test_the_campaign_that_is_ready_can_be_launched_from_a_phone(owner):
    launch.launch_the_ready_campaign(owner)
