import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from contacts.erasing import erase_contacts
from contacts.merging import merge_contacts
from contacts.models import Contact
from crm.media.models import File
from deliveries.inbox import contents, handling
from deliveries.inbox.models import PrivateNote
from deliveries.inbox.views import screen
from deliveries.models import Conversation
from tests.crm.media.examples import MP4, OPUS, PDF, PNG
from tests.shop import phone, text_from


def test_every_kind_of_message_shows_in_the_order_that_it_came(desk):
    desk.do("reply", text="It is. *Which* size?")
    ours, theirs = desk.shop.number.messages[-1].wamid, desk.phone
    theirs.text("Medium, see https://shop.example/a_b_c. <b>", quoting=ours)
    theirs.react(ours, "😮")
    theirs.react(ours, "👍")
    theirs.file(PNG, "image/png", "This one")
    theirs.file(MP4, "video/mp4")
    theirs.file(OPUS, "audio/ogg")
    theirs.file(PDF, "application/pdf", filename="bill.pdf")
    theirs.location(18.5, 73.9, "Home", "Pune")
    theirs.contact("Dev Rao", "+91 98000 00009")
    theirs.send("interactive", {"type": "list_reply", "list_reply": {"id": "m", "title": "M", "description": "38 in"}})
    theirs.send("button", {"text": "Track it", "payload": "track"})
    theirs.send("hologram", {"depth": 3})
    desk.work()

    in_order = [
        *(
            "blue kurta",
            "Which size?",
            "agent@shop.example",
            "Delivered",
            "👍",
            "They said: It is. Which size?",
            "Medium",
            "<b>",
        ),
        *("This one", "Download the video", "voice message", "bill.pdf", "Home Pune", "Dev Rao · +91 98000 00009"),
        *("Chose from a list M 38 in", "Tapped a button Track it", "cannot be shown here (hologram)"),
    ]
    assert re.search(".*".join(map(re.escape, in_order)), desk.sees()), desk.sees()
    markup = desk.markup("entries")
    assert all(
        part in markup for part in ("<img", "<video", "<audio", 'href="https://shop.example/a_b_c"', "&lt;b&gt;")
    )
    assert "😮" not in markup

    theirs.react(ours)
    desk.work()
    assert "👍" not in desk.sees()


@pytest.mark.parametrize("kind", ["text", "image", "location", "contacts", "order", "interactive", "reaction", ""])
def test_a_message_of_any_odd_shape_still_says_what_it_is(kind):
    odd_parts = [None, 7, "x", [], [None, {"name": 1, "phones": 2}], {}, {"latitude": "nan", "longitude": []}]
    odd_parts += [{"body": [], "action": {"buttons": [1, {}]}, "product_items": [{}], "list_reply": 3}]
    for part in odd_parts:
        said = contents.read({"type": kind, kind: part, "context": part, "referral": part, "errors": part})
        assert said.place is None
        assert said.summary or said.choices


def test_a_campaign_that_was_capped_and_a_template_that_was_held_each_say_why(desk):
    desk.clock.shift(timedelta(days=2))
    desk.shop.sandbox.recipient(phone(1)).fail_with = 131049
    desk.shop.launch(name="Spring sale")
    desk.work()
    desk.shop.message(1)
    failed, held = desk.sees().split("Template · weekly_offer")
    meta_words = desk.shop.rows()[0].meta_message
    assert re.search(
        rf"Campaign · Spring sale Hi Asha.*Meta said: “{re.escape(meta_words)}” \( error 131049 \).+Next:", failed
    )
    assert "Left out" in held
    assert "4 Mar 2027, 12:00 IST" in held


def test_a_file_is_never_served_as_a_page_nor_to_another_workspace(desk, other_workspace):
    desk.phone.file(b"<svg xmlns='http://www.w3.org/2000/svg'><script>1</script></svg>", "image/png")
    desk.work()
    url = File.objects.get().url
    assert url in desk.markup("entries") and "<img" not in desk.markup("entries")
    response = desk.agent.get(url)
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"].startswith("attachment")
    outsider = desk.signed_in("owner", other_workspace)
    assert {outsider.get(each).status_code for each in (url, url.replace("/shop/", "/rival/"))} == {404}


def test_a_file_that_cannot_be_fetched_says_so_and_is_tried_until_meta_drops_it(desk):
    desk.phone.send("image", {"id": "404404", "caption": "The stain"})
    desk.shop.hear()
    assert "Fetching the file" in desk.sees()
    desk.work()
    assert re.search("The stain The file could not be fetched. Meta said.*keeps trying", desk.sees())
    again = re.search(r'value="(fetch:\d+)"', desk.markup("entries"))[1]
    assert desk.post("change", do=again).status_code == 204
    assert "Fetching the file" in desk.sees()
    desk.clock.shift(timedelta(days=7))
    desk.work()
    assert "Ask them to send it again" in desk.sees() and "keeps trying" not in desk.sees()


def test_a_long_thread_keeps_its_top_as_messages_come_and_costs_no_more_queries(desk, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            desk.post("live")
        return len(captured)

    def talk(number):
        desk.phone.file(PNG, "image/png", f"Photo {number}.", quoting=desk.first)
        desk.shop.tell(messages=[text_from(number + 2, "Hello")])
        desk.shop.message(1, "order_update")
        desk.work()

    talk(0)
    few = queries()
    for number in range(1, 4):
        talk(number)
    assert queries() == few

    monkeypatch.setattr(screen, "PAGE", 4)
    since = desk.post("live").json()["since"]
    talk(4)
    assert re.findall(r"Photo (\d)", desk.sees(since=since)) == ["2", "3", "4"]
    assert re.findall(r"Photo (\d)", desk.sees(since=since, earlier="")) == ["0", "1", "2", "3", "4"]


def test_merging_joins_two_threads_and_erasing_leaves_no_note_or_file(desk, actor):
    desk.shop.number.handset(phone(2)).file(PNG, "image/png", "From my other phone")
    desk.work()
    other = Conversation.objects.get(contact__phone=phone(2))
    handling.add_note(other, "Same person", actor)
    merge_contacts(desk.contact.pk, other.contact_id, actor)
    desk.url = f"/w/shop/inbox/{desk.conversation.pk}/"
    assert desk.conversation.unread == 2
    assert re.search("blue kurta.*From my other phone.*Same person", desk.sees())

    erase_contacts(Contact.objects.all(), actor)
    assert not (File.objects.exists() or PrivateNote.objects.exists())
    assert desk.post("live").status_code == 404
