"""An integrator's server, which verifies every webhook with the Standard Webhooks library.

with Receiver() as receiver:
    receiver.subscribe(api, settings)
    ...
    receiver.hear()
    assert receiver.of("delivery.read")[0]["phone"] == ...
"""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network

from standardwebhooks import Webhook, WebhookVerificationError

from campaigns.outgoing.calling import call_due
from crm.events.outbox import handle_due_events


class Receiver(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hooks"
        self.id = self.secret = None
        # Verified bodies, however they were answered; each request's headers; and why any was not verified.
        self.events, self.headers, self.rejected = [], [], []
        self.connections = 0
        # Given an event, returns a status, or (status, headers, bytes or an iterator of them).
        self.answer = lambda event: 204

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def subscribe(self, api, settings, **details):
        """To every event, unless `events` is given. For a real `wellsent serve`, set `secret` yourself."""
        settings.WEBHOOK_ALLOWED_NETWORKS = [ip_network("127.0.0.1")]
        endpoint = api.ok("POST", "webhook-endpoints/", {"url": self.url} | details)
        self.id, self.secret = endpoint["id"], endpoint["secret"]
        return self

    def hear(self):
        """Do the workers' part. Fails if any call's signature was wrong."""
        handle_due_events()
        call_due()
        assert not self.rejected, self.rejected

    def of(self, event_type):
        return [event["data"] for event in self.events if event["type"] == event_type]

    @property
    def types(self):
        return sorted(event["type"] for event in self.events)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        receiver, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        receiver.headers.append(dict(self.headers))
        try:
            event = Webhook(receiver.secret).verify(body, dict(self.headers))
        except WebhookVerificationError as error:
            receiver.rejected.append(str(error))
            answer = 401
        else:
            receiver.events.append(event)
            answer = receiver.answer(event)
        self._send(*(answer if isinstance(answer, tuple) else (answer, {}, b"")))

    do_GET = do_POST

    def _send(self, status, headers, text):
        length = {"Content-Length": len(text)} if isinstance(text, bytes) else {"Connection": "close"}
        try:
            self.send_response(status)
            for name, value in (headers | length).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.writelines([text] if isinstance(text, bytes) else text)
        except ConnectionError:
            self.close_connection = True

    def log_message(self, *_):
        pass
