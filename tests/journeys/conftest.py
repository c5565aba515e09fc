import pytest

from crm.sandbox import QUIET, Sandbox, SandboxServer
from tests.product import Product


@pytest.fixture
def meta():
    """A sandbox that posts its webhooks, as Meta does."""
    with SandboxServer(Sandbox(crowd=QUIET)) as server:
        yield server


@pytest.fixture
def product(meta):
    with Product(env={"GRAPH_API_URL": meta.url}, resting=True) as running:
        yield running
