import socket

import aiohttp
import pytest

from campaigns.outgoing import posting
from tests.campaigns.outgoing.receiver import Receiver


@pytest.fixture
def receiver(clock):
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """All of DNS: a name's addresses, by the name."""
    known = {}

    class Resolver(aiohttp.abc.AbstractResolver):
        async def resolve(self, host, port=0, family=socket.AF_INET):
            if host not in known:
                raise socket.gaierror(socket.EAI_NONAME, "Not known")
            same = {"hostname": host, "port": port, "proto": 0, "flags": socket.AI_NUMERICHOST}
            return [
                same | {"host": ip, "family": socket.AF_INET6 if ":" in ip else socket.AF_INET} for ip in known[host]
            ]

        async def close(self):
            pass

    monkeypatch.setattr(posting, "resolver", Resolver)
    return known
