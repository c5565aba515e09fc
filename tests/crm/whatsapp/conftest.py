"""Meta, as the sandbox plays it and as a bare stand-in does whose every answer a test writes."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from crm.sandbox import QUIET, Sandbox, SandboxServer
from crm.whatsapp.connecting import connect_channel


@pytest.fixture
def meta(settings):
    """The sandbox, at the address that real channels call."""
    with SandboxServer(Sandbox(crowd=QUIET), push_webhooks=False) as server:
        settings.GRAPH_API_URL = server.url
        yield server.sandbox


@pytest.fixture
def at_meta(meta):
    return meta.add_number(verified_name="Marigold")


@pytest.fixture
def connected(actor, at_meta):
    return connect_channel(actor, **at_meta.credentials())


class StandIn(ThreadingHTTPServer):
    """`answers[path]` is a body, or (status, body, headers). Any other path is a 404 that is not JSON."""

    credentials = {"phone_number_id": "2002", "waba_id": "1001", "access_token": "t0ken", "app_secret": "s3cret"}

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answerer)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers = {"/2002": {"id": "2002"}, "/1001/message_templates": {"data": []}}
        self.requests = []


class Answerer(BaseHTTPRequestHandler):
    def answer(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self.path)
        answer = self.server.answers.get(urlsplit(self.path).path, (404, b"Not found", {}))
        answer = answer(self.path) if callable(answer) else answer
        status, body, headers = answer if isinstance(answer, tuple) else (200, answer, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_GET = do_POST = answer

    def log_message(self, *arguments):
        pass


@pytest.fixture
def stand_in(settings):
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.GRAPH_API_URL = server.url
        yield server
        server.shutdown()
