"""A sandbox with one number, an HTTP client for it, and a webhook endpoint to aim it at."""

import json
import queue
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import httpx

from crm.sandbox import QUIET, Sandbox, SandboxServer

MIRA = "+919800000001"
NOW = 1_798_000_000
DAY = 86_400
PATIENCE = 30


def text(value, name=None):
    return {"type": "text", "text": value} | ({"parameter_name": name} if name else {})


def body(*parameters):
    return {"type": "body", "parameters": list(parameters)}


def button(index, sub_type, parameter):
    return {"type": "button", "sub_type": sub_type, "index": index, "parameters": [parameter]}


def template(name, *components, language="en_US"):
    request = {"name": name, "language": {"code": language}, "components": list(components)}
    return {"type": "template", "template": request}


OFFER = template("weekly_offer", body(text("Mira")))
HELLO = template("hello_world")
FREE_FORM = {"type": "text", "text": {"body": "Hello"}}


def code_of(response):
    return response.json().get("error", {}).get("code")


def changes_in(webhooks):
    return [change for hook in webhooks for entry in json.loads(hook.body)["entry"] for change in entry["changes"]]


def items_in(webhooks, key):
    return [item for change in changes_in(webhooks) for item in change["value"].get(key, [])]


class Cloud:
    def __init__(self, seed, crowd, model):
        self.now = NOW
        self.sandbox = Sandbox(seed, clock=lambda: self.now, crowd=crowd, model=model)
        self.number = self.sandbox.add_number(throughput="HIGH")

    def call(self, method, path, number=None, **options):
        token = (number or self.number).access_token
        return self.http.request(method, path, headers={"Authorization": f"Bearer {token}"}, **options)

    def send(self, content=OFFER, to=MIRA, endpoint="messages", number=None, **extra):
        request = {"messaging_product": "whatsapp", "to": to} | content | extra
        request = {key: value for key, value in request.items() if value is not None}
        return self.call("POST", f"{(number or self.number).phone_number_id}/{endpoint}", number, json=request)

    def take(self, key):
        return items_in(self.sandbox.take_webhooks(everything=True), key)

    def outcome(self, content=OFFER, to=MIRA, **extra):
        """The last status of one accepted message, or its error code."""
        wamid = self.send(content, to, **extra).json()["messages"][0]["id"]
        last = [status for status in self.take("statuses") if status["id"] == wamid][-1]
        return last["errors"][0]["code"] if last["status"] == "failed" else last["status"]


@contextmanager
def running_cloud(seed=0, crowd=QUIET, push_webhooks=False, model=None):
    cloud = Cloud(seed, crowd, model)
    with (
        SandboxServer(cloud.sandbox, push_webhooks=push_webhooks) as cloud.server,
        httpx.Client(base_url=cloud.server.url, trust_env=False, verify=False, timeout=PATIENCE) as cloud.http,
    ):
        yield cloud


class EndpointHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.handshakes.append(query)
        self.answer(200 if query["hub.verify_token"] == "secret" else 403, query["hub.challenge"].encode())

    def do_POST(self):
        content = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.put((self.path, content, self.headers["X-Hub-Signature-256"]))
        self.answer(self.server.answers.pop(0) if self.server.answers else 200)

    def answer(self, status, content=b""):
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        """Keep the test's output clean."""


@contextmanager
def running_endpoint():
    with ThreadingHTTPServer(("127.0.0.1", 0), EndpointHandler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.posts, server.handshakes, server.answers = queue.Queue(), [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
