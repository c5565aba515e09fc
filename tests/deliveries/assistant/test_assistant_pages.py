from deliveries.assistant import editing
from deliveries.assistant.models import Answer, Turn

HOME = "/w/shop/assistant/"


def test_an_owner_adds_an_answer_tries_it_and_turns_the_assistant_on(signed_in):
    owner, on = signed_in(), {"mode": "draft", "language": "english"}
    assert "Add an answer, then turn it on" in owner.post(f"{HOME}settings/", on).text
    owner.post(f"{HOME}answers/new/", {"questions": "Do you gift wrap?\r\n\r\nGift wrapping", "text": "Yes <b>"})
    assert Answer.objects.get().questions == ["Do you gift wrap?", "Gift wrapping"]

    assert "Yes &lt;b&gt;" in owner.post(f"{HOME}try/", {"text": "gift wrap pls"}).text
    assert "does not mention: <bdi>sofas" in owner.post(f"{HOME}try/", {"text": "gift wrap sofas?"}).text
    assert "wrapping\nwrap sofas" in owner.get(f"{HOME}answers/{Answer.objects.get().pk}/?wording=wrap+sofas").text
    assert "Write a question" in owner.post(f"{HOME}try/", {"text": " \0"}).text
    refused = owner.post(f"{HOME}answers/new/", {"questions": "gift WRAPPING?", "text": "Not lost"}).text
    assert "already leads to" in refused
    assert "Not lost" in refused
    assert "Drafts only" in owner.post(f"{HOME}settings/", on, follow=True).text


def test_a_question_that_it_could_not_answer_can_be_taught(chat, answers, signed_in):
    marketer, question = signed_in("marketer"), "what do couriers set me back"
    chat.ask(question)
    assert question in marketer.get(f"{HOME}unanswered/").text
    assert question in marketer.get(f"{HOME}activity/?outcome=handed_over").text
    assert question not in marketer.get(f"{HOME}activity/?outcome=answered").text

    address = f"{HOME}answers/{answers[0].pk}/?turn={Turn.objects.get().pk}"
    page = marketer.post(address, marketer.get(address).context["form"].initial, follow=True)
    assert "Nothing to teach it" in page.text
    assert chat.ask(question, sender=2) == ("answered", "matched")


def test_the_api_does_what_the_pages_do(chat, api, monkeypatch):
    made = api.ok("POST", "assistant/answers/", {"questions": ["Do you gift wrap?"], "text": "Yes."})
    changed = api.ok("PATCH", f"assistant/answers/{made['id']}/", {"text": "Yes, free."})
    assert changed == made | {"text": "Yes, free."}
    assert api.ok("PATCH", "assistant/", {"mode": "draft"})["mode"] == "draft"
    tried = api.ok("POST", "assistant/try/", {"text": "gift wrapping?"})
    assert (tried["outcome"], tried["answer"]) == ("drafted", changed)

    chat.ask("gift wrapping?")
    chat.ask("any jobs going")
    assert len(api.ok("GET", "assistant/turns/")["results"]) == 2
    [turn] = api.ok("GET", "assistant/turns/?needs_answer=true")["results"]
    assert (turn["question"], turn["explanation"]) == ("any jobs going", "None of your answers fits.")
    assert api.ok("POST", f"assistant/turns/{turn['id']}/dismiss/") == turn | {"needs_answer": False}
    assert api.ok("GET", "assistant/")["last_30_days"] == {"answered": 0, "drafted": 1, "handed_over": 1, "quiet": 0}
    api.ok("DELETE", f"assistant/answers/{made['id']}/")

    for field, bad in [("questions", []), ("questions", ["???"]), ("questions", ["a" * 201]), ("text", "a" * 1501)]:
        refused = api.call("POST", "assistant/answers/", {"questions": ["New?"], "text": "Yes."} | {field: bad})
        assert list(refused.json()["error"]["fields"]) == [field]
    monkeypatch.setattr(editing, "MAX_ANSWERS", 3)
    assert "at most 3" in api.call("POST", "assistant/answers/", {"questions": ["New?"], "text": "Yes."}).text
