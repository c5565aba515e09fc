import pytest

from tests.crm.sandbox.harness import running_cloud, running_endpoint


@pytest.fixture
def cloud():
    with running_cloud() as cloud:
        yield cloud


@pytest.fixture
def endpoint():
    with running_endpoint() as endpoint:
        yield endpoint


@pytest.fixture
def pushing(endpoint):
    """Stops before the endpoint does, so that no retry can reach a port that has changed hands."""
    with running_cloud(push_webhooks=True) as cloud:
        yield cloud
