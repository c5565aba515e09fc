import pytest

from tests.campaigns.automations.rules.conftest import rules  # noqa: F401
from tests.contacts.shopify.storefront import Storefront


@pytest.fixture
def store(clock, api, client):
    return Storefront(api, client)
