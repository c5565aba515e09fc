"""Generated requests, sent in this process to a workspace that has one of everything."""

import re
import socket
from contextlib import contextmanager
from unittest import mock

from django.core import signals
from django.db import close_old_connections
from django.urls import resolve

from crm.api.examples import EXAMPLES
from tests.access import table
from tests.shop import phone

# Keys whose value is an id, and the sample that has one.
_SAMPLE_FOR = {name: name for name in ("channel", "template", "contact", "campaign", "segment", "incident")}
_SAMPLE_FOR["file"] = "stored_file"
_SAMPLE_FOR |= {"other": "contact", "one": "contact", "stand_in": "template", "not_reached_by": "campaign"}
# `messages/` takes a template by name.
_TEMPLATE_NAMES = {body.get("template") for body in EXAMPLES["messages/"].values()}


def path_values(tenant, path):
    """What fills this operation's path, by the access table: each of its samples in turn."""
    names = re.findall(r"{(\w+)}", path)
    if not names:
        return [{}]
    rule = table.API[resolve(re.sub(r"{\w+}", "1", path)).view_name]
    return [dict(zip(names, map(str, tenant.arguments(of).values()), strict=True)) for of in rule.of.split()]


def made_real(tenant, value, key=""):
    """With ids and phone numbers that exist, so that a request gets past its first check."""
    if isinstance(value, dict):
        return {name: made_real(tenant, part, name) for name, part in value.items()}
    if isinstance(value, list):
        return [made_real(tenant, part, key.removesuffix("s")) for part in value]
    if isinstance(value, str) and key in ("phone", "to"):
        return phone(1)
    if isinstance(value, str) and key in _SAMPLE_FOR and value not in _TEMPLATE_NAMES:
        return str(tenant.arguments(_SAMPLE_FOR[key]).get("pk", value))
    return value


def nearly_an_example(operation, body, turn):
    """The schema's example with one generated key, which reaches code that a wholly generated body seldom does."""
    examples = EXAMPLES.get(operation.path.removeprefix("/api/v1/"))
    if not (examples and operation.method.lower() == "post" and isinstance(body, dict) and body):
        return body
    key = list(body)[turn // 2 % len(body)]
    return next(iter(examples.values())) | {key: body[key]}


@contextmanager
def only_reaching(host, port):
    """A generated address must never be looked up or called."""
    real_connect, real_lookup = socket.socket.connect, socket.getaddrinfo

    def connect(self, address):
        if address != (host, port):
            raise ConnectionRefusedError("Only the sandbox can be reached.")
        real_connect(self, address)

    def look_up(name, *args, **kwargs):
        if name != host:
            raise socket.gaierror(socket.EAI_NONAME, "Only the sandbox can be reached.")
        return real_lookup(name, *args, **kwargs)

    with mock.patch.object(socket.socket, "connect", connect), mock.patch.object(socket, "getaddrinfo", look_up):
        yield


@contextmanager
def keeping_the_connection():
    """As Django's test client does: a request's end would otherwise close the test's transaction."""
    both = (signals.request_started, signals.request_finished)
    for signal in both:
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in both:
            signal.connect(close_old_connections)
