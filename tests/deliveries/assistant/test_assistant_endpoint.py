import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from crm.workspaces.audit import PRODUCT
from crm.workspaces.tenancy import in_workspace
from deliveries.assistant import editing
from deliveries.assistant.models import Answer
from deliveries.inbox import handling


def completion(content):
    return 200, json.dumps({"choices": [{"message": {"content": content}}]}).encode()


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path, self.headers["Authorization"], body))
        status, answer = self.server.says
        if status is None:
            self.rfile.read()  # Until the caller gives up.
        elif status:
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(answer)

    def log_message(self, *args):
        pass


@pytest.fixture
def model(settings):
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        server.calls, server.says = [], completion('{"answer": 1}')
        settings.ASSISTANT_API_URL = f"http://127.0.0.1:{server.server_port}/v1"
        settings.ASSISTANT_API_KEY = "secret"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_the_model_gets_only_this_workspaces_answers_and_this_conversation(chat, model, other_workspace, actor):
    with in_workspace(other_workspace):
        editing.save_answer(Answer(), PRODUCT, questions=["Rival's question"], text="Rival's answer")
    chat.ask("thanks, cheers", sender=2)
    chat.ask("good morning")
    handling.add_note(chat.conversation, "A private remark", actor)
    assert chat.ask("is shipping free") == ("answered", "matched")

    [(path, key, request)] = model.calls
    assert (path, key) == ("/v1/chat/completions", "Bearer secret")
    assert request.keys() == {"model", "messages", "temperature", "max_tokens", "response_format"}
    told = str(request["messages"])
    assert all(text in told for text in ("Delivery costs", "good morning", "is shipping free"))
    assert not any(text in told for text in ("Rival", "cheers", "private remark", "98000"))


def test_a_model_may_stop_an_answer_but_must_be_trusted_to_have_one_sent(chat, model, settings):
    assert chat.ask("When are you open?") == ("handed_over", "unconfirmed")
    assert chat.ask("what do couriers set me back", sender=2) == ("handed_over", "unconfirmed")
    settings.ASSISTANT_TRUST_MODEL = True
    assert chat.ask("what do couriers set me back", sender=3) == ("answered", "model_chose")
    assert chat.replies == ["Delivery costs ₹79."]


def test_every_failure_of_the_model_is_a_hand_over(chat, model, settings):
    settings.ASSISTANT_TRUST_MODEL = True
    failures = [(500, b""), (307, b""), (0, b""), (200, b"<html>"), (200, b" " * 70_000)]
    failures += [completion("It is all free!"), completion("9"), completion("-1"), completion(None)]
    for sender, model.says in enumerate(failures, 1):
        assert chat.ask("How much is delivery?", sender) == ("handed_over", "model_failed")
    assert len(model.calls) == len(failures)

    settings.ASSISTANT_TIMEOUT_SECONDS, model.says = 0.1, (None, b"")
    assert chat.ask("How much is delivery?", 99) == ("handed_over", "model_failed")
    assert chat.replies == []
