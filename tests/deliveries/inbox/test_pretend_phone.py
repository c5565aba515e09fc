import re

from django.utils import timezone

from crm.whatsapp.models import Channel
from deliveries.inbox.pretend_phone import reopen_windows
from deliveries.models import Conversation, InboundMessage
from deliveries.singles import send_message
from tests.deliveries.inbox.conftest import words

PHONE, CHAT = "/w/shop/inbox/phone/", "/w/shop/inbox/phone/chat/"


def as_in_the_demo(settings):
    settings.SANDBOX_API_URL = settings.GRAPH_API_URL
    Channel.objects.update(is_sandbox=True)


def test_the_phone_writes_through_the_sandbox_and_taps_what_it_received(desk, settings):
    as_in_the_demo(settings)
    assert PHONE in desk.agent.get("/w/shop/inbox/").text
    assert 'value="Hi &lt;3"' in desk.agent.get(PHONE, {"text": "Hi <3"}).text
    desk.agent.post(CHAT, {"text": "Hi <3"})
    desk.work()
    contact = Conversation.objects.latest("pk").contact
    buttons = {"buttons": [{"type": "reply", "reply": {"id": "yes", "title": "Yes please"}}]}
    question = {"type": "button", "body": {"text": "Offers?"}, "action": buttons}
    send_message(desk.shop.channel, contact, text="Offers?", content={"type": "interactive", "interactive": question})
    assert "Offers?" not in desk.agent.post(CHAT).text
    desk.work()

    screen = desk.agent.post(CHAT).text
    assert re.search(r"Hi <3.*Offers\?.*Yes please", words(screen)) and "kurta" not in screen
    wamid, title = re.search(r'data-tapped="([^"]+)" value="([^"]+)"', screen).groups()
    desk.agent.post(CHAT, {"tapped": wamid, "text": title})
    desk.work()
    tap = InboundMessage.objects.latest("pk")
    assert (tap.contact, tap.content["interactive"]["button_reply"]["id"], tap.answers.wamid) == (contact, "yes", wamid)


def test_there_is_no_phone_for_a_real_number(desk, settings):
    settings.SANDBOX_API_URL = settings.GRAPH_API_URL
    assert PHONE not in desk.agent.get("/w/shop/inbox/").text
    assert "only in the demo" in desk.agent.get(PHONE).text
    assert desk.agent.post(f"{CHAT}?channel={desk.shop.channel.pk}", {"text": "Hi"}).status_code == 400
    assert len(desk.shop.number.inbound_wamids) == 1


def test_a_sample_conversation_can_be_answered_after_the_sandbox_has_forgotten_it(desk, settings):
    as_in_the_demo(settings)
    desk.shop.number.last_heard.clear()
    reopen_windows(timezone.now())
    desk.do("reply", text="Yes")
    assert desk.shop.rows()[-1].status == "read"
