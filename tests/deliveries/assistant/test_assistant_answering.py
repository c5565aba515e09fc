from datetime import timedelta

import pytest
from django.utils import timezone

from contacts import identity
from contacts.erasing import erase_contacts
from contacts.models import Contact
from crm.events.models import Event
from crm.events.outbox import handle_due_events
from crm.workspaces.audit import PRODUCT
from deliveries import answerers, singles
from deliveries.assistant import editing, guards, tasks, turns
from deliveries.assistant.models import Answer, Assistant, Turn
from deliveries.inbox import handling
from deliveries.inbox.changes import change
from deliveries.inbox.models import PrivateNote
from deliveries.models import InboundMessage
from tests.shop import phone

PRICE, HOURS = "Delivery costs ₹79.", "We open 10 am to 8 pm, Monday to Saturday."


def test_it_does_nothing_until_it_is_turned_on_and_stops_when_it_is_turned_off(chat):
    chat.write("How much is delivery?")
    handle_due_events()
    editing.change_assistant(PRODUCT, mode="off")
    chat.wait()
    assert chat.last_turn == ("quiet", "turned_off")

    Assistant.objects.all().delete()
    chat.ask("When are you open?")
    assert (Turn.objects.count(), chat.replies) == (1, [])


def test_a_question_gets_its_answer_once_however_often_it_is_reported(chat):
    chat.shop.number.receive_text(phone(1), "hi, hw much is shiping")
    chat.shop.hear()
    handle_due_events()
    chat.clock.shift(turns.PAUSE)
    tasks.take_turns()
    turns.note_message(InboundMessage.objects.get().pk)
    chat.wait(minutes=1)
    chat.shop.work()

    assert chat.replies == [PRICE]
    assert [row.status in ("delivered", "read") for row in chat.shop.rows()] == [True]
    assert chat.shop.sent_to == [phone(1)]


def test_in_draft_mode_it_suggests_and_never_sends(chat):
    editing.change_assistant(PRODUCT, mode="draft", hand_over_message="Somebody will reply.")
    assert chat.ask("do you sell gift cards") == ("handed_over", "no_match")
    assert chat.ask("is shipping free") == ("drafted", "matched")
    assert (chat.conversation.draft, chat.replies) == (PRICE, [])


def test_quick_messages_are_read_as_one(chat):
    for text in ("hello", "how much is", "delivery"):
        chat.write(text)
    chat.wait()
    assert chat.replies == [PRICE]

    chat.write("how much is delivery", sender=2)
    assert chat.ask("to Dubai", sender=2) == ("handed_over", "uncovered_words")
    assert chat.replies == [PRICE]


def test_after_handing_over_it_is_silent_until_the_conversation_is_closed(chat, actor):
    editing.change_assistant(PRODUCT, hand_over_message="Somebody will reply.")
    assert chat.ask("let me talk to a human") == ("handed_over", "wants_person")
    assert chat.conversation.needs_person
    assert "They asked for a person." in PrivateNote.objects.get().text
    assert chat.ask("When are you open?") == ("quiet", "with_person")

    handling.close(chat.conversation, actor)
    assert chat.ask("When are you open?") == ("answered", "matched")
    assert chat.ask("", type="audio", audio={"id": "1"}) == ("handed_over", "media")
    assert chat.replies == ["Somebody will reply.", HOURS]


def test_it_never_answers_an_opt_out_or_the_question_just_before_one(chat):
    editing.change_assistant(PRODUCT, hand_over_message="Somebody will reply.")
    editing.save_answer(Answer(), PRODUCT, questions=["STOP"], text="Please stay!")
    chat.write("How much is delivery?")
    assert chat.ask("STOP") == ("quiet", "consent")
    assert chat.ask("I mean it, seriously")[0] == "handed_over"
    assert chat.ask("", sender=2, type="button", button={"text": "Opening hours"}) == ("quiet", "tap")
    assert chat.replies == []


def test_another_robot_cannot_keep_it_talking(chat, monkeypatch):
    assert chat.ask("Thank you for contacting us! Opening hours: 9 to 5") == ("quiet", "robot")
    said = [chat.ask("How much is delivery?")[1] for _ in range(3)]
    assert (said, chat.replies) == (["matched", "repeat", "with_person"], [PRICE])

    monkeypatch.setattr(guards, "MOST_ANSWERS_A_DAY", 2)
    said = [chat.ask(text, sender=2)[1] for text in ("Opening hours", "Is shipping free?", "Can I return an item?")]
    assert said == ["matched", "matched", "too_many"]


def test_it_waits_for_rules_and_leaves_alone_what_they_answered(chat, monkeypatch):
    chat.write("How much is delivery?")
    later = timezone.now() + timedelta(days=1)
    payload = {"inbound_id": InboundMessage.objects.get().pk}
    slow_rule = Event.objects.create(kind="message.received", subscriber="a.rule", payload=payload, due_at=later)
    chat.wait()
    assert chat.last_turn == ("waiting", "")

    monkeypatch.setattr(answerers, "_checks", [lambda message: True])
    slow_rule.delete()
    chat.wait()
    assert (chat.last_turn, chat.replies) == (("quiet", "already_answered"), [])


def test_after_downtime_an_old_question_goes_to_a_person_without_a_word(chat):
    editing.change_assistant(PRODUCT, hand_over_message="Somebody will reply.")
    chat.write("How much is delivery?")
    chat.wait(minutes=11)
    assert (chat.last_turn, chat.replies) == (("handed_over", "stale"), [])


def test_an_answer_that_the_gate_refuses_goes_to_a_person(chat):
    chat.write("How much is delivery?")
    conversation = chat.conversation
    change(conversation, last_inbound_at=None)
    chat.wait()
    chat.shop.work()
    assert (chat.last_turn, chat.shop.sent_to) == (("handed_over", "not_sent"), [])


def _break(chat):
    raise RuntimeError


MEANWHILE = {
    "an agent joins": (lambda chat: change(chat.conversation, agent_joined_at=timezone.now()), "with_person", []),
    "an API key replies": (
        lambda chat: singles.send_message(chat.shop.channel, phone(1), text="₹79", sent_by="API key"),
        "already_answered",
        [],
    ),
    "they opt out": (lambda chat: chat.write("STOP"), "consent", []),
    "the answer changes": (lambda chat: Answer.objects.filter(text=PRICE).update(text="₹99"), "matched", ["₹99"]),
    "the search breaks": (_break, "fault", []),
}


@pytest.mark.parametrize("what", MEANWHILE)
def test_what_happens_while_it_seeks_the_answer_counts(chat, monkeypatch, what):
    (happen, reason, replies), find_answer = MEANWHILE[what], turns.find_answer

    def slowly(*args):
        found = find_answer(*args)
        happen(chat)
        return found

    monkeypatch.setattr(turns, "find_answer", slowly)
    chat.ask("How much is delivery?")
    chat.wait()
    assert (chat.last_turn[1], chat.replies) == (reason, replies)


def test_erasing_a_person_erases_what_they_asked(chat):
    chat.ask("do you sell gift cards")
    assert editing.unanswered().get().inbound.contact == identity.find(phone(1))
    erase_contacts(Contact.objects.all(), PRODUCT)
    assert not Turn.objects.exists()
