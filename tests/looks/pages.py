"""Every address in the access table that answers a GET, filled in with one workspace's samples."""

from types import SimpleNamespace

from tests.access import table
from tests.access.rules import NO_ROUTE, NOBODY
from tests.access.test_every_address import requests_for


def addresses_of(tenant, rules=table.TABLE, method="get"):
    """(name, path) for each."""
    for name, _, least, path in requests_for(rules, SimpleNamespace(ours=tenant), tenant, [method]):
        if least not in (None, NOBODY, NO_ROUTE):
            yield name, path
