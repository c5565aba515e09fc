import socket

import pytest

from campaigns.outgoing import resolving
from tests.campaigns.outgoing.receiver import Receiver


@pytest.fixture
def receiver(clock):
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """All of DNS: a name's addresses, by the name."""
    known = {}

    def getaddrinfo(host, port, *_, **__):
        if host not in known:
            raise socket.gaierror(socket.EAI_NONAME, "Not known")
        families = {ip: socket.AF_INET6 if ":" in ip else socket.AF_INET for ip in known[host]}
        return [(family, socket.SOCK_STREAM, 0, "", (ip, port)) for ip, family in families.items()]

    monkeypatch.setattr(resolving, "getaddrinfo", getaddrinfo)
    return known
